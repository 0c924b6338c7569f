"""Each turn as it finally resolved, and its race, from the stored events alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from ledger.games.stride import events as e
from ledger.games.stride.content import Fixture
from ledger.games.stride.state import StrideState
from ledger.model.entries import Step
from ledger.model.events import DieRolled, TurnStarted
from ledger.model.kinds import Event, clone
from ledger.model.races import Race, Rolled

E = TypeVar("E", bound=Event)


@dataclass(kw_only=True)
class Fortnight:
    """A resolved turn: the states on either side of it, and the lines that went into it."""

    before: StrideState
    after: StrideState
    lines: dict[str, Step]
    snacks: dict[str, Step]
    card_entry: int | None
    resolved_by: int
    events: list[Event] = field(default_factory=list)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


@dataclass(kw_only=True)
class StrideRace(Race):
    state: StrideState
    fixture: Fixture
    run: e.RaceRun
    fortnight: Fortnight

    @property
    def pay(self) -> list[e.VpChanged]:
        return [it for it in self.fortnight.all(e.VpChanged) if it.why != "contest"]

    @property
    def decided_by(self) -> int:
        return self.fortnight.resolved_by

    @property
    def before(self) -> StrideState:
        return self.fortnight.before

    def entry_of(self, player: str) -> int:
        return self.fortnight.lines[player].number

    def rolled(self, player: str) -> list[Rolled]:
        step = self.fortnight.lines[player]
        dice = [it for it in step.events if isinstance(it, DieRolled)]
        return [Rolled("", "", step.number, dice, self.totals[player])]

    def pay_parts(self, winner: str) -> list[tuple[str, int]]:
        return [(f"the {it.series or it.why}", it.change) for it in self.pay if it.player == winner]

    def winners_in(self, events: Iterable[Event]) -> list[str] | None:
        runs = [it for it in events if isinstance(it, e.RaceRun)]
        return list(runs[-1].winners) if runs else None

    @property
    def label(self) -> str:
        name = self.fixture.name
        return name if name.lower().startswith("the ") else f"the {name}"

    def outcome(self) -> dict[str, int]:
        return {who: sum(it.change for it in self.pay if it.player == who) for who in self.winners}


def fortnights(walk: Iterable[tuple[Step, Event, StrideState]]) -> list[Fortnight]:
    turns: list[Fortnight] = []
    lines: dict[str, Step] = {}
    snacks: dict[str, Step] = {}
    card_entry = None
    for step, event, state in walk:
        if isinstance(event, TurnStarted):
            lines, snacks, card_entry = {}, {}, None
        elif isinstance(event, e.CardDrawn):
            snacks, card_entry = {}, step.number
        elif isinstance(event, e.SnackTried):
            snacks[event.player] = step
        elif isinstance(event, e.Declared):
            lines[event.player] = step
        elif isinstance(event, e.Withdrawn):
            lines.pop(event.player, None)
        elif isinstance(event, e.TurnReopened):
            del turns[-1:]  # A walk may begin in the middle of a turn.
        elif isinstance(event, e.TurnResolving):
            before = clone(state)
            turns.append(
                Fortnight(
                    before=before,
                    after=before,
                    lines=dict(lines),
                    snacks=dict(snacks),
                    card_entry=card_entry,
                    resolved_by=step.number,
                )
            )
        elif isinstance(event, e.TurnResolved):
            turns[-1].after = clone(state)
        elif state.resolving:
            turns[-1].events.append(event)
    return turns


def races(walk: Iterable[tuple[Step, Event, StrideState]]) -> list[StrideRace]:
    return [_race(turn, run) for turn in fortnights(walk) for run in turn.all(e.RaceRun)]


def _race(turn: Fortnight, run: e.RaceRun) -> StrideRace:
    state = turn.after
    totals = {it.player: it.score for it in run.runs}
    rolls = {
        state.name(player): step.number for player, step in turn.lines.items() if player in totals
    }
    card = {"card": turn.card_entry} if turn.card_entry else {}
    return StrideRace(
        number=state.races_run,
        turn=state.turn,
        session=state.session,
        entries=list(dict.fromkeys([*card.values(), *rolls.values(), turn.resolved_by])),
        rolls={**rolls, **card, "race": next(iter(rolls.values()))},
        finished=True,
        winners=list(run.winners),
        totals=totals,
        state=state,
        fixture=state.calendar[run.date],
        run=run,
        fortnight=turn,
    )
