"""Cars that finish level, rolling Skill until one of them wins or all of them wreck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from ledger.games.street.rules.racing import D8
from ledger.games.table.rules import check_result

Cars = tuple[int, ...]  # one number for each car, or some cars' positions among them

# Fewer than one tiebreak in a trillion lasts until a car has taken this much damage.
_ENOUGH_DURABILITY = 24


class _Round(NamedTuple):
    """How one roll can go: outright wins, and for each set that rolls on, who was damaged."""

    wins: list[float]
    repeat: float
    onward: list[tuple[Cars, Cars, float, list[tuple[Cars, float]]]]


def capped(durability: int, hurts: bool) -> int:
    return min(durability, _ENOUGH_DURABILITY) if hurts else 1


def work(skills: Cars, durabilities: Sequence[int], hurts: bool) -> int:
    """Roughly the steps that solving a tie takes, for every Durability up to these."""
    return int(prod(durabilities) * 4 ** len(skills)) if hurts else 3 ** len(skills)


@lru_cache(maxsize=200_000)
def settle(skills: Cars, durabilities: Cars, hurts: bool) -> list[float]:
    """Each car's chance to win. What is missing from 1 is the chance that all of them wreck."""
    if len(skills) < 2:
        return [1.0] * len(skills)
    first, restarts = until_restart(skills, durabilities, hurts)
    wins = list(first)
    for left, chance in restarts.items():
        running = [car for car, durability in enumerate(left) if durability]
        afresh = settle(
            tuple([skills[it] for it in running]), tuple([left[it] for it in running]), hurts
        )
        for car, share in zip(running, afresh, strict=True):
            wins[car] += chance * share
    return wins


@lru_cache(maxsize=200_000)
def until_restart(
    skills: Cars, durabilities: Cars, hurts: bool
) -> tuple[list[float], dict[Cars, float]]:
    """The wins, and the Durabilities left whenever all those still rolling wreck at once."""
    outcomes = _round(skills, tuple([it == 1 for it in durabilities]), hurts)
    wins = list(outcomes.wins)
    restarts: dict[Cars, float] = defaultdict(float)
    for rolling, hits, chance, damage in outcomes.onward:
        later: dict[Cars, float] = {(): 1.0}
        if rolling:
            left = tuple([durabilities[car] - hit for car, hit in zip(rolling, hits, strict=True)])
            shares, later = until_restart(tuple([skills[car] for car in rolling]), left, hurts)
            for car, share in zip(rolling, shares, strict=True):
                wins[car] += chance * share
        for all_hits, weight in damage if later else ():
            after = [
                durability - hit for durability, hit in zip(durabilities, all_hits, strict=True)
            ]
            for ending, share in later.items():
                for car, durability in zip(rolling, ending, strict=True):
                    after[car] = durability
                restarts[tuple(after)] += weight * share
    scale = 1 / (1 - outcomes.repeat)
    return [it * scale for it in wins], {left: it * scale for left, it in restarts.items()}


@lru_cache(maxsize=20_000)
def _round(skills: Cars, fragile: tuple[bool, ...], hurts: bool) -> _Round:
    cars = range(len(skills))
    wins, repeat = [0.0] * len(skills), 0.0
    onward: dict[tuple[Cars, Cars], list[tuple[Cars, float]]] = defaultdict(list)
    for pattern in range(1 << len(skills) if hurts else 1):
        hits = tuple([pattern >> car & 1 for car in cars])
        rest = tuple([car for car in cars if not (hits[car] and fragile[car])])
        wrecks = D8 ** (len(rest) - len(skills))
        for places, chance in _best(tuple([(skills[it], hits[it]) for it in rest]), hurts):
            rolling = tuple([rest[place] for place in places])
            if len(rolling) == 1:
                wins[rolling[0]] += chance * wrecks
            elif len(rolling) == len(skills) and not pattern:
                repeat += chance
            else:
                onward[rolling, tuple([hits[car] for car in rolling])].append(
                    (hits, chance * wrecks)
                )
    return _Round(
        wins, repeat, [(*key, sum(it for _, it in ways), ways) for key, ways in onward.items()]
    )


@lru_cache(maxsize=20_000)
def _best(cars: tuple[tuple[int, int], ...], hurts: bool) -> list[tuple[Cars, float]]:
    """For cars of (Skill, whether it rolled a damaging 8): who shares the best roll, how often."""
    by_die = all(skill <= 1 for skill, _ in cars)
    rolls = [
        Counter(
            -face if by_die else check_result(skill, face)
            for face in ([D8] if hit else range(1, D8 + (not hurts)))
        )
        for skill, hit in cars
    ]
    ways: dict[Cars, int] = defaultdict(int)
    for top in set().union(*rolls):
        below = [sum(count for value, count in roll.items() if value < top) for roll in rolls]
        able = [car for car, roll in enumerate(rolls) if top in roll]
        for size in range(1, len(able) + 1):
            for level in combinations(able, size):
                ways[level] += prod(
                    rolls[car][top] if car in level else below[car] for car in range(len(cars))
                )
    return (
        [(level, count / D8 ** len(cars)) for level, count in ways.items() if count]
        if cars
        else [((), 1.0)]
    )
