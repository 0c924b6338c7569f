"""The race at hand, as the board and the phones draw it."""

from typing import NamedTuple

from ledger.games.street import events as e
from ledger.games.street import odds
from ledger.games.street.game import STREET
from ledger.games.street.provenance import cash_in
from ledger.games.street.state import StreetState
from ledger.games.street.views import Lane, board
from ledger.history.scribe import Recorded
from ledger.model.words import dollars, listed, percent
from narrator.games.street.answers import describe, things
from narrator.reports.answers import replayed

_MOST_NAMED = 3


class Car(NamedTuple):
    lane: Lane
    # How far along the track, from 0 to 1.
    along: float
    chance: str
    # The dice that are in for this round.
    held: str
    stakes: str


class Track(NamedTuple):
    title: str
    legs: list[str]
    next_leg: int | None
    cars: list[Car]


def of(state: StreetState) -> Track | None:
    race = state.race
    if not race or race.turn != state.turn or state.ended:
        return None
    found = odds.of_race(state, 1e-3) if state.open_race and race.course else None
    lanes = board(state, race)
    # The leader is where the race is; the others are behind in proportion.
    front = (race.legs_run + (race.rounds_run > 0)) / (len(race.course) + 1)
    most = max(1, *(it.total for it in lanes))
    cars = [
        Car(
            it,
            front * it.total / most,
            percent(found.win.get(it.player, 0), margin=found.margin)
            if found and not it.out
            else "",
            " ".join(str(die[-1].value) for die in race.held[it.player].dice if die)
            if it.player in race.held
            else "",
            things(state, race.entrants[it.player].stakes) if state.open_race else "",
        )
        for it in sorted(lanes, key=lambda it: list(race.entrants).index(it.player))
    ]
    number = state.races_run + (race.phase == "setup")
    title = f"Race {number}, {race.place}" if race.place else f"Race {number}"
    next_leg = race.legs_run if state.open_race and race.rounds_run else None
    legs = [state.leg_name(it) for it in race.course or race.drafted]
    return Track(title, legs, next_leg, cars)


def announced(line: Recorded, so_far: list[str]) -> list[str]:
    kinds = e.RaceOpened | e.Wrecked | e.Forfeited | e.RaceEnded | e.PrizeClaimed
    if not any(isinstance(it, kinds) for it in line.events):
        return so_far
    for state, event in replayed(STREET, line):
        if isinstance(event, e.RaceOpened):
            so_far = []
        elif isinstance(event, e.RaceEnded):
            so_far = [_result(state, event), *so_far]
        elif isinstance(event, kinds):
            so_far = [*so_far, describe(state, event)]
    return so_far


def _result(state: StreetState, event: e.RaceEnded) -> str:
    assert state.race
    if not (event.winner and event.reward):
        return describe(state, event)
    lost = [(it.player, each) for it in state.race.entrants.values() for each in it.stakes]
    lost = [(player, stake) for player, stake in lost if player != event.winner]
    cash = cash_in(stake for _, stake in lost)
    pot = [
        f"{state.name(player)}'s {state.asset_name(it)}"
        if it.id
        else f"a mod of {state.name(player)}'s"
        for player, it in lost
        if it.kind != "cash"
    ]
    if len(pot) > _MOST_NAMED:
        pot = [f"{len(pot)} other stakes"]
    pot = [dollars(cash), *pot] if cash else pot
    takes = f", and takes {listed(pot)}" if pot else ""
    wins = f"{state.name(event.winner)} wins race {state.races_run}"
    return f"{wins} for {event.reward.total} [R]{takes}."
