"""Who wins a pass of a tiebreak, which lasts until one car wins or all still rolling wreck."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.axes import Car, outright, tie_weights
from ledger.games.street.odds.crowd.rolls import Rolls, with_blanks
from ledger.games.street.odds.crowd.trains import Array, Train


def in_one_pass(cars: Sequence[Car], ties: list[Train], tolerance: float) -> Array:
    """`ties` add up to the chance of each set of cars starting a pass. One alone has won it."""
    rolls, wins = Rolls(cars, _layout), np.zeros(len(cars))
    for scoring_rolls in count():
        wins += outright(cars, ties)
        weights = tie_weights(cars, scoring_rolls)
        rolling = trains.total([trains.ties(it) for it in ties], weights, tolerance)
        if trains.size(rolling, weights) < tolerance / 2:
            break
        stall = rolls.scorers_stall if scoring_rolls else rolls.stall
        stalled = with_blanks(rolling, rolls.blank, stall, weights, tolerance)
        wins += outright(cars, [trains.mapped(rolls.blank, stalled)]) * rolls.can_score
        ties = [trains.mapped(it, stalled) for it in rolls.scoring]
        if rolls.by_die:
            # Cars that cannot score roll no blanks among themselves.
            wrong, right = (trains.mapped(rolls.only(False), it) for it in (stalled, rolling))
            terms = [stalled, trains.scaled(wrong, -1), right]
            stalled = trains.ties(trains.total(terms, weights, tolerance))
            ties += [trains.mapped(it, stalled) for it in rolls.by_die]
    return wins


def _layout(car: Car, stays: Array, wrecks: Array, beaten: Array) -> Array:
    matrix = np.zeros((1 + len(stays),) * 2)
    matrix[0], matrix[1:, 1:] = car.axis(1, wrecks + beaten), stays.T
    return matrix
