"""Reading Street by Street lines. Importing a module adds its verbs to `grammar`."""

from ledger.games.street.notation import (  # noqa: F401
    actions,
    aftermath,
    cards,
    dealing,
    definitions,
    drivers,
    racing,
    rolls,
    sheet,
)
from ledger.games.street.notation.base import grammar

__all__ = ["grammar"]
