"""How one failed line makes later ones fail, so that only the real problem is reported."""

from collections.abc import Set
from typing import NamedTuple


class Echoes(NamedTuple):
    """A game's refusal codes, by what may lie behind them."""

    # A forgotten `turn`.
    out_of_turn: Set[str]
    # What a player has, which an earlier failed line may have changed.
    knock_on: Set[str]
    # Those of `knock_on` that also reach whoever raced or dealt with that player.
    spreading: Set[str]
    # If a line with one of these verbs fails, so may the rest of its turn, with these codes.
    leading_verbs: Set[str]
    following: Set[str]
    # A forgotten `pack`.
    no_pack: Set[str] = frozenset()
    # A race that was left open, or one whose dice no longer fit it. `Game.abandon` drops it.
    left_open: Set[str] = frozenset()
    unfinishable: Set[str] = frozenset()
