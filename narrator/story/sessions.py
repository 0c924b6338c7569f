"""Cutting a campaign into sessions."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ledger.history.view import View
from ledger.model import events as e
from ledger.model.entries import Step
from ledger.model.kinds import clone
from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.story import table_facts as f
from narrator.story.facts import Fact, cast
from narrator.story.privacy import is_aside

S = TypeVar("S", bound=GameState, covariant=True)
_ASIDES = (e.Noted, e.AwayChanged, e.Renamed)
_MARKS = {*_ASIDES, e.SessionStarted, e.TitleAwarded, e.GameEnded, e.TurnStarted}


@dataclass
class Session(Generic[S]):
    """`after` is the state at its end but before any titles, and `final` the one with them."""

    number: int
    before: S
    after: S
    final: S
    steps: list[Step] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    races: list[Race] = field(default_factory=list)
    # By entry: the turn that it was typed in, and any note, quote, coming or going.
    turn_of: dict[int, int] = field(default_factory=dict)
    asides: dict[int, Fact] = field(default_factory=dict)

    @property
    def ended(self) -> bool:
        return self.final.ended

    @property
    def played(self) -> bool:
        return bool(self.turns or self.races)

    @property
    def span(self) -> tuple[int, ...]:
        return (self.steps[0].number, self.steps[-1].number) if self.steps else ()

    def name(self, word: str) -> str:
        parts = (f"{word} {self.number}", self.after.session_title, self.after.session_date)
        return ", ".join(filter(None, parts))


def split(view: View[S]) -> list[Session[S]]:
    state, cases = view.game.state_type(), view.game.evolve.cases
    sessions = [current := Session(1, clone(state), state, state)]
    for step in view.steps:
        if is_aside(step.command):  # No sentence can cite a line that its session lacks.
            continue
        for event in step.events:
            if type(event) not in _MARKS:  # Most are not, and this walks the whole campaign.
                cases[type(event)](state, event)
                continue
            if isinstance(event, e.SessionStarted) and event.number > len(sessions):
                current.after = current.final = clone(state)
                sessions.append(current := Session(event.number, current.after, state, state))
            elif isinstance(event, e.TitleAwarded | e.GameEnded) and current.after is state:
                current.after = clone(state)
            elif isinstance(event, e.TurnStarted):
                current.turns.append(event.number)
            old = state.name(event.player) if isinstance(event, e.Renamed) else ""
            view.game.evolve(state, event)
            if isinstance(event, _ASIDES) and (fact := _aside(state, step, event, old)):
                current.asides[step.number] = fact
        current.steps.append(step)
        current.turn_of[step.number] = state.turn
    for race in view.races:
        if race.finished:
            sessions[race.session - 1].races.append(race)
    return sessions


def _aside(state: GameState, step: Step, event: object, old_name: str) -> Fact | None:
    entries = (step.number,)
    if isinstance(event, e.Noted):
        if event.speaker:
            return f.Quote(entries=entries, who=cast(state, event.speaker), text=event.text)
        return f.Note(entries=entries, text=event.text)
    if isinstance(event, e.AwayChanged):
        return f.Presence(
            entries=entries, how="left" if event.away else "returned", who=cast(state, event.player)
        )
    if isinstance(event, e.Renamed):
        return f.Presence(
            entries=entries, how="renamed", who=cast(state, event.player), old=old_name
        )
    return None
