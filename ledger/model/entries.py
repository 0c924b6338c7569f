"""Entries, as the ledger holds them, and steps, as the corrected history plays them."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from ledger.model.kinds import Command, Event, Stored

C = TypeVar("C")
E = TypeVar("E")

# A "reserved" entry only lends its number to one of several lines that a correction inserts.
Kind = Literal["line", "correction", "undo", "redo", "reserved"]
Action = Literal["amend", "void", "insert", "stand"]
# The seats of phones that are no player's.
STEWARD, NEWCOMER = "steward", "newcomer"


class Forced(Stored, frozen=True):
    why: str
    codes: tuple[str, ...]


class Source(Stored, frozen=True):
    """Where an imported line came from. `notes` is the first entry imported from those notes."""

    notes: int
    file: str
    line: int


class Margin(Stored, frozen=True):
    """What is kept beside an entry. `typed` is the line as typed, where the entry's differs.
    A line from a phone has the id of its `seat`, and the `key` of the tap that sent it."""

    forced: Forced | None = None
    source: Source | None = None
    typed: str = ""
    seat: str = ""
    key: str = ""


class Edit(Stored, Generic[C], frozen=True):
    """One part of a correction. A "stand" records the true line and changes nothing."""

    action: Action
    entry: int
    text: str = ""
    command: C | None = None
    forced: Forced | None = None
    before: int | None = None


class Correction(Stored, Generic[C], frozen=True, tag="correction/1"):
    edits: tuple[Edit[C], ...]
    why: str = ""


class Restated(Stored, Generic[E], frozen=True, tag="restated/1"):
    """The events that a line has once a correction is in force."""

    entry: int
    events: tuple[E, ...]


class Mark(Stored, frozen=True, tag="mark/1"):
    """The entry that an undo, a redo or a reserved number points at."""

    entry: int


class Step(Struct, frozen=True, gc=False):
    number: int
    time: str
    text: str
    command: Command
    events: tuple[Event, ...]
    forced: Forced | None = None

    @property
    def waived(self) -> tuple[str, ...]:
        return self.forced.codes if self.forced else ()

    @property
    def why(self) -> str | None:
        return self.forced.why if self.forced else None


class Entry(Struct, frozen=True, gc=False):
    number: int
    time: str
    rules: str
    kind: Kind
    text: str
    command: Command | Correction[Command] | Mark
    events: tuple[Event, ...] = ()
    restated: tuple[Restated[Event], ...] = ()
    margin: Margin = Margin()
    hash: str = ""

    @property
    def game(self) -> str:
        return self.rules.partition("/")[0]
