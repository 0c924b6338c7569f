"""Which cars lead at the finish, and which lead in turn if those all wreck in a tiebreak.

The scores are taken from the highest down. `waiting` is the chance of there being no winner yet,
by the set of cars that have not been reached: an axis of two for each car, gone or waiting.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.axes import Car, outright
from ledger.games.street.odds.crowd.trains import Applied, Array, Train


class Leaders(NamedTuple):
    ties: list[Train]
    untied: Array  # each car's chance to win on a score that no two cars share
    nobody: float


def leaders(
    cars: Sequence[Car],
    at: Array,
    behind: Array,
    waiting: Train,
    all_wreck: Train,
    tolerance: float,
) -> Leaders:
    """`at` and `behind` have a row for each car, and a column for each score."""
    gone = 1 / len(cars)
    weights = [np.array([gone, 1 - gone]) ** -0.5] * len(cars)
    reached = np.maximum(at + behind, np.finfo(float).tiny)
    any_set = trains.product([np.ones(2)] * len(cars))
    ties, untied = [], np.zeros(len(cars))
    for score, (level, so_far) in enumerate(zip((at / reached).T, reached.T, strict=True)):
        left = trains.inner(waiting, any_set)
        if left < tolerance:
            break
        # A waiting car is either lower still, and so absent from the tie, or level on this score.
        axes = [
            np.array([car.axis(1, 0), car.axis(1 - chance, car.wear.finishes[score] / it)])
            for car, chance, it in zip(cars, level, so_far, strict=True)
        ]
        here = trains.mapped([it.T for it in axes], waiting)
        if left * (level.sum() ** 2 - level @ level) < tolerance:
            untied += outright(cars, [here])
            waiting = trains.mapped([np.diag([1, 1 - it]) for it in level], waiting)
        else:
            ties.append(here)
            operators = list(map(_operator, all_wreck, axes))
            waiting = trains.total([Applied(operators, waiting)], weights, tolerance)
    return Leaders(ties, untied, trains.inner(waiting, any_set))


def _operator(all_wreck: Array, axes: Array) -> Array:
    """One car's part in getting past a score: whoever is level on it wrecks, and is gone."""
    operator = np.zeros((len(all_wreck), 2, 2, all_wreck.shape[2]))
    operator[:, 0, 0] = all_wreck[:, 0]
    operator[:, 0, 1] = axes[1, 1:] @ all_wreck[:, 1:]
    operator[:, 1, 1] = axes[1, 0] * all_wreck[:, 0]
    return operator
