"""After a wipeout, the cars that were beaten in the tiebreak start another pass."""

from collections.abc import Mapping, Sequence

import numpy as np

from ledger.games.street.odds.crowd import trains
from ledger.games.street.odds.crowd.axes import Car, outcome_weights, tie_weights, wipeout_weights
from ledger.games.street.odds.crowd.trains import Applied, Array, Train
from ledger.games.street.odds.crowd.wipeouts import wipeouts


class Restarts:
    def __init__(self, cars: Sequence[Car], tolerance: float) -> None:
        self._cars, self._tolerance = cars, tolerance
        self._weights = wipeout_weights(cars)
        self._wipeouts = wipeouts(cars, tolerance)
        roughly = trains.total([self._wipeouts], self._weights, 100 * tolerance)
        self._size = trains.size(roughly, self._weights) + tolerance

    def all_wreck(self) -> Train:
        """For each set of level cars, the chance that in the end every one of them wrecks."""
        in_one_pass = [it[:, :, 0] for it in self._operators(self._wipeouts)]
        weights = outcome_weights(self._cars)
        terms = self._repeated([in_one_pass], weights, self._tolerance, forwards=False)
        return trains.ties(trains.total(terms, weights, self._tolerance), nobody=1)

    def following(self, ties: list[Train], tolerance: float) -> list[Train]:
        """The chance of each tie, then of each that one wipeout leaves, that two do, and so on."""
        return self._repeated(ties, tie_weights(self._cars), tolerance, forwards=True)

    def left_by(self, rolling: Sequence[Array], beaten: Mapping[int, Array]) -> Train:
        """The ties that a pass under way can leave, given each car's axis in it or beside it."""
        links = [
            np.tensordot(operator, axis, (1, 0))
            for operator, axis in zip(self._operators(self._wipeouts), rolling, strict=True)
        ]
        for car, axis in beaten.items():
            links[car] = links[car][:, :1] * axis[:, None]
        return links

    def _repeated(
        self, first: list[Train], weights: list[Array], tolerance: float, forwards: bool
    ) -> list[Train]:
        terms = [trains.total(first, weights, tolerance)]
        # Each wipeout takes two cars or more.
        for _ in range(len(self._cars) // 2):
            # Multiplying two trains is slow, so each first sheds what the other makes too small.
            last = trains.total([trains.ties(terms[-1])], weights, tolerance / self._size)
            size = trains.size(last, weights)
            if size * self._size < tolerance:
                break
            coarser = trains.ties(trains.total([self._wipeouts], self._weights, tolerance / size))
            operators = [it.swapaxes(1, 2) if forwards else it for it in self._operators(coarser)]
            terms.append(trains.total([Applied(operators, last)], weights, tolerance))
        return terms

    def _operators(self, wipeouts: Train) -> Train:
        """Each link with two axes: the car as it starts one pass, and as it starts the next."""
        operators = []
        for car, link in zip(self._cars, wipeouts, strict=True):
            size = 1 + len(car.wear.hit)
            operator = np.zeros((len(link), size, size, link.shape[2]))
            operator[:, :, 0] = link[:, :size]
            operator[:, 1:, 1:] = np.einsum("lcr,cab->labr", link[:, size:], car.wear.hits)
            operators.append(operator)
        return operators
