"""Reading Street by Street lines. Importing a module adds its verbs to `grammar`."""

from ledger.games.street.notation import actions, dealing, definitions, racing, rolls, sheet  # noqa: F401
from ledger.games.street.notation.base import grammar

__all__ = ["grammar"]
