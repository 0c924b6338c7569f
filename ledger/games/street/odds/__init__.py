"""Each car's chance to win and to wreck, computed from the dice still to be rolled."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ledger.errors import LedgerError
from ledger.games.street.odds import field
from ledger.games.street.odds.cars import Runner, finishes
from ledger.games.street.odds.tiebreaks import OutOfWork
from ledger.games.street.state import StreetState

TOLERANCE = 1e-9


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
        dice = ((skill, hurts),) * (race.phase == "setup") + tuple(
            (values[it], True) for it in stats
        )
        cars[player] = Runner(
            race.entrants[player].total, state.race_durability(player), skill, dice
        )
    return cars


def winners(
    cars: Mapping[str, Runner], hurts: bool, tolerance: float, rolling: Collection[str] = ()
) -> tuple[dict[str, float], float]:
    """Each car's chance and the margin, by whichever method suits the number of ties."""
    try:
        return field.winners(cars, hurts, tolerance, rolling)
    except OutOfWork:
        # Imported late, because loading numpy takes longer than most races' odds do.
        from ledger.games.street.odds import crowd

        return crowd.winners(cars, tolerance, rolling)


def require_race(state: StreetState) -> None:
    if not state.open_race or not state.open_race.course:
        raise LedgerError(
            "The race has no course yet." if state.open_race else "No race is set up.",
            "To ask about one without recording it: odds NAME NAME --course 'CARD, CARD'",
        )


def of_race(state: StreetState, tolerance: float = TOLERANCE) -> Odds:
    race = state.race
    assert race
    cars, hurts = runners(state), state.eight_hurts("tiebreak")
    if race.phase == "over":
        win, margin = {race.winner or "": 1.0}, 0.0
    elif race.phase == "tiebreak":
        win, margin = winners(cars, hurts, tolerance, race.level)
    else:
        win, margin = winners(cars, hurts, tolerance)
    return Odds(
        {player: win.get(player, 0.0) for player in race.entrants},
        {
            player: finishes(cars[player]).wreck
            if player in cars
            else float(entrant.out == "wrecked")
            for player, entrant in race.entrants.items()
        },
        margin,
    )
