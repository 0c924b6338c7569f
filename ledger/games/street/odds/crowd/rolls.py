"""One roll of a tiebreak, for every set of cars at once.

Once the best result of a roll is named, each car's part in it is independent of the others'. So a
roll is a short sum, over that result, of one small matrix for each car.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import ceil, log

import numpy as np

from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.axes import Car
from ledger.games.street.odds.crowd.trains import Array, Train
from ledger.games.street.rules.racing import D8, FACES
from ledger.games.table.rules import check_result

Roll = list[Array]
# From a car, the matrix for its rolling on, and the columns for its wrecking and its being beaten.
Layout = Callable[[Car, Array, Array, Array], Array]

_TERMS_AT_ONCE = 5


class Rolls:
    """Nobody scores in the `blank` roll. Two cars or more can make the score of a `shared` one."""

    def __init__(self, cars: Sequence[Car], layout: Layout) -> None:
        self._cars, self._layout = cars, layout
        results = [[check_result(it.skill, face) for face in FACES] for it in cars]
        scoring = {top: self._roll(results, top) for top in sorted(set().union(*results) - {0})}
        self.blank, self.scoring = self._roll(results, 0), list(scoring.values())
        self.shared = [
            roll for top, roll in scoring.items() if sum(top in it for it in results) > 1
        ]
        self.can_score = [any(it) for it in results]
        # The lowest die decides only if every car that can score wrecks on this roll.
        dice = [[D8 if it else -face for face in FACES] for it in self.can_score]
        self.by_die = [] if all(self.can_score) else [self._roll(dice, -it) for it in FACES]
        blanks = [it.count(0) / D8 for it in results]
        self.stall = _stall(blanks)
        self.scorers_stall = _stall([it for it in blanks if it < 1])

    def _roll(self, results: list[list[int]], top: int) -> Roll:
        matrices = []
        for car, (*safe, eight) in zip(self._cars, results, strict=True):
            wear, same = car.wear, np.eye(len(car.wear.hit))
            stays = safe.count(top) * same + (eight == top) * wear.hit
            beaten = (sum(it < top for it in safe) * same + (eight < top) * wear.hit) @ wear.running
            matrices.append(self._layout(car, stays / D8, wear.wrecking / D8, beaten / D8))
        return matrices

    def only(self, scorers: bool) -> Roll:
        """Keeps the sets in which every car can score, or those in which none can."""
        return [
            np.diag([1.0] + [can == scorers] * (len(it) - 1))
            for it, can in zip(self.blank, self.can_score, strict=True)
        ]


def _stall(blanks: list[float]) -> float:
    """The highest chance that two cars score nothing, when one of them could have."""
    return max(a * b for a, b in combinations([*blanks, 0, 0], 2) if a * b < 1)


def with_blanks(
    table: Train, blank: Roll, stall: float, weights: list[Array], tolerance: float
) -> Train:
    """A table that `total` made, summed over any number of rolls in which nobody scores."""
    size, table = trains.size(table, weights), trains.ties(table)
    if not stall or size <= tolerance:
        return table
    # 1 + z + ... + z^15 is (1 + z + z^2 + z^3)(1 + z^4 + z^8 + z^12), and so on.
    longest = 2 + log(tolerance / size * (1 - stall), stall)
    stages = ceil(log(longest, _TERMS_AT_ONCE))
    terms = ceil(longest ** (1 / stages))
    for _ in range(stages):
        runs = [table]
        while len(runs) < terms:
            runs.append(trains.mapped(blank, runs[-1]))
        table = trains.ties(trains.total(runs, weights, tolerance))
        blank = [np.linalg.matrix_power(it, terms) for it in blank]
    return table
