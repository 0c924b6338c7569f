"""A decision in the making."""

from collections.abc import Collection
from typing import Generic, TypeVar

from ledger.model.errors import Gap, Refusal
from ledger.model.kinds import Dispatch, Event, clone
from ledger.model.state import GameState

S = TypeVar("S", bound=GameState, covariant=True)


class Draft(Generic[S]):
    """Collects a command's events, applying each to a private copy of the state as it comes.

    A rule can then look at what the steps before it did, and a refusal leaves no trace.
    """

    def __init__(
        self, state: S, evolve: Dispatch[S, None], entry: int, waive: Collection[str] | None
    ) -> None:
        self.state = clone(state)
        self.entry = entry
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self.waived: list[str] = []
        self._evolve = evolve
        self._waive = waive

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self._evolve(self.state, event)

    def object(self, code: str, message: str, hint: str, gap: Gap | None = None) -> None:
        """Refuse, unless the table has overruled this rule. A `waive` of None overrules all."""
        if self._waive is not None and code not in self._waive:
            raise Refusal(code, message, hint, forceable=True).asking(gap)
        if code not in self.waived:
            self.waived.append(code)
        self.warnings.append(f"Overruled: {message}")
