"""The whole field: who finishes highest, and how the ties among them go.

Cars roll independently until the finish. So each possible set of level leaders has a weight
that is a sum, over the top score, of products. Ties are solved heaviest first. If a whole tie
wrecks, the cars behind it are looked at in the same way.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from heapq import heappop, heappush
from itertools import accumulate, count
from operator import add, mul

from ledger.games.street.odds import tiebreaks
from ledger.games.street.odds.cars import Runner, finishes

Vector = list[float]  # one chance for each possible top score, highest first

# Counted in steps, not seconds, so that the same race always gets the same answer.
WORK = 6_000_000


def winners(
    cars: Mapping[str, Runner], hurts: bool, tolerance: float
) -> tuple[dict[str, float], float]:
    """Each car's chance, and the weight of the ties that were shared evenly instead of solved."""
    # In order of Skill, so that ties with the same Skills are solved once.
    order = sorted(cars, key=lambda player: cars[player].skill)
    field = _Field([cars[player] for player in order], hurts, tolerance)
    field.solve()
    return dict(zip(order, field.wins, strict=True)), field.unsolved


def _times(first: Vector, second: Vector) -> Vector:
    return list(map(mul, first, second))


def _dot(first: Vector, second: Vector) -> float:
    total: float = sum(map(mul, first, second))
    return total


class _Field:
    def __init__(self, cars: list[Runner], hurts: bool, tolerance: float) -> None:
        self.cars, self.hurts, self.tolerance = cars, hurts, tolerance
        self.negligible = tolerance * 1e-6
        self.wins = [0.0] * len(cars)
        self.unsolved = 0.0
        self.work = WORK if tolerance < 1e-6 else WORK // 50
        self._solved: set[tuple[tuple[int, ...], ...]] = set()
        self._tasks: list[tuple[float, int, tuple[int, ...], Callable[[], bool]]] = []
        self._serial = count()
        self._waiting = 0.0
        ends = [finishes(car) for car in cars]
        totals = [
            dict(enumerate(map(sum, zip(*end.table.values(), strict=True)), end.lowest))
            for end in ends
        ]
        self.scores = sorted(
            {score for it in totals for score, chance in it.items() if chance > self.negligible},
            reverse=True,
        )
        self.at = [[it.get(score, 0.0) for score in self.scores] for it in totals]
        # Behind a score: on a lower one, or wrecked.
        self.behind = [
            list(accumulate(reversed(at[1:]), initial=end.wreck))[::-1]
            for at, end in zip(self.at, ends, strict=True)
        ]
        self._ends = ends
        self._by_durability: dict[int, dict[int, Vector]] = {}

    def solve(self) -> None:
        self._look_at(tuple(range(len(self.cars))), [1.0] * len(self.scores))
        while self._tasks:
            weight, _, sharers, task = heappop(self._tasks)
            worthwhile = self._waiting + self.unsolved > self.tolerance / 2 and self.work > 0
            self._waiting += weight
            if not (worthwhile and task()):
                self._share(sharers, -weight)

    def _share(self, cars: tuple[int, ...], weight: float) -> None:
        self.unsolved += weight
        for car in cars:
            self.wins[car] += weight / len(cars)

    def _plan(self, weight: float, sharers: tuple[int, ...], task: Callable[[], bool]) -> None:
        self._waiting += weight
        heappush(self._tasks, (-weight, next(self._serial), sharers, task))

    def _look_at(self, cars: tuple[int, ...], ahead: Vector) -> bool:
        """`ahead` is the chance that all the other cars finished higher, and wrecked in ties."""
        for level, on_top, others in self._leaders(cars, (), ahead, ahead):
            weight = sum(on_top)
            if len(level) == 1:
                self.wins[level[0]] += weight
            else:
                rest = tuple(car for car in cars if car not in level)
                self._plan(weight, level, partial(self._break_tie, level, others, rest, ahead))
        return True

    def _leaders(
        self, undecided: tuple[int, ...], level: tuple[int, ...], joint: Vector, others: Vector
    ) -> Iterator[tuple[tuple[int, ...], Vector, Vector]]:
        """Each set of leaders, with its chance and the chance that the other cars allow it."""
        if not undecided:
            yield from [(level, joint, others)] if level else []
            return
        car, rest = undecided[0], undecided[1:]
        self.work -= len(joint) // 2
        with_car = _times(joint, self.at[car])
        if (weight := sum(with_car)) > self.negligible:
            yield from self._leaders(rest, (*level, car), with_car, others)
        else:
            self.unsolved += weight
        yield from self._leaders(
            rest, level, _times(joint, self.behind[car]), _times(others, self.behind[car])
        )

    def _durabilities(self, car: int) -> dict[int, Vector]:
        if car not in self._by_durability:
            end, merged = self._ends[car], dict[int, Vector]()
            for durability, row in end.table.items():
                chances = dict(enumerate(row, end.lowest))
                vector = [chances.get(score, 0.0) for score in self.scores]
                key = tiebreaks.capped(durability, self.hurts)
                merged[key] = list(map(add, merged[key], vector)) if key in merged else vector
            self._by_durability[car] = {
                key: it for key, it in merged.items() if sum(it) > self.negligible
            }
        return self._by_durability[car]

    def _break_tie(
        self, level: tuple[int, ...], others: Vector, rest: tuple[int, ...], ahead: Vector
    ) -> bool:
        skills = tuple(self.cars[car].skill for car in level)
        most = tuple(max(self._durabilities(car), default=1) for car in level)
        cost = (
            0 if (skills, most) in self._solved else tiebreaks.work(skills, most, self.hurts) // 4
        )
        if cost > self.work:
            return False
        self._solved.add((skills, most))
        self.work -= cost
        wiped_out = [0.0] * len(others)
        for durabilities, chances, weight in self._conditions(
            level, (), [1.0] * len(others), others
        ):
            shares = tiebreaks.settle(skills, durabilities, self.hurts)
            for car, share in zip(level, shares, strict=True):
                self.wins[car] += weight * share
            if rest and (none := 1 - sum(shares)) * weight > self.negligible:
                wiped_out = [
                    so_far + none * it for so_far, it in zip(wiped_out, chances, strict=True)
                ]
        if (weight := _dot(wiped_out, others)) > self.negligible:
            above = list(accumulate(_times(wiped_out, ahead)[:-1], initial=0.0))
            self._plan(weight, (), partial(self._look_at, rest, above))
        return True

    def _conditions(
        self, level: tuple[int, ...], known: tuple[int, ...], chances: Vector, others: Vector
    ) -> Iterator[tuple[tuple[int, ...], Vector, float]]:
        """Each way that the tied cars' Durabilities can stand."""
        for durability, vector in self._durabilities(level[len(known)]).items():
            joint = _times(chances, vector)
            self.work -= len(joint) // 2
            if (weight := _dot(joint, others)) <= self.negligible:
                self.unsolved += weight
            elif len(known) + 1 == len(level):
                yield (*known, durability), joint, weight
            else:
                yield from self._conditions(level, (*known, durability), joint, others)
