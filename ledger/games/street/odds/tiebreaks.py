"""Cars that finish level, rolling Skill until one of them wins or all of them wreck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from operator import mul, sub

from ledger.games.common.rules import check_result
from ledger.games.street.features.checks import D8, FACES
from ledger.games.street.features.rolls import lowest_die_decides

Each = tuple[int, ...]  # a number for each car in a tie
# One way for a roll to go: each car's damage, and -1 for each car that it beats, or else 1.
Outcome = tuple[Each, Each]
Throw = tuple[int, int]  # a result, and the face that made it

UNBREAKABLE = 1000
# Cars all wreck at once only on their last points, when one alone surviving is 14 times as likely.
ALL_WRECK = 1 / 15


class OutOfSteps(Exception):
    pass


def wear(skills: Iterable[int]) -> float:
    """A cap on the chance that a car takes one more hit in a tiebreak, and could still have won.

    Low Skills make long tiebreaks. With Skill 3 all round, say, a roll hits a car and leaves it
    level at most 6 times in 64, and ends its part in the tiebreak or hits it at least 25 times.
    """
    least = min(skills)
    return 0.55 if least <= 2 else 0.25 if least == 3 else 1 / 6


def guess(skills: Sequence[int], present: Sequence[float]) -> list[float]:
    """Rough shares of a tie that each car is in with the chance given, judged by a single roll."""
    shares = []
    for car, skill in enumerate(skills):
        unbeaten = [present[car]] * D8
        for rival, chance in enumerate(present):
            if rival != car and chance:
                losses = _losses(skill, skills[rival])
                unbeaten = [it * (1 - chance * p) for it, p in zip(unbeaten, losses, strict=True)]
        shares.append(sum(unbeaten))
    return [it and it / sum(shares) for it in shares]


@lru_cache(maxsize=256)
def _losses(skill: int, rival: int) -> list[float]:
    """For each face, the chance that the rival does better. A draw goes to the higher Skill."""
    own, theirs = (
        [(check_result(it, face), max(it, 1)) for face in FACES] for it in (skill, rival)
    )
    return [(sum(it > rank for it in theirs) + theirs.count(rank) / 2) / D8 for rank in own]


class Tiebreaks:
    """Solves ties exactly, and remembers them.

    Work is counted in steps, not seconds, so that the same race always gets the same answer.
    """

    def __init__(self) -> None:
        self.spent = self.limit = 0
        self._solved: dict[tuple[Each, Each], list[float]] = {}
        self._rolled: set[tuple[Each, Each]] = set()

    def spend(self, steps: int) -> None:
        if self.spent + steps > self.limit:
            raise OutOfSteps
        self.spent += steps

    def chances(self, skills: Each, left: Each) -> list[float]:
        """Each car's chance to win, and last, that all wreck.

        `left` is Durability. It is negative for a beaten car, which is back in if the rest wreck.
        """
        if (skills, left) not in self._solved:
            self.spend(8 + len(left))
            self._solved[skills, left] = self._solve(skills, left)
        return self._solved[skills, left]

    def _solve(self, skills: Each, left: Each) -> list[float]:
        rolling = [it for it in left if it > 0]
        if len(rolling) == 1 or not any(left):
            return [*(float(it > 0) for it in left), float(not rolling)]
        if not rolling:
            return self.chances(skills, tuple(map(abs, left)))
        # Ties that differ only in order, or in cars that can no longer win, are solved once.
        cars, safe = list(zip(skills, left, strict=True)), min(rolling) == UNBREAKABLE
        plain = sorted(it for it in cars if it[1] > 0 or (it[1] and not safe))
        if safe and plain[0] == plain[-1]:
            return [*((it > 0) / len(plain) for it in left), 0.0]
        if plain != cars:
            *wins, nobody = self.chances(*zip(*plain, strict=True))
            by_car = dict(zip(plain, wins, strict=True))
            return [*(by_car.get(it, 0.0) for it in cars), nobody]
        kinds = tuple(it if it == UNBREAKABLE else max(min(it, 2), 0) for it in left)
        if (skills, kinds) not in self._rolled:
            self.spend(4 * len(rolling) * prod(2 if it == UNBREAKABLE else 4 for it in rolling))
            self._rolled.add((skills, kinds))
        outcomes = outcomes_of(skills, kinds)
        self.spend(2 * len(outcomes))
        onward = [
            self.chances(skills, tuple(map(mul, map(sub, left, damage), signs)))
            for damage, signs in outcomes
        ]
        return [sum(map(mul, outcomes.values(), it)) for it in zip(*onward, strict=True)]


@lru_cache(maxsize=1024)
def outcomes_of(
    skills: Each, left: Each, thrown: tuple[Throw | None, ...] = ()
) -> dict[Outcome, float]:
    """The next roll that changes anything; or the rest of one, of which some are `thrown`."""
    known = {car: it for car, it in enumerate(thrown) if it}
    at_risk = [0 < it < UNBREAKABLE and car not in known for car, it in enumerate(left)]
    ways: dict[Outcome, int] = defaultdict(int)
    for damage in product(*((0, 1) if it else (0,) for it in at_risk)):
        rest = [car for car, it in enumerate(left) if it > damage[car]]
        by_die = lowest_die_decides([skills[car] for car in rest])
        # The best result so far and the cars that made it, with the number of ways.
        tops: dict[tuple[int, Each], int] = {(-D8, ()): 1}
        for car in rest:
            faces = FACES if left[car] == UNBREAKABLE else [D8] if damage[car] else FACES[:-1]
            results = Counter(-it if by_die else check_result(skills[car], it) for it in faces)
            if car in known:
                results = Counter([-known[car][1] if by_die else known[car][0]])
            before, tops = tops, defaultdict(int)
            for ((top, best), so_far), (result, n) in product(before.items(), results.items()):
                level = best if result < top else (*best, car) if result == top else (car,)
                tops[max(top, result), level] += so_far * n
        for (_, best), n in tops.items():
            if known or any(damage) or len(best) < len(rest):
                signs = [-1 if it in rest and it not in best else 1 for it in range(len(left))]
                ways[damage, tuple(signs)] += n
    total = sum(ways.values())
    return {outcome: n / total for outcome, n in ways.items()}
