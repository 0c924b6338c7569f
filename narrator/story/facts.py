"""Typed facts, each citing the entries that make it true."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.state import GameState
from narrator.story.grammar import Person, person

ALWAYS = 100
# A race whose odds never moved by this much at once had no turning point.
LEAST_SWING = 0.05


class Fact(Struct, kw_only=True):
    """Its fields are what a phrasing can use. Its `weight` is how much it deserves telling."""

    entries: tuple[int, ...]
    weight: int = ALWAYS
    how: str = ""

    @property
    def key(self) -> str:
        """The phrasebook section that words it, such as `leg/overtake`."""
        kind = re.sub("(?<=.)(?=[A-Z])", "-", type(self).__name__).lower()
        return f"{kind}/{self.how}" if self.how else kind


def cast(state: GameState, player: str) -> Person:
    it = state.players[player]
    who = person(player, it.name, it.pronouns, it.look)
    unknown = any(each.titles and each.has_undated_titles for each in state.players.values())
    if state.run == 1 and not unknown:
        return who
    winless = not unknown and not any(run.wins for run in it.runs)
    return replace(who, this_run=f" this {state.run_noun}", winless=winless)


def cited(*groups: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({entry for group in groups for entry in group}))
