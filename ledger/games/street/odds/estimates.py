"""Quick guesses at a chance to win, never shown: they choose which dice to look at properly."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from operator import mul

from ledger.games.street.odds.cars import Finishes, Runner, finishes
from ledger.games.street.rules.racing import D8

# With more dice than this to come, score and damage are taken to be independent.
_FAR = 24


def against(rivals: Iterable[Runner], positions: Sequence[Runner]) -> list[float]:
    """One car's chance from each of its positions, if every tie were the toss of a coin."""
    ends = [_roughly(it) if it.durability > 0 else None for it in positions]
    scores = sorted({score for end in ends if end for score in end.likely(1e-5)})
    enough = [1.0] * len(scores)
    for end in map(_roughly, rivals):
        enough = [
            chance * (behind + level / 2)
            for chance, behind, level in zip(
                enough, end.behind(scores), end.at(scores), strict=True
            )
        ]
    return [sum(map(mul, end.at(scores), enough)) if end else 0.0 for end in ends]


@lru_cache(maxsize=128)
def _roughly(car: Runner) -> Finishes:
    if len(car.dice) <= _FAR:
        return finishes(car)
    harmless = tuple((stat, False) for stat, _ in car.dice)
    end = finishes(car._replace(durability=1, dice=harmless))
    lasts = _lasting(sum(hurts for _, hurts in car.dice), car.durability)
    return end._replace(chances=[it * lasts for it in end.chances], wreck=1 - lasts)


def _lasting(dice: int, durability: int) -> float:
    hits = range(min(durability, dice + 1))
    ways: int = sum(comb(dice, it) * (D8 - 1) ** (dice - it) for it in hits)
    return float(ways / D8**dice)
