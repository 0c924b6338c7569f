"""What each game can say about chance: odds now, and a finished race looked at again."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from ledger.games.table.events import DieRolled


class Moment(NamedTuple):
    """Everyone's chance to win just after `label`."""

    label: str
    entry: int
    win: dict[str, float]


class Pivot(NamedTuple):
    """One die, and its roller's chance to win on either side of it."""

    label: str
    entry: int
    die: DieRolled
    before: float
    after: float


class Flip(NamedTuple):
    """Had this die shown `face`, and every other die the same, `winners` would have won.

    If the race would have needed a tiebreak that nobody rolled, `level` are those in it instead.
    """

    label: str
    entry: int
    die: DieRolled
    face: int
    winners: list[str]
    level: Sequence[str] = ()


class Review(NamedTuple):
    moments: list[Moment]
    pivot: Pivot | None
    flips: list[Flip]


class Prospect(NamedTuple):
    """Before a race: each racer's chance, and the points that a win was worth."""

    win: dict[str, float]
    pay: int


class Chances(Protocol):
    """A game's module of functions on its own races."""

    def prospect(self, race: Any) -> Prospect: ...

    def moments(self, race: Any) -> list[Moment]: ...

    def review(self, race: Any) -> Review: ...


def other_faces(die: DieRolled) -> Iterator[int]:
    """The nearest first."""
    faces = (face for face in range(1, die.sides + 1) if face != die.face)
    yield from sorted(faces, key=lambda face: abs(face - die.face))


def largest(pivots: Sequence[Pivot]) -> Pivot | None:
    return max(pivots, key=lambda pivot: abs(pivot.after - pivot.before), default=None)
