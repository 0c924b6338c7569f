"""The chance that a pass of a tiebreak ends with all who are still rolling wrecked at once.

Here a car's axis has its wear twice: for wrecking in the pass, and for being beaten in it. The
second holds the hits taken on the way, which the car brings to the next pass.
"""

from collections.abc import Sequence
from math import ceil, log

import numpy as np

from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.axes import Car, wipeout_weights
from ledger.games.street.odds.crowd.rolls import Rolls, with_blanks
from ledger.games.street.odds.crowd.trains import Array, Train
from ledger.games.street.rules.racing import D8


def wipeouts(cars: Sequence[Car], tolerance: float) -> Train:
    rolls, weights = Rolls(cars, _layout), wipeout_weights(cars)
    at_once = trains.ties(trains.product([it.axis(1, it.wear.wrecking / D8, 0) for it in cars]))
    dice_can_tie = rolls.can_score.count(False) > 1
    terms = [at_once]
    if rolls.shared:
        terms += _after_a_tied_roll(cars, rolls, at_once, True, tolerance)
    if dice_can_tie:
        terms += _after_a_tied_roll(cars, rolls, at_once, False, tolerance)
    found = trains.total(terms, weights, tolerance)
    if not dice_can_tie:
        return with_blanks(found, rolls.blank, rolls.stall, weights, tolerance)
    # Cars that cannot score roll no blanks among themselves.
    apart = trains.mapped(rolls.only(False), found)
    rest = trains.total([found, trains.scaled(apart, -1)], weights, tolerance / 10)
    rest = with_blanks(rest, rolls.blank, rolls.stall, weights, tolerance)
    wrong = trains.scaled(trains.mapped(rolls.only(False), rest), -1)
    return trains.ties(trains.total([rest, wrong, apart], weights, tolerance))


def _after_a_tied_roll(
    cars: Sequence[Car], rolls: Rolls, at_once: Train, scorers: bool, tolerance: float
) -> list[Train]:
    """Wipeouts after cars have shared the best score or, if not `scorers`, the lowest die.

    They are built from the last such roll back. Two cars share at most one of these rolls in eight,
    so each later one is kept that much less precisely.
    """
    among, tied = rolls.only(scorers), rolls.shared if scorers else rolls.by_die
    blank, *again = ([a @ b for a, b in zip(among, it, strict=True)] for it in (rolls.blank, *tied))
    terms, weights = [trains.mapped(among, at_once)], wipeout_weights(cars, 1)
    most = D8 * trains.size(trains.total(terms, weights, tolerance), weights)
    for depth in range(ceil(log(max(most / tolerance, D8), D8)), 0, -1):
        weights, allowed = wipeout_weights(cars, depth), tolerance * D8**depth
        found = trains.total(terms, weights, allowed)
        found = with_blanks(found, blank, rolls.scorers_stall * scorers, weights, allowed)
        terms[1:] = [trains.mapped(it, found) for it in again]
    return [trains.mapped(it, found) for it in tied]


def _layout(car: Car, stays: Array, wrecks: Array, beaten: Array) -> Array:
    size = len(stays)
    matrix = np.zeros((1 + 2 * size,) * 2)
    matrix[:, 0] = car.axis(1, wrecks, beaten)
    matrix[1:-size, 1:-size] = matrix[-size:, -size:] = stays
    return matrix
