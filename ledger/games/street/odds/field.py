"""The whole field: who finishes highest, and how the ties among them go.

Cars roll independently until the finish. So each possible set of level leaders has a weight
that is a sum, over the top score, of products. Ties are solved heaviest first. If a whole tie
wrecks, the cars behind it are looked at in the same way.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from heapq import heappop, heappush
from itertools import accumulate, count
from math import ceil, inf, log2
from operator import add, mul

from ledger.games.street.odds.cars import Runner, finishes
from ledger.games.street.odds.tiebreaks import (
    UNBREAKABLE,
    Budget,
    OutOfWork,
    Tie,
    group,
    risk,
    undamaged,
)

Vector = list[float]  # one chance for each possible top score, lowest first
Cars = tuple[int, ...]

# Past this many steps, taking all the ties at once is quicker.
WORK = 1_000_000


def winners(
    cars: Mapping[str, Runner], hurts: bool, tolerance: float, rolling: Collection[str] = ()
) -> tuple[dict[str, float], float]:
    """Each car's chance, and a cap on its error. `rolling` are those in a tiebreak under way.

    Raises `OutOfWork` if there are too many ties in which a car could wreck.
    """
    if not cars:
        return {}, 0.0
    # In order of Skill, so that ties with the same Skills are solved once.
    order = sorted(cars, key=lambda player: cars[player].skill)
    field = _Field([cars[player] for player in order], hurts, tolerance)
    field.solve(tuple(car for car, player in enumerate(order) if player in rolling))
    return dict(zip(order, field.wins, strict=True)), field.margin


def _times(first: Vector, second: Vector) -> Vector:
    return list(map(mul, first, second))


def _dot(first: Vector, second: Vector) -> float:
    total: float = sum(map(mul, first, second))
    return total


class _Field:
    def __init__(self, cars: list[Runner], hurts: bool, tolerance: float) -> None:
        self.cars, self.hurts, self.tolerance = cars, hurts, tolerance
        # A large field has more terms to drop, so each must be lighter.
        self.negligible = tolerance / (500 + 4 * 2 ** len(cars))
        self.wins = [0.0] * len(cars)
        self._budget = Budget(WORK if hurts else inf)
        self._tasks: list[tuple[float, int, Callable[[], None], Callable[[], None]]] = []
        self._serial = count()
        self._waiting = 0.0
        self._ties: dict[Cars, Tie] = {}
        self._by_durability: list[dict[tuple[int, int], Vector]] = [{} for _ in cars]
        self._risks: dict[int, Vector] = {}
        self._ends = [finishes(car) for car in cars]
        self.scores = sorted(set().union(*(it.likely(self.negligible) for it in self._ends)))
        self.at = [end.at(self.scores) for end in self._ends]
        self.behind = [end.behind(self.scores) for end in self._ends]
        self.margin = sum(
            max(1 - end.wreck - sum(at), 0.0) for end, at in zip(self._ends, self.at, strict=True)
        )

    def solve(self, rolling: Cars) -> None:
        everyone = tuple(range(len(self.cars)))
        if rolling:
            top = self.cars[rolling[0]].total
            level = tuple(car for car in everyone if self.cars[car].total == top)
            here = [float(score == top) for score in self.scores]
            self._plan_tie(level, rolling, everyone, here, here, here)
        else:
            self._look_at(everyone, [1.0] * len(self.scores))
        while self._tasks:
            weight, _, task, shortcut = heappop(self._tasks)
            worthwhile = self._waiting + min(self.margin, self.tolerance / 4) > self.tolerance / 2
            self._waiting += weight
            task() if worthwhile else shortcut()
        if self.hurts and self.margin > self.tolerance:
            raise OutOfWork

    def _plan(self, weight: float, task: Callable[[], None], shortcut: Callable[[], None]) -> None:
        self._waiting += weight
        heappush(self._tasks, (-weight, next(self._serial), task, shortcut))

    def _drop(self, weight: float) -> None:
        self.margin += weight

    def _look_at(self, cars: Cars, ahead: Vector) -> None:
        """`ahead` is the chance that all the other cars finished higher, and wrecked in ties."""
        self._budget.spend(len(cars) * len(ahead) // 2)
        # What the cars from each one on can add to a weight, at the most.
        reach = [[1.0] * len(ahead)]
        for car in reversed(cars):
            reach.append(_times(reach[-1], list(map(add, self.at[car], self.behind[car]))))
        for level, on_top, others in list(self._leaders(cars, (), ahead, ahead, reach)):
            if len(level) == 1:
                self.wins[level[0]] += sum(on_top)
            else:
                self._plan_tie(level, level, cars, on_top, others, ahead)

    def _leaders(
        self, undecided: Cars, level: Cars, joint: Vector, others: Vector, reach: list[Vector]
    ) -> Iterator[tuple[Cars, Vector, Vector]]:
        """Each set of leaders, with its chance and the chance that the other cars allow it."""
        if not undecided:
            yield from [(level, joint, others)] if level else []
            return
        car, rest = undecided[0], undecided[1:]
        self._budget.spend(10 + len(joint))
        with_car = _times(joint, self.at[car])
        if (weight := _dot(with_car, reach[len(rest)])) > self.negligible:
            yield from self._leaders(rest, (*level, car), with_car, others, reach)
        else:
            self._drop(weight)
        behind = self.behind[car]
        yield from self._leaders(rest, level, _times(joint, behind), _times(others, behind), reach)

    def _plan_tie(
        self, level: Cars, rolling: Cars, cars: Cars, on_top: Vector, others: Vector, ahead: Vector
    ) -> None:
        weight = sum(on_top)
        doubt = min(sum(_dot(on_top, self._risk(it)) for it in rolling), weight) * self.hurts
        rest = tuple(car for car in cars if car not in level)
        self._plan(
            doubt,
            partial(self._break_tie, level, rolling, on_top, others, rest, ahead),
            partial(self._ignore_damage, rolling, weight, doubt),
        )

    def _risk(self, car: int) -> Vector:
        """For each score that the car may finish on, a cap on its wrecking in a tiebreak."""
        if car not in self._risks:
            risks = [0.0] * len(self.scores)
            for durability, vector in self._durabilities(car, self._sturdy(1)).items():
                cap = risk(self._sturdy(1) if durability == UNBREAKABLE else durability)
                risks = [so_far + cap * it for so_far, it in zip(risks, vector, strict=True)]
            self._risks[car] = [it and it / at for it, at in zip(risks, self.at[car], strict=True)]
        return self._risks[car]

    def _ignore_damage(self, level: Cars, weight: float, doubt: float) -> None:
        self._drop(doubt)
        shares = undamaged(tuple(self.cars[car].skill for car in level))
        for car in level:
            self.wins[car] += weight * shares[self.cars[car].skill]

    def _sturdy(self, weight: float) -> int:
        """The Durability from which a car in a tie of this weight is taken never to wreck."""
        return max(ceil(log2(weight * len(self.cars) / self.negligible)), 2)

    def _durabilities(self, car: int, sturdy: int) -> dict[int, Vector]:
        end = self._ends[car]
        most = max(end.packed)
        spans = {it: (it, it) for it in end.packed if it < sturdy}
        if sturdy <= most:
            spans[UNBREAKABLE] = sturdy, most
        known = self._by_durability[car]
        for span in spans.values() - known.keys():
            known[span] = end.with_durability(*span, self.scores)
        return {key: known[span] for key, span in spans.items()}

    def _break_tie(
        self, level: Cars, rolling: Cars, on_top: Vector, others: Vector, rest: Cars, ahead: Vector
    ) -> None:
        skills, weight = tuple(self.cars[car].skill for car in level), sum(on_top)
        self._budget.spend(len(level) * len(others))
        if skills not in self._ties:
            rare = self.tolerance / 2 / len(self.cars) ** 2 / weight
            self._ties[skills] = Tie(skills, self._budget, rare)
        tie, sturdy = self._ties[skills], self._sturdy(weight)
        likely = [n for n, it in enumerate(on_top) if it > self.negligible / len(on_top)] or [0]
        span = slice(likely[0], likely[-1] + 1)
        tables = [
            {key: it[span] for key, it in self._durabilities(car, sturdy).items()} for car in level
        ]
        mask, allowed = group([255 * (car in rolling) for car in level]), others[span]
        wiped = [0.0] * len(allowed)
        for state, so_far, last, chance in self._conditions(
            tables, 0, 0, [1.0] * len(allowed), allowed
        ):
            none = tie.add(state & mask, state & ~mask, chance, self.negligible / 4)
            if rest and none:
                self._budget.spend(len(last) // 2)
                wiped = [old + none * a * b for old, a, b in zip(wiped, so_far, last, strict=True)]
        wins = tie.take()
        for car, won in zip(level, wins, strict=False):
            self.wins[car] += won
        capped = sum(UNBREAKABLE in it for it in tables)
        self._drop(max(weight - sum(wins), 0.0) + weight * capped * risk(sturdy))
        if onward := _dot(wiped, allowed):
            wiped = [0.0] * span.start + wiped + [0.0] * (len(others) - span.stop)
            above = list(accumulate(_times(wiped, ahead)[:0:-1], initial=0.0))[::-1]
            self._plan(onward, partial(self._look_at, rest, above), partial(self._drop, onward))

    def _conditions(
        self,
        tables: list[dict[int, Vector]],
        place: int,
        known: int,
        so_far: Vector,
        others: Vector,
    ) -> Iterator[tuple[int, Vector, Vector, float]]:
        """Each way that the tied cars' Durabilities can stand, two factors of it, its weight."""
        self._budget.spend((1 + len(tables[place])) * (12 + len(so_far) // 6))
        allowed = _times(so_far, others)
        for durability, vector in tables[place].items():
            if (weight := _dot(allowed, vector)) > self.negligible / 10:
                state = known + (durability << 8 * place)
                if place + 1 == len(tables):
                    yield state, so_far, vector, weight
                else:
                    joint = _times(so_far, vector)
                    yield from self._conditions(tables, place + 1, state, joint, others)
