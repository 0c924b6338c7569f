"""The race at hand, as the board and the phones draw it."""

from typing import NamedTuple

from ledger.games.street import odds
from ledger.games.street.state import StreetState
from ledger.games.street.views import Lane, board
from ledger.model.words import percent


class Car(NamedTuple):
    lane: Lane
    # How far along the track, from 0 to 1.
    along: float
    chance: str
    # The dice that are in for this round.
    held: str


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
        )
        for it in sorted(lanes, key=lambda it: list(race.entrants).index(it.player))
    ]
    number = state.races_run + (race.phase == "setup")
    title = f"Race {number}, {race.place}" if race.place else f"Race {number}"
    next_leg = race.legs_run if state.open_race and race.rounds_run else None
    return Track(title, [state.leg_name(it) for it in race.course], next_leg, cars)
