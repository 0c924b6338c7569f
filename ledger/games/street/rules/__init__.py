"""The rules of Street by Street. Importing a module adds its commands to `decide`."""

from ledger.games.street.rules import (  # noqa: F401
    actions,
    aftermath,
    campaign,
    dealing,
    hands,
    racing,
    setup,
    sheet,
)
from ledger.games.street.rules.base import decide

__all__ = ["decide"]
