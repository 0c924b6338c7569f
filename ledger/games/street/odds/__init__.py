"""Each car's chance to win and to wreck, computed from the dice still to be rolled."""

from typing import NamedTuple

from ledger.games.street.odds import held
from ledger.games.street.odds.cars import Runner, finishes
from ledger.games.street.odds.field import Field
from ledger.games.street.odds.tiebreaks import Throw, Tiebreaks
from ledger.games.street.state import StreetState
from ledger.model.errors import LedgerError, Remedy

TOLERANCE = 1e-4
STEPS = 150_000
# Spent after the tolerance is met, which makes a small race exact.
_SPARE_STEPS = 10_000


class Odds(NamedTuple):
    """No chance to win is further than `margin` from the truth."""

    win: dict[str, float]
    wreck: dict[str, float]
    margin: float


def runners(state: StreetState) -> dict[str, Runner]:
    """The cars still running, each with the dice that it has yet to roll."""
    race = state.race
    assert race
    hurts = state.eight_hurts("start")
    stats = [stat for leg in race.course[race.legs_run :] for stat in state.checks(leg)]
    cars = {}
    for player in race.running:
        skill = state.race_stat(player, "skill")
        values = {stat: state.race_stat(player, stat) for stat in set(stats)}
        dice = ((skill, hurts),) * (race.phase in ("setup", "start")) + tuple(
            (values[it], True) for it in stats
        )
        cars[player] = Runner(
            race.entrants[player].total, state.race_durability(player), skill, dice
        )
    return cars


def require_race(state: StreetState) -> None:
    if not state.open_race or not state.open_race.course:
        message = "The race has no course yet." if state.open_race else "No race is set up."
        raise LedgerError(message, Remedy("Name some drivers and a course.", "suppose"))


def field_of(state: StreetState) -> Field:
    race = state.race
    assert race
    cars = runners(state)
    if race.phase == "over":
        cars = {
            player: it._replace(dice=()) for player, it in cars.items() if player == race.winner
        }
    rolling = race.level if race.phase == "tiebreak" else ()
    return Field(cars, state.eight_hurts("tiebreak"), rolling)


def of_race(
    state: StreetState, tolerance: float = TOLERANCE, tiebreaks: Tiebreaks | None = None
) -> Odds:
    cars = runners(state)
    thrown = held.counted_in(state, cars)
    return of_cars(state, cars, thrown, tolerance, tiebreaks or Tiebreaks(), 1)


def of_cars(
    state: StreetState,
    cars: dict[str, Runner],
    thrown: dict[str, Throw],
    tolerance: float,
    tiebreaks: Tiebreaks,
    share: int = 5,
) -> Odds:
    """`cars` have been moved on by the dice that are held. One of several like races shares
    their `tiebreaks`, and so gets only a `share` of the steps."""
    race = state.race
    assert race
    wrecked = [it for it in race.held if it in cars and not cars[it].durability]
    left = {player: car for player, car in cars.items() if player not in wrecked}
    if thrown and race.phase == "tiebreak":
        win, margin = held.in_tiebreak(state, cars, thrown, tolerance / 100, STEPS)
    else:
        rolling = race.level if race.phase == "tiebreak" else ()
        hurts = state.eight_hurts("tiebreak")
        field = field_of(state) if race.phase == "over" else Field(left, hurts, rolling)
        field.refine(tiebreaks, tolerance, STEPS // share)
        win, margin = field.refine(tiebreaks, 0, _SPARE_STEPS // share)
    return Odds(
        {player: win.get(player, 0.0) for player in race.entrants},
        {
            player: finishes(cars[player].durability, cars[player].dice).wreck
            if player in left
            else float(entrant.out == "wrecked" or player in wrecked)
            for player, entrant in race.entrants.items()
        },
        margin,
    )
