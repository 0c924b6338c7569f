"""Reading Stride by Stride lines. Importing a module adds its verbs to `grammar`."""

from ledger.games.stride.notation import actions, bonds, definitions, sheet  # noqa: F401
from ledger.games.stride.notation.base import grammar

__all__ = ["grammar"]
