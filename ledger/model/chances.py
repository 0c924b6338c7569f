"""What each game can say about chance: odds now, and a finished race looked at again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from ledger.model.events import DieRolled

R = TypeVar("R", contravariant=True)


class Moment(NamedTuple):
    """Everyone's chance to win just after `label`, each within `margin` of the truth."""

    label: str
    entry: int
    win: dict[str, float]
    margin: float = 0.0


class Pivot(NamedTuple):
    """One die, and its roller's chance to win on either side of it, each within `margin`."""

    label: str
    entry: int
    die: DieRolled
    before: float
    after: float
    margin: float = 0.0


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


class Chances(Protocol[R]):
    """A game's module of functions on its own races."""

    def prospect(self, race: R) -> Prospect: ...

    def moments(self, race: R) -> list[Moment]: ...

    def review(self, race: R) -> Review: ...


def other_faces(die: DieRolled) -> Iterator[int]:
    """The nearest first."""
    faces = (face for face in range(1, die.sides + 1) if face != die.face)
    yield from sorted(faces, key=lambda face: abs(face - die.face))


def largest(pivots: Sequence[Pivot]) -> Pivot | None:
    return max(pivots, key=lambda pivot: abs(pivot.after - pivot.before), default=None)
