"""A campaign cut into its evenings, each with the states on either side of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ledger.history.view import View
from ledger.model import events as e
from ledger.model.entries import Step
from ledger.model.kinds import Event, clone
from ledger.model.races import Race
from ledger.model.state import GameState

S = TypeVar("S", bound=GameState, covariant=True)
E = TypeVar("E", bound=Event)

_MARKS = {e.SessionStarted, e.TitleAwarded, e.GameEnded, e.TurnStarted}


@dataclass
class Evening(Generic[S]):
    """`after` is the state at its end but before any titles, and `final` the one with them."""

    number: int
    before: S
    after: S
    final: S
    steps: list[Step] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    races: list[Race] = field(default_factory=list)
    # By entry, the turn that it was typed in.
    turn_of: dict[int, int] = field(default_factory=dict)

    @property
    def ended(self) -> bool:
        return self.final.ended

    @property
    def played(self) -> bool:
        return bool(self.turns or self.races)

    def name(self, word: str) -> str:
        parts = (f"{word} {self.number}", self.after.session_title, self.after.session_date)
        return ", ".join(filter(None, parts))

    def all(self, kind: type[E]) -> Iterator[tuple[Step, E]]:
        return ((step, it) for step in self.steps for it in step.events if isinstance(it, kind))


def split(view: View[S]) -> list[Evening[S]]:
    state, cases = view.game.state_type(), view.game.evolve.cases
    evenings = [current := Evening(1, clone(state), state, state)]
    for step in view.steps:
        for event in step.events:
            if type(event) in _MARKS:  # Few are, and this walks the whole campaign.
                if isinstance(event, e.TurnStarted):
                    current.turns.append(event.number)
                elif not isinstance(event, e.SessionStarted):
                    current.after = clone(state) if current.after is state else current.after
                elif event.number > len(evenings):
                    current.after = current.final = clone(state)
                    evenings.append(current := Evening(event.number, current.after, state, state))
            cases[type(event)](state, event)
        current.steps.append(step)
        current.turn_of[step.number] = state.turn
    for race in view.races:
        if race.finished:
            evenings[race.session - 1].races.append(race)
    return evenings
