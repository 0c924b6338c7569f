"""Each race as it unfolded, round by round, from the stored events alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ledger.core.entries import Step
from ledger.core.kinds import Event, clone
from ledger.games.street import events as e
from ledger.games.street.events import RoundKind
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.games.table.events import DieRolled, TotalClaimed
from ledger.games.table.races import Race
from ledger.games.table.state import TableState


@dataclass(kw_only=True)
class Round:
    """A start roll, a leg, a tiebreak or a forfeit, with the states on either side of it."""

    kind: RoundKind | str
    number: int
    card: str
    step: Step
    before: StreetState
    after: StreetState
    dice: list[DieRolled] = field(default_factory=list)
    claims: list[TotalClaimed] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    damaged: list[str] = field(default_factory=list)
    dropped_out: list[str] = field(default_factory=list)
    dead_heat: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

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
    wagers: dict[str, list[int]] = field(default_factory=dict)
    prize_name: str = ""
    winner: str | None = None
    reward: e.Reward | None = None
    # What followed the finish, each with its entry: stakes, the prize, d4s and lapses.
    aftermath: list[tuple[int, Event]] = field(default_factory=list)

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
        return self.rounds[-1].step.number

    @property
    def finishers(self) -> list[str]:
        return self.rounds[-1].order

    def outcome(self) -> dict[str, int]:
        return {self.winner: self.respect} if self.winner else {}

    def facts(self, state: TableState) -> dict[str, object]:
        return super().facts(state) | {"dead_heat": self.dead_heats > 0, "respect": self.respect}


def running_race(state: StreetState) -> LiveRace:
    assert state.race
    return state.race


_AFTERMATH = (e.PrizeClaimed, e.Lapsed, e.Settled)


def races(walk: Iterable[tuple[Step, Event, StreetState]]) -> list[StreetRace]:
    reader = _Reader()
    for step, event, state in walk:
        reader.read(step, event, state)
        reader.previous = step
    return reader.races


class _Reader:
    def __init__(self) -> None:
        self.races: list[StreetRace] = []
        self.previous: Step | None = None
        self.setup: list[int] = []
        self.places: dict[str, int] = {}
        self.wagers: dict[str, list[int]] = {}
        self.scenes: dict[str, tuple[int, e.ScenePlayed]] = {}

    def read(self, step: Step, event: Event, state: StreetState) -> None:
        if isinstance(event, e.RaceOpened):
            self.setup, self.places, self.wagers = [step.number], {"race": step.number}, {}
        elif isinstance(event, e.CourseSet):
            self.setup.append(step.number)
            self.places["course"] = step.number
        elif isinstance(event, e.WagerPlaced):
            self.setup.append(step.number)
            self.places[f"wager {state.name(event.player)}"] = step.number
            self.wagers.setdefault(event.player, []).append(step.number)
        elif isinstance(event, e.ScenePlayed):
            self.scenes[event.id] = step.number, event
            self.setup.append(step.number)
        elif isinstance(event, e.RaceStarted):
            grid, entries = clone(state), list(dict.fromkeys(self.setup))
            self.races.append(
                StreetRace(
                    number=state.races_run,
                    turn=state.turn,
                    session=state.session,
                    entries=entries,
                    rolls=self.places,
                    wagers=self.wagers,
                    grid=grid,
                    state=grid,
                )
            )
        elif self.races:
            race = self.races[-1]
            taken = self._after_finish if race.finished else self._under_way
            if taken(race, step, event, state) and step.number not in race.entries[-1:]:
                race.entries.append(step.number)

    def _under_way(self, race: StreetRace, step: Step, event: Event, state: StreetState) -> bool:
        if isinstance(event, e.SceneCounted):
            entry, scene = self.scenes.pop(event.id)
            race.scenes.append((entry, scene))
            if entry not in race.entries:
                race.entries.insert(0, entry)
            return False
        if isinstance(event, e.RoundBegun | e.Forfeited):
            _begin_round(race, step, event, state, self.previous)
        elif not race.rounds or race.rounds[-1].step is not step:
            return False
        _note(race.rounds[-1], event)
        if isinstance(event, e.RoundRun | e.TiebreakOwed | e.Forfeited | e.RaceEnded):
            race.state = race.rounds[-1].after = clone(state)
            race.totals = race.rounds[-1].totals
        if isinstance(event, e.RaceEnded):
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
        if isinstance(event, e.PrizeClaimed):
            race.prize_name = state.catalog.mods[event.mod].name
        if isinstance(event, e.Settled):
            debt = event.debt
            name = "" if debt.kind == "prize" else state.name(debt.loser or debt.player)
            race.rolls[f"{debt.kind} {name}".strip()] = step.number
        return belongs and not isinstance(event, e.Lapsed)


def _begin_round(
    race: StreetRace,
    step: Step,
    event: e.RoundBegun | e.Forfeited,
    state: StreetState,
    previous: Step | None,
) -> None:
    kind = event.kind if isinstance(event, e.RoundBegun) else "forfeit"
    number = sum(it.kind == kind for it in race.rounds) + 1 if kind in ("leg", "tiebreak") else 0
    card = state.leg_name(race.setup.course[number - 1]) if kind == "leg" else ""
    # Straight after another round, its closing state will do, and saves a copy.
    follows_on = bool(race.rounds) and race.rounds[-1].step is previous
    before = race.state if follows_on or kind == "forfeit" else clone(state)
    race.rounds.append(
        Round(kind=kind, number=number, card=card, step=step, before=before, after=before)
    )
    race.rolls.setdefault(race.rounds[-1].label, step.number)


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
    elif isinstance(event, e.Wrecked | e.Forfeited):
        current.dropped_out.append(event.player)
    elif isinstance(event, e.DeadHeat):
        current.dead_heat = event.players
