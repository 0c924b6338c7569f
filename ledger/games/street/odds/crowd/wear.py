"""A car's Durability at the finish, in the few numbers that a tiebreak can tell apart.

All that a tiebreak asks of a car is whether it survives so many more hits. Those chances, for each
score and each number of hits, make a matrix whose leading singular vectors are the coordinates.
A row in them is a mix of Durabilities, a column is a chance that depends on the Durability, and
their product is that chance for that mix.
"""

from typing import NamedTuple

import numpy as np

from ledger.games.street.odds.cars import Finishes
from ledger.games.street.odds.crowd.trains import Array

# Each further hit in a tiebreak is at most half as likely as the last. In a long one the cars take
# their hits together, though, so what depends on several cars' hits fades more slowly than that.
_FADE, _REACH = 0.6, 0.75
_ROOT_FADE = _FADE**0.5
# So hits beyond these, already taken or still to come, are too rare to count.
_TAKEN, _TO_COME = 80, 48


class Wear(NamedTuple):
    running: Array  # the column that is 1 while the car runs
    hit: Array  # turns a column into the same chance after one more hit
    finishes: Array  # for each score, the row for finishing on it
    hits: Array  # for each coordinate, the mix of hits that turns `running` into it
    reach: Array  # for each coordinate, how much it can change a chance

    @property
    def wrecking(self) -> Array:
        """The column that is 1 when one hit would wreck the car."""
        return self.running - self.hit @ self.running


def wear(end: Finishes, scores: list[int], matters: Array, tolerance: float) -> Wear:
    """`matters` says how much, for each score, a finish on it counts."""
    survives = _survives(end, scores)
    possible = np.flatnonzero(survives[0])
    share = (survives[0] * matters)[possible]
    scale = np.sqrt(share / share.sum() * (1 - _FADE)) / survives[0, possible]
    # The scores are much alike in this, so that a few mixes of them span the rest.
    mixes, values, by_score = np.linalg.svd(survives[:, possible] * scale, full_matrices=False)
    mixes = (mixes * values)[:, values > 1e-15]

    taken, to_come = np.ogrid[:_TAKEN, :_TO_COME]
    matrix = mixes[taken + to_come] * (_ROOT_FADE**taken * _FADE**to_come)[..., None]
    columns, values, rows = np.linalg.svd(
        matrix.swapaxes(1, 2).reshape(-1, _TO_COME), full_matrices=False
    )
    kept = int(np.count_nonzero(values > tolerance)) or 1
    basis, values, rows = columns[:, :kept].reshape(_TAKEN, -1, kept), values[:kept], rows[:kept]

    hit = np.tensordot(basis[:-1], basis[1:], ((0, 1), (0, 1))) / _ROOT_FADE
    finishes = np.zeros((len(scores), kept))
    finishes[possible] = by_score[: mixes.shape[1]].T @ basis[0] / scale[:, None]
    powers = np.array([np.linalg.matrix_power(hit * _FADE, it) for it in range(_TO_COME)])
    hits = np.tensordot(rows / values[:, None], powers, 1)
    return Wear(values * rows[:, 0], hit, finishes, hits, (values / values[0]) ** _REACH)


def _survives(end: Finishes, scores: list[int]) -> Array:
    """For each number of hits, the chance of finishing on each score and surviving them."""
    left = np.zeros((_TAKEN + _TO_COME, len(scores)))
    for durability in end.packed:
        left[min(durability, len(left)) - 1] += end.with_durability(durability, durability, scores)
    return left[::-1].cumsum(0)[::-1]
