"""The whole field: who finishes highest, and how the ties among them go.

Cars roll independently until the finish, so the weight of a set of level leaders is a sum, over
the top score, of products. Each pass solves lighter ties than the last and guesses at the rest,
until little enough is guessed or the steps run out.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from math import ceil, inf, log, prod
from operator import mul
from typing import NamedTuple

from ledger.games.street.odds.cars import Runner, Vector, chances, finishes
from ledger.games.street.odds.tiebreaks import (
    ALL_WRECK,
    UNBREAKABLE,
    Each,
    OutOfSteps,
    Tiebreaks,
    guess,
    wear,
)

EXACT = 1e-12


class Wins(NamedTuple):
    """No chance is further than `margin` from the truth."""

    win: dict[str, float]
    margin: float


class Field:
    """The cars still running. `rolling` are those in a tiebreak that is under way."""

    def __init__(
        self, cars: Mapping[str, Runner], hurts: bool, rolling: Collection[str] = ()
    ) -> None:
        self.names, self.cars, self.hurts = list(cars), list(cars.values()), hurts
        self.resting = {n for n, it in enumerate(cars) if rolling and it not in rolling}
        self._ends = ends = [finishes(it.durability, it.dice) for it in self.cars]
        lowest = [car.total + end.lowest for car, end in zip(self.cars, ends, strict=True)]
        spans = (range(low, low + len(end.at)) for low, end in zip(lowest, ends, strict=True))
        self.scores = sorted(set().union(*spans))
        self._starts = [self.scores.index(it) for it in lowest]
        self.over_behind = [self._placed(n, it.over_behind) for n, it in enumerate(ends)]
        self.over_within = [self._placed(n, it.over_within) for n, it in enumerate(ends)]
        self.behind, self.within = (
            [
                self._placed(n, it.behind[part], it.behind[0], it.behind[-1])
                for n, it in enumerate(ends)
            ]
            for part in (slice(-1), slice(1, None))
        )
        self.trimmed = sum(abs(1 - it.behind[-1]) for it in ends)
        self._split: dict[tuple[int, int], dict[int, Vector]] = {}
        self._cutoff = inf
        self.wins = _Pass(self, Tiebreaks(), inf).run()

    def refine(self, tiebreaks: Tiebreaks, tolerance: float, steps: int) -> Wins:
        tiebreaks.limit = tiebreaks.spent + steps
        with suppress(OutOfSteps):
            while self.wins.margin > max(tolerance, EXACT + 2 * self.trimmed):
                aim = max(self.wins.margin / 100, tolerance / 8)
                found = _Pass(self, tiebreaks, cutoff := min(aim, self._cutoff / 4)).run()
                self.wins, self._cutoff = min(found, self.wins, key=lambda it: it.margin), cutoff
        return self.wins

    def by_durability(self, car: int, sturdy: int) -> dict[int, Vector]:
        """Its chance of each score by Durability left. From `sturdy` up, it is unbreakable."""
        end, full = self._ends[car], self.cars[car].durability
        sturdy = min(sturdy, full + 1)
        if (car, sturdy) not in self._split:
            rows: dict[int, int] = {}
            for damage, row in enumerate(end.rows):
                left = full - damage if full - damage < sturdy else UNBREAKABLE
                rows[left] = rows.get(left, 0) + row
            self._split[car, sturdy] = {
                left: self._placed(car, chances(row, len(end.at))) for left, row in rows.items()
            }
        return self._split[car, sturdy]

    def _placed(self, car: int, own: Vector, below: float = 0.0, above: float = 0.0) -> Vector:
        """A car's own vector, among the scores of the whole field."""
        start = self._starts[car]
        return [below] * start + own + [above] * (len(self.scores) - start - len(own))


