"""A car's axis in a table: index 0 for "not in the tie", then the coordinates of its wear."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.trains import Array, Train
from ledger.games.street.odds.crowd.wear import Wear

# Roughly the part of a tie that is still rolling after a roll that somebody scores in.
_ROLLING_ON = 0.15
# And the part of a large one that wrecks in a wipeout.
_WRECKING = 0.25


class Car(NamedTuple):
    skill: int
    wear: Wear
    level: float  # roughly how often it is among the cars that tie

    def axis(self, absent: float, *parts: Array | float) -> Array:
        ones = np.ones(len(self.wear.running))
        return np.concatenate([[absent], *(it * ones for it in parts)])


def outcome_weights(cars: Sequence[Car], scoring_rolls: int = 0) -> list[Array]:
    """In a table of what a tie leads to, an entry matters as much as that tie is likely."""
    levels = (max(it.level * _ROLLING_ON**scoring_rolls, 1 / len(cars)) for it in cars)
    return [np.sqrt(car.axis(1 - it, it)) for car, it in zip(cars, levels, strict=True)]


def tie_weights(cars: Sequence[Car], scoring_rolls: int = 0) -> list[Array]:
    """In a table of how likely each tie is, it is the other way round: rare ones are many."""
    weights = outcome_weights(cars, scoring_rolls)
    return [car.axis(1, car.wear.reach) / it for car, it in zip(cars, weights, strict=True)]


def wipeout_weights(cars: Sequence[Car], scoring_rolls: int = 0) -> list[Array]:
    """A table of wipeouts is both: it starts from a tie, and says how likely each fate is."""
    weights = outcome_weights(cars, scoring_rolls)
    return [
        car.axis(it[0], it[1] / _WRECKING**0.5, it[1] / (1 - _WRECKING) ** 0.5)
        for car, it in zip(cars, weights, strict=True)
    ]


def outright(cars: Sequence[Car], ties: Sequence[Train]) -> Array:
    """Each car's chance, over these tables, of being in a tie by itself."""
    wins = np.zeros(len(cars))
    for singles in map(trains.alone, ties):
        wins += [it[1:] @ car.wear.running for car, it in zip(cars, singles, strict=True)]
    return wins
