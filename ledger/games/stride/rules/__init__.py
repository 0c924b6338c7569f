"""The rules of Stride by Stride. Importing a module adds its commands to `decide`."""

from ledger.games.stride.rules import actions, bonds, campaign, sheet  # noqa: F401
from ledger.games.stride.rules.base import decide

__all__ = ["decide"]
