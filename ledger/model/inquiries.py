"""What each game can look up in its past, quickly enough to answer at the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from ledger.model.entries import Step
from ledger.model.kinds import Event

S = TypeVar("S", contravariant=True)


@dataclass
class Listing:
    """A race without its dice. `begins` and `ends` are the places of its steps."""

    number: int
    turn: int
    begins: int
    ends: int
    racers: list[str] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)
    is_over: bool = False
    # The ids of its cards and stakes, any cash staked as "$200", and its own name if it has one.
    marks: set[str] = field(default_factory=set)


class Holding(NamedTuple):
    """A thing that a player has, and the entry and turn in which it came to them."""

    player: str
    name: str
    # Such as "on the Coupe", and "won it from Mei". Either may be unknown.
    where: str
    how: str
    entry: int
    turn: int


class Inquiries(Protocol[S]):
    """A game's module of these."""

    def listings(self, steps: Sequence[Step]) -> list[Listing]: ...

    def figure(self, state: S, player: str, name: str) -> int | None: ...

    def deeds(self, event: Event) -> Iterable[tuple[str, str]]:
        """What the event is an instance of, such as "wreck", and whose."""

    def holdings(self, state: S, steps: Sequence[Step], thing: str) -> list[Holding]: ...
