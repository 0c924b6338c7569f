"""What happened at the table. The names exported here are the whole public API."""

from ledger.campaign import Campaign
from ledger.language.intents import Request
from ledger.model.errors import LedgerError, Refusal

__all__ = ["Campaign", "LedgerError", "Refusal", "Request"]
