"""Each race as it unfolded, round by round, from the stored events alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ledger.games.street import events as e
from ledger.games.street.events import CarRoll, RoundKind
from ledger.games.street.evolve import evolve
from ledger.games.street.features.car_by_car import RollOne
from ledger.games.street.features.rolls import Roll
from ledger.games.street.provenance import cash_in
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.model.entries import Step
from ledger.model.events import DieRolled, TotalClaimed
from ledger.model.kinds import Event, clone
from ledger.model.races import Race, Rolled
from ledger.model.state import GameState
from ledger.model.words import dollars


@dataclass
class _Tape:
    """The events since a race's grid. Most rounds are never looked at, so their states wait."""

    states: dict[int, StreetState] = field(compare=False)
    events: list[Event] = field(default_factory=list)

    def after(self, count: int) -> StreetState:
        if count not in self.states:
            known = max(it for it in self.states if it < count)
            state = clone(self.states[known])
            for event in self.events[known:count]:
                evolve(state, event)
            self.states[count] = state
        return self.states[count]


@dataclass(kw_only=True)
class Round:
    """A start roll, a leg, a tiebreak or a forfeit, with the states on either side of it."""

    kind: RoundKind | str
    number: int
    card: str
    step: Step
    tape: _Tape = field(repr=False)
    begins: int
    ends: int
    rolls: list[CarRoll] = field(default_factory=list)
    # Each car's own entry, if the round was typed car by car.
    entries: dict[str, int] = field(default_factory=dict)
    dice: list[DieRolled] = field(default_factory=list)
    claims: list[TotalClaimed] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    damaged: list[str] = field(default_factory=list)
    dropped_out: list[str] = field(default_factory=list)
    dead_heat: tuple[str, ...] = ()

    @property
    def before(self) -> StreetState:
        return self.tape.after(self.begins)

    @property
    def after(self) -> StreetState:
        return self.tape.after(self.ends)

    @property
    def label(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    def entry_of(self, player: str) -> int:
        return self.entries.get(player, self.step.number)

    def stood(self, player: str = "") -> list[DieRolled]:
        """One car's dice that counted, or everyone's."""
        return [it for it in self.dice if it.fate == "stood" and player in ("", it.player)]

    @property
    def totals(self) -> dict[str, int]:
        return running_race(self.after).totals

    @property
    def order(self) -> list[str]:
        """The cars still running afterwards, best first."""
        return running_race(self.after).order

    @property
    def leaders(self) -> list[str]:
        return running_race(self.after).leaders

    @property
    def gap(self) -> int | None:
        """Between the two best running cars, if there are two."""
        order, totals = self.order, self.totals
        return totals[order[0]] - totals[order[1]] if len(order) > 1 else None


@dataclass(kw_only=True)
class StreetRace(Race):
    state: StreetState
    grid: StreetState
    rounds: list[Round] = field(default_factory=list)
    scenes: list[tuple[int, e.ScenePlayed]] = field(default_factory=list)
    # The rolls of a round that is not finished, each with its entry.
    held: dict[str, tuple[int, CarRoll]] = field(default_factory=dict)
    winner: str | None = None
    reward: e.Reward | None = None
    # What followed the finish, each with its entry: stakes, the prize, d4s and lapses.
    aftermath: list[tuple[int, Event]] = field(default_factory=list)

    def named_parts(self) -> list[tuple[str, str]]:
        """A card that was raced twice names neither leg."""
        cards = [it.card for it in self.rounds]
        return [(it.card, it.label) for it in self.rounds if it.card and cards.count(it.card) == 1]

    @property
    def setup(self) -> LiveRace:
        return running_race(self.grid)

    @property
    def dead_heats(self) -> int:
        return sum(bool(it.dead_heat) for it in self.rounds)

    @property
    def respect(self) -> int:
        return self.reward.total if self.reward else 0

    @property
    def decided_by(self) -> int:
        return self.rounds[-1].step.number if self.rounds else self.entries[-1]

    @property
    def before(self) -> StreetState:
        return self.grid

    def entry_of(self, player: str) -> int:
        own = [it for it in self.rounds if player in (*it.scores, *it.dropped_out)]
        return own[-1].entry_of(player) if own else self.decided_by

    def rolled(self, player: str) -> list[Rolled]:
        return [
            Rolled(
                it.label,
                it.card,
                it.entry_of(player),
                [die for die in it.dice if die.player == player and die.fate != "unused"],
                it.scores[player],
            )
            for it in self.rounds
            if player in it.scores
        ]

    def pay_parts(self, winner: str) -> list[tuple[str, int]]:
        return self.reward.parts if self.reward else []

    def winners_in(self, events: Iterable[Event]) -> list[str] | None:
        ends = [it.winner for it in events if isinstance(it, e.RaceEnded)]
        return [it for it in ends[-1:] if it] if ends else None

    @property
    def finishers(self) -> list[str]:
        return running_race(self.state).order

    def spoils(self) -> list[str]:
        taken = [it.asset for _, it in self.aftermath if isinstance(it, e.HandedOver)]
        return self._named(taken)

    def stakes(self, player: str) -> list[str]:
        entrant = self.setup.entrants.get(player)
        return self._named(entrant.stakes if entrant else [])

    def _named(self, assets: list[e.Asset]) -> list[str]:
        things = (it for it in assets if it.kind != "cash")
        names = [f"the {self.grid.asset_name(it)}" if it.id else it.kind for it in things]
        cash = cash_in(assets)
        return [*names, dollars(cash)] if cash else names

    def outcome(self) -> dict[str, int]:
        return {self.winner: self.respect} if self.winner else {}

    def facts(self, state: GameState) -> dict[str, object]:
        return super().facts(state) | {"dead_heat": self.dead_heats > 0, "respect": self.respect}


def running_race(state: StreetState) -> LiveRace:
    assert state.race
    return state.race


_AFTERMATH = (e.PrizeClaimed, e.Lapsed, e.Settled)
_OPENINGS = (e.RoundBegun, e.Forfeited)
_CLOSINGS = (e.RoundRun, e.TiebreakOwed, e.Forfeited, e.RaceEnded)
_SETTING_UP = {e.RaceOpened, e.CourseSet, e.WagerPlaced, e.ScenePlayed, e.RaceStarted}
_SETTING_UP |= {e.RaceJoined, e.Withdrew, e.LengthAgreed, e.CardDrafted}


def stretch(steps: Sequence[Step], number: int) -> tuple[int, int]:
    """The bounds of the steps that hold all of one race, from its scenes to its aftermath."""
    first = opened = started = 0
    scenes: dict[str, int] = {}
    for index, step in enumerate(steps):
        for event in step.events:
            if type(event) is e.RaceOpened:
                opened = index
            elif type(event) is e.ScenePlayed:
                scenes[event.id] = index
            elif type(event) is e.SceneCounted and started == number:
                first = min(first, scenes[event.id])
            elif type(event) is e.RaceStarted:
                if started == number:
                    return first, index + 1
                first, started = opened, started + 1
    return first, len(steps)


def races(walk: Iterable[tuple[Step, Event, StreetState]]) -> list[StreetRace]:
    reader = _Reader()
    for step, event, state in walk:
        reader.read(step, event, state)
        reader.previous = step
    for race in reader.races:
        if race.rounds:
            race.state, race.totals = race.rounds[-1].after, race.rounds[-1].totals
    return reader.races


class _Reader:
    def __init__(self) -> None:
        self.races: list[StreetRace] = []
        self.previous: Step | None = None
        self.tape = _Tape({})
        self.setup: list[int] = []
        self.places: dict[str, int] = {}
        self.wagers: dict[str, list[int]] = {}
        self.scenes: dict[str, tuple[int, e.ScenePlayed]] = {}

    def read(self, step: Step, event: Event, state: StreetState) -> None:
        self.tape.events.append(event)
        if type(event) in _SETTING_UP:
            self._set_up(step, event, state)
        elif self.races:
            race = self.races[-1]
            taken = self._after_finish if race.finished else self._under_way
            if taken(race, step, event, state) and step.number not in race.entries[-1:]:
                race.entries.append(step.number)

    def _set_up(self, step: Step, event: Event, state: StreetState) -> None:
        if isinstance(event, e.RaceOpened):
            self.setup, self.places, self.wagers = [step.number], {"race": step.number}, {}
        elif isinstance(event, e.RaceJoined | e.LengthAgreed | e.CardDrafted):
            self.setup.append(step.number)
        elif isinstance(event, e.Withdrew):
            self.setup.append(step.number)
            staking = [it.player for it in running_race(state).entrants.values() if it.stakes]
            self.wagers = {it: self.wagers[it] for it in staking}
        elif isinstance(event, e.CourseSet):
            self.setup.append(step.number)
            self.places["course"] = step.number
        elif isinstance(event, e.WagerPlaced):
            self.setup.append(step.number)
            self.places[f"wager {state.name(event.player)}"] = step.number
            self.wagers.setdefault(event.player, []).append(step.number)
        elif isinstance(event, e.ScenePlayed):
            self.scenes[event.id] = step.number, event
            if state.open_race:
                self.places["scene"] = step.number
            self.setup.append(step.number)
        elif isinstance(event, e.RaceStarted):
            grid, entries = clone(state), list(dict.fromkeys(self.setup))
            self.tape = _Tape({0: grid})
            self.races.append(
                StreetRace(
                    number=state.races_run,
                    turn=state.turn,
                    session=state.session,
                    entries=entries,
                    rolls=self.places,
                    wagers=self.wagers,
                    totals=running_race(grid).totals,
                    grid=grid,
                    state=grid,
                )
            )

    def _under_way(self, race: StreetRace, step: Step, event: Event, state: StreetState) -> bool:
        if type(event) is e.SceneCounted:
            # A walk that begins midway has missed the scenes of the races it passes.
            if played := self.scenes.pop(event.id, None):
                race.scenes.append(played)
                if played[0] not in race.entries:
                    race.entries.insert(0, played[0])
            return False
        if type(event) is e.RollHeld:
            player, kind = event.roll.player, running_race(state).next_round
            label = f"{kind} {_number(race, kind) or ''}".strip()
            race.held[player] = step.number, event.roll
            race.rolls[label] = race.rolls[f"{label} {state.name(player)}"] = step.number
            return True
        if type(event) in _OPENINGS:
            self._begin_round(race, step, event, state)
        elif isinstance(step.command, RollOne) and type(step.events[0]) is DieRolled:
            # A correction has put the car out, so its round was over before this line.
            if event is step.events[0]:
                race.rounds[-1].rolls.append(step.command.roll)
        elif not race.rounds or race.rounds[-1].step is not step:
            return False
        _note(race.rounds[-1], event)
        if type(event) in _CLOSINGS:
            race.rounds[-1].ends = len(self.tape.events)
        if type(event) is e.RaceEnded:
            self.tape.states[len(self.tape.events)] = clone(state)
            race.finished, race.session = True, state.session
            race.winner, race.reward = event.winner, event.reward
            race.winners = [event.winner] if event.winner and event.winner != STRANGER else []
        return True

    def _after_finish(self, race: StreetRace, step: Step, event: Event, state: StreetState) -> bool:
        if isinstance(event, e.HandedOver):
            belongs = event.why != "trade"
        elif isinstance(event, e.SkillChanged):
            belongs = event.why != "adjust"
        elif isinstance(event, DieRolled):
            belongs = event.purpose != "wages"
        else:
            belongs = isinstance(event, _AFTERMATH)
        if belongs:
            race.aftermath.append((step.number, event))
        if isinstance(event, e.Settled):
            debt = event.debt
            name = "" if debt.kind == "prize" else state.name(debt.loser or debt.player)
            race.rolls[f"{debt.kind} {name}".strip()] = step.number
        return belongs and not isinstance(event, e.Lapsed)

    def _begin_round(self, race: StreetRace, step: Step, event: Event, state: StreetState) -> None:
        rounds, kind = race.rounds, event.kind if isinstance(event, e.RoundBegun) else "forfeit"
        number = _number(race, kind)
        card = state.leg_name(race.setup.course[number - 1]) if kind == "leg" else ""
        at = len(self.tape.events)
        # Straight after another round, its closing state will do, and saves a copy.
        if kind == "forfeit" or (rounds and rounds[-1].step is self.previous):
            at = rounds[-1].ends if rounds else 0
        rounds.append(
            Round(
                kind=kind, number=number, card=card, step=step, tape=self.tape, begins=at, ends=at
            )
        )
        current = rounds[-1]
        race.rolls.setdefault(current.label, step.number)
        if isinstance(event, e.Forfeited):
            race.held.pop(event.player, None)
            return
        if isinstance(step.command, Roll):
            current.rolls += step.command.rolls
            for name in (current.label, *(f"{current.label} {state.name(it)}" for it in race.held)):
                race.rolls[name] = step.number
        else:
            current.rolls += [roll for _, roll in race.held.values()]
            current.entries = {player: entry for player, (entry, _) in race.held.items()}
        race.held = {}


def _number(race: StreetRace, kind: str) -> int:
    return [it.kind for it in race.rounds].count(kind) + 1 if kind in ("leg", "tiebreak") else 0


def _note(current: Round, event: Event) -> None:
    if isinstance(event, DieRolled):
        current.dice.append(event)
        if event.result is not None:
            current.scores[event.player] = current.scores.get(event.player, 0) + event.result
    elif isinstance(event, TotalClaimed):
        current.claims.append(event)
        current.scores[event.player] = event.total
    elif isinstance(event, e.Damaged):
        current.damaged.append(event.player)
    elif isinstance(event, (e.Wrecked, e.Forfeited)):
        current.dropped_out.append(event.player)
    elif isinstance(event, e.DeadHeat):
        current.dead_heat = event.players
