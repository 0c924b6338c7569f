"""What every game can say about one of its races."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.model.events import DieRolled
from ledger.model.kinds import Event
from ledger.model.state import GameState


class Rolled(NamedTuple):
    """One racer's dice in one part of a race. A total that was typed alone has none."""

    label: str
    card: str
    entry: int
    dice: list[DieRolled]
    score: int

    def against(self, stat: str) -> "Rolled":
        dice = [it for it in self.dice if it.stat == stat]
        return self._replace(dice=dice, score=sum(it.result or 0 for it in dice))


@dataclass(kw_only=True)
class Race(ABC):
    number: int
    turn: int
    session: int
    # The entries that make up the race, in playing order.
    entries: list[int] = field(default_factory=list)
    # The entry of each part, by what people call it: "race", "leg 2", a racer's name.
    rolls: dict[str, int] = field(default_factory=dict)
    finished: bool = False
    winners: list[str] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    # The entries in which each racer staked something.
    wagers: dict[str, list[int]] = field(default_factory=dict)
    # The state when the race was decided or, while it runs, at its latest roll.
    state: GameState

    @property
    @abstractmethod
    def decided_by(self) -> int:
        """The entry that ended it."""

    @property
    @abstractmethod
    def before(self) -> GameState:
        """The state as it started."""

    @abstractmethod
    def entry_of(self, player: str) -> int:
        """The line with a racer's own last dice."""

    @abstractmethod
    def rolled(self, player: str) -> list[Rolled]: ...

    @abstractmethod
    def pay_parts(self, winner: str) -> list[tuple[str, int]]:
        """What each part of their pay was for."""

    @abstractmethod
    def winners_in(self, events: Iterable[Event]) -> list[str] | None:
        """Who won by these events, which a correction may have replaced. None if they don't say."""

    @property
    def label(self) -> str:
        """What to call it in a sentence."""
        return f"race {self.number}"

    @property
    def finishers(self) -> list[str]:
        return list(self.totals)

    def is_ahead(self, player: str, other: str) -> bool:
        """A tiebreak's winner may be level on points. Those who drop out are level."""

        def rank(who: str) -> tuple[bool, bool, int]:
            finished = who in self.finishers
            return who in self.outcome(), finished, self.totals[who] if finished else 0

        return rank(player) > rank(other)

    def spoils(self) -> list[str]:
        """The stakes that its winner took, by name."""
        return []

    def stakes(self, player: str) -> list[str]:
        """What they bet on it, by name."""
        return []

    def named_parts(self) -> list[tuple[str, str]]:
        """Other names for the keys of `rolls`, such as a leg's card."""
        return []

    @abstractmethod
    def outcome(self) -> dict[str, int]:
        """Who won, player or not, and what the race paid each of them."""

    def facts(self, state: GameState) -> dict[str, object]:
        """The result as plain data, with everyone under the name they have in `state`."""
        return {
            "winners": sorted(state.name(player) for player in self.winners),
            "totals": {state.name(player): total for player, total in self.totals.items()},
        }
