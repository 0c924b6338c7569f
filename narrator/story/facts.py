"""Stage one of a story: typed facts, each citing the entries that make it true."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ledger.games.table.state import TableState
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

    @property
    def named(self) -> list[Person]:
        """Those whom any phrasing of it can be relied on to mention."""
        values = [getattr(self, name) for name in self.__struct_fields__]
        items = [it for value in values for it in (value if isinstance(value, list) else [value])]
        return [it for it in items if isinstance(it, Person)]


class Passage(Struct, kw_only=True):
    """Facts in paragraphs. Of those that may go untold, the `room` weightiest are kept."""

    paragraphs: list[list[Fact]]
    headline: Fact | None = None
    label: str = ""
    kind: Literal["story", "title", "keepsake"] = "story"
    room: int = 0
    race: int | None = None
    # A "previously" or a "next time", which a reader of the whole campaign does not need.
    is_reminder: bool = False


class Chapter(Struct, kw_only=True):
    """One session."""

    number: int
    title: str
    date: str
    passages: list[Passage]
    played: bool = False

    def name(self, word: str) -> str:
        return ", ".join(filter(None, (f"{word} {self.number}", self.title, self.date)))


def cast(state: TableState, player: str) -> Person:
    it = state.players[player]
    return person(player, it.name, it.pronouns, it.look)


def cited(*groups: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({entry for group in groups for entry in group}))