class _Pass:
    """Solves the ties that weigh more than `cutoff`, and larger ones only if heavier still."""

    def __init__(self, field: Field, tiebreaks: Tiebreaks, cutoff: float) -> None:
        self.field, self.tiebreaks, self.cutoff = field, tiebreaks, cutoff
        self.wins = [0.0] * len(field.cars)
        # The weight of the ties that are not solved: all of them, and those that each car is in.
        self.unsolved, self.tied = 0.0, [0.0] * len(field.cars)
        # How far the ties that are solved can be off.
        self.doubt = field.trimmed

    def run(self) -> Wins:
        field = self.field
        self._look_at(tuple(range(len(field.cars))), [1.0] * len(field.scores), field.resting)
        margin, unsolved = 0.0, self.unsolved
        if unsolved > EXACT / 10:
            tied = [min(max(it, 0.0), unsolved) for it in self.tied]
            shares = guess([it.skill for it in field.cars], [it / unsolved for it in tied])
            for car, share in enumerate(shares):
                guessed = min(share * unsolved, tied[car])
                at_most = min(tied[car] + unsolved * ALL_WRECK, unsolved)
                self.wins[car] += guessed
                margin = max(margin, guessed, at_most - guessed)
        wins = (min(max(it, 0.0), 1.0) for it in self.wins)
        return Wins(dict(zip(field.names, wins, strict=True)), min(margin + self.doubt, 1.0))

    def _spend(self, vectors: int, like: Vector) -> None:
        if self.cutoff < inf:
            self.tiebreaks.spend(vectors * (2 + len(like) // 25))

    def _look_at(self, cars: Each, ahead: Vector, resting: Collection[int] = ()) -> None:
        """`ahead` is the chance that all other cars finished above each score, tied and wrecked."""
        self._spend(4 * len(cars), ahead)
        field = self.field
        all_behind = _product(ahead, (field.behind[it] for it in cars))
        all_within = _product(ahead, (field.within[it] for it in cars))
        ties = sum(all_within) - sum(all_behind)
        for car in cars:
            alone = _dot(all_behind, field.over_behind[car])
            self.wins[car] += alone
            ties -= alone
            if car not in resting:
                self.tied[car] += _dot(all_within, field.over_within[car]) - alone
        self.unsolved += ties

        def add_leaders(level: Each, later: Each, on_top: Vector, alone: Vector) -> None:
            """`level` are `on_top` with or without others, and `alone` without."""
            self._spend(len(later) + 3, ahead)
            if len(level) > 1 and sum(alone) > self.cutoff * 2 ** (len(level) - 2):
                self._break_tie(level, alone, cars, ahead, resting)
            for n, car in enumerate(later, 1):
                if _dot(on_top, field.over_within[car]) > self.cutoff:
                    both = _times(on_top, field.over_within[car])
                    add_leaders(
                        (*level, car), later[n:], both, _times(alone, field.over_behind[car])
                    )

        if ties > self.cutoff:
            add_leaders((), cars, all_within, all_behind)

    def _break_tie(
        self, level: Each, by_score: Vector, cars: Each, ahead: Vector, resting: Collection[int]
    ) -> None:
        """Solves it as if no car could wreck, then again for each Durability that matters."""
        field, rest = self.field, tuple(it for it in cars if it not in level)
        skills, weight = tuple(field.cars[it].skill for it in level), sum(by_score)
        signs = [-1 if it in resting else 1 for it in level]
        undamaged = self.tiebreaks.chances(skills, tuple(UNBREAKABLE * it for it in signs))
        for car, share in zip(level, undamaged, strict=False):
            self.wins[car] += weight * share
            self.tied[car] -= 0 if car in resting else weight
        self.unsolved -= weight
        if not field.hurts:
            return

        self._spend(len(cars), ahead)
        likely = [n for n, it in enumerate(by_score) if it > self.cutoff / 8 / len(by_score)]
        span, hit = slice(likely[0], likely[-1] + 1), wear(skills)
        sturdy = ceil(log(self.cutoff / weight / 2, hit))
        splits = [
            {left: at[span] for left, at in field.by_durability(car, sturdy).items()}
            for car in level
        ]
        allowed = _product([1.0] * len(ahead[span]), (field.behind[it][span] for it in rest))
        wiped = [0.0] * len(ahead)
        # All of the tie is in doubt, but for what is shown below to be safe.
        self.doubt += weight
        for left, joint, chance in self._durabilities(splits, ahead[span], allowed):
            risk = sum(hit ** min(it, sturdy) for it in left)
            if chance * risk > self.cutoff * 3 ** (len(level) - 2) / 8:
                risk = left.count(UNBREAKABLE) * hit**sturdy
                *shares, nobody = self.tiebreaks.chances(skills, tuple(map(mul, left, signs)))
                for car, share, before in zip(level, shares, undamaged, strict=False):
                    self.wins[car] += chance * (share - before)
                if nobody and rest:
                    self._spend(3, joint)
                    wiped[span] = [a + nobody * b for a, b in zip(wiped[span], joint, strict=True)]
            self.doubt -= chance * max(1 - risk, 0)
        if (onward := _dot(wiped[span], allowed)) > self.cutoff:
            self._look_at(rest, list(accumulate(wiped[:0:-1], initial=0.0))[::-1])
        else:
            self.doubt += onward

    def _durabilities(
        self, splits: list[dict[int, Vector]], joint: Vector, allowed: Vector, known: Each = ()
    ) -> Iterator[tuple[Each, Vector, float]]:
        """Each likely way for the tied cars' Durabilities to stand: by score, and its weight."""
        self._spend(3 * len(splits[0]), joint)
        for left, at in splits[0].items():
            with_car = _times(joint, at)
            if (weight := _dot(with_car, allowed)) > self.cutoff / 64:
                if splits[1:]:
                    yield from self._durabilities(splits[1:], with_car, allowed, (*known, left))
                else:
                    yield (*known, left), with_car, weight


def _product(first: Vector, others: Iterable[Vector]) -> Vector:
    return list(map(prod, zip(first, *others, strict=True)))


def _times(first: Vector, second: Vector) -> Vector:
    return list(map(mul, first, second))


def _dot(first: Vector, second: Vector) -> float:
    total: float = sum(map(mul, first, second))
    return total
