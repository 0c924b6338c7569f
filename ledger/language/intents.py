"""What a line can turn out to ask for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledger.language.lines import Resolved
from ledger.model.draft import Draft
from ledger.model.entries import Forced
from ledger.model.errors import Doubt
from ledger.model.kinds import Command, Event
from ledger.model.state import GameState

Change = Literal["amend", "void", "insert", "stand", "force"]


class Request(NamedTuple):
    """One part of a correction. `line` is the new line or, for a "force", the reason."""

    action: Change
    entry: int
    line: str = ""
    # The file and line that it was read from, for errors.
    place: str = ""
    # Where a field of the old command was edited. `line` is then any reason to force it.
    command: Command | None = None


class Statement(NamedTuple):
    """One entry's worth, judged on the state `before`. One that `restates` an earlier line, as a
    late reroll does, has no draft of its own."""

    line: Resolved
    before: GameState
    draft: Draft[GameState] | None = None
    forced: Forced | None = None
    restates: Request | None = None


class Record(NamedTuple):
    statements: tuple[Statement, ...]
    after: GameState
    # The strict lines, if it was typed as table talk.
    lines: tuple[str, ...] = ()
    # The line with its typos mended, if it reads only so.
    mended: str = ""

    @property
    def reading(self) -> str:
        return "; ".join(self.lines)

    @property
    def events(self) -> Iterator[Event]:
        return (event for it in self.statements if it.draft for event in it.draft.events)

    @property
    def gravity(self) -> str:
        """What it does, if that is too much to take from table talk without asking."""
        drafts = ((it.before.turn > 0, it.draft) for it in self.statements if self.reading)
        reasons = (it.gravity(playing) for playing, draft in drafts if draft for it in draft.events)
        return next(filter(None, reasons), "")

    @property
    def slips(self) -> list[str]:
        warnings = (each for it in self.statements if it.draft for each in it.draft.warnings)
        return list(dict.fromkeys(it for it in warnings if isinstance(it, Doubt)))


class Correct(NamedTuple):
    requests: tuple[Request, ...]
    why: str = ""


class Place(NamedTuple):
    """A part of the past, as people name it. A negative number counts back from the latest."""

    turn: int | None = None
    race: int | None = None
    # "start", "tiebreak", "leg 2", "leg -1" or a card's name.
    part: str = ""
    # A race by its order among those that fit, which are the asked-about player's if `is_own`.
    nth: int | None = None
    is_own: bool = False
    # By who ran in it, and by a `Listing`'s marks.
    racers: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    edge: Literal["", "before", "after"] = ""


class Ask(NamedTuple):
    """`topic` is what a phrase of `requests.talk` means. `things` are names, by their kind."""

    topic: str
    players: tuple[str, ...] = ()
    things: tuple[tuple[str, str], ...] = ()
    place: Place = Place()


class Run(NamedTuple):
    command: str
    words: str = ""


Intent = Record | Correct | Ask | Run
