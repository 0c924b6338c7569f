"""The odds of a field with too many possible ties to solve one at a time.

One table holds a chance for every set of cars at every Durability. Written out it would be far too
large, so it is kept as a train of small matrices, and sheds its lightest parts at each step.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ledger.games.street.odds.cars import Runner, finishes
from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.axes import Car
from ledger.games.street.odds.crowd.leaders import leaders
from ledger.games.street.odds.crowd.restarts import Restarts
from ledger.games.street.odds.crowd.trains import Array, Train
from ledger.games.street.odds.crowd.wear import wear
from ledger.games.street.odds.crowd.wins import in_one_pass

# The parts of the tolerance that the steps may shed. tests.benchmarks.accuracy checks them.
_A_SCORE, _WEAR, _WIPEOUTS, _PASSING_A_SCORE, _TIES = 1e-4, 0.02, 0.5, 0.02, 0.3
# Sets of cars that hardly ever tie at the top still do after a wipeout, so they keep some weight.
_LEAST, _MOST = 0.01, 0.85
_TRIES = 3


def winners(
    cars: Mapping[str, Runner], tolerance: float, rolling: Collection[str] = ()
) -> tuple[dict[str, float], float]:
    """Each car's chance, and the tolerance that it meets. `rolling` are in a tiebreak under way."""
    field = {name: it for name, it in cars.items() if finishes(it).likely(tolerance * _A_SCORE)}
    places = [place for place, name in enumerate(field) if name in rolling]
    aim = tolerance
    for _ in range(_TRIES):
        wins, astray = _solved(list(field.values()), aim, places)
        # Wins and wrecks are reached by separate routes, so their sum shows how much was shed.
        if astray < tolerance / 2:
            break
        aim *= tolerance / astray / 8
    return dict(zip(field, wins.clip(0, 1).tolist(), strict=True)), max(astray, tolerance)


def _solved(runners: Sequence[Runner], tolerance: float, rolling: list[int]) -> tuple[Array, float]:
    """Each car's chance, and how far from 1 they come to with the chance of no winner."""
    ends = [finishes(it) for it in runners]
    scores = sorted(set().union(*(it.likely(tolerance * _A_SCORE) for it in ends)), reverse=True)
    at = np.array([it.at(scores) for it in ends])
    behind = np.array([it.behind(scores) for it in ends])
    clear = _of_the_others(behind)
    tied = max(1 - np.sum(at * clear) - np.prod([it.wreck for it in ends]), _LEAST)
    matched = (_of_the_others(at + behind) - clear) / tied
    # A car that is beaten in the pass under way is out of this one, but would be in the next.
    most = [_MOST if n in rolling or not rolling else _MOST / 2 for n in range(len(ends))]
    levels = np.minimum(np.sum(at * matched, 1), most)
    cars = [
        Car(runner.skill, wear(end, scores, matches + _LEAST, tolerance * _WEAR), level)
        for runner, end, matches, level in zip(runners, ends, matched, levels, strict=True)
    ]
    # What a tie leads to can be rougher than the answer, by as much as ties are rare.
    restarts = Restarts(cars, tolerance * _WIPEOUTS / tied)
    all_wreck = restarts.all_wreck()

    under_way, ties, waiting = [], [], _waiting(len(cars))
    if rolling:
        level = {n: it.axis(0, it.wear.finishes[0]) for n, it in enumerate(cars) if at[n, 0]}
        axes = [level[n] if n in rolling else it.axis(1, 0) for n, it in enumerate(cars)]
        under_way = [trains.product(axes)]
        ties = [restarts.left_by(axes, {n: it for n, it in level.items() if n not in rolling})]
        waiting = trains.scaled(_waiting(len(cars), level), trains.inner(ties[0], all_wreck))
    found = leaders(cars, at, behind, waiting, all_wreck, tolerance * _PASSING_A_SCORE)
    ties = under_way + restarts.following(ties + found.ties, tolerance * _TIES)
    wins = found.untied + in_one_pass(cars, ties, tolerance * _TIES)
    return wins, abs(1 - float(wins.sum()) - found.nobody)


def _waiting(cars: int, gone: Collection[int] = ()) -> Train:
    return trains.product([np.array([car in gone, car not in gone], float) for car in range(cars)])


def _of_the_others(chances: Array) -> Array:
    """For each row, the product of the other rows."""
    return np.array([np.delete(chances, car, 0).prod(0) for car in range(len(chances))])
