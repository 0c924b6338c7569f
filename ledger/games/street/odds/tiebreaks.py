"""Cars that finish level, rolling Skill until one of them wins or all of them wreck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from ledger.games.street.rules.racing import D8
from ledger.games.table.rules import check_result

Skills = tuple[int, ...]

# For speed, a group of cars is one integer with a byte of Durability for each (0: not in it),
# and their chances are one integer with a cell for each, and a last cell for nobody.
UNBREAKABLE = 255
_CELL = 128
_BITS = 56
_FRAGILE, _SOUND = 1, 2
_KINDS = bytes([0, _FRAGILE, *[_SOUND] * 253, UNBREAKABLE])


class OutOfWork(Exception):
    pass


class Budget:
    """Counted in steps, not seconds, so that the same race always gets the same answer."""

    def __init__(self, steps: float) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise OutOfWork
        self.steps -= steps


def risk(durability: int) -> float:
    """A cap on the chance of wrecking in a tiebreak before being beaten in it.

    The slowest to end, Skill 2 against Skill 1, does each further point of damage 7 times in 15.
    """
    return 0.5**durability


def group(durabilities: Sequence[int]) -> int:
    return int.from_bytes(bytes(durabilities), "little")


def _results(skills: Sequence[int]) -> list[list[int]]:
    """What each face is worth to each of these cars."""
    by_die = max(skills) <= 1
    return [
        [-face if by_die else check_result(it, face) for face in range(1, D8 + 1)] for it in skills
    ]


@lru_cache(maxsize=20_000)
def undamaged(skills: Skills) -> dict[int, float]:
    """The chance of a car of each Skill, if none can wreck. `skills` is in order."""
    if len(set(skills)) == 1:
        return {skills[0]: 1 / len(skills)}
    counts = Counter(skills)
    results = _results(list(counts))
    ways: dict[Skills, int] = defaultdict(int)
    for top in set().union(*results):
        levels: list[tuple[Skills, int]] = [((), 1)]
        for (skill, cars), faces in zip(counts.items(), results, strict=True):
            at, below = faces.count(top), sum(it < top for it in faces)
            options = [comb(cars, n) * at**n * below ** (cars - n) for n in range(cars + 1)]
            levels = [
                (level + (skill,) * n, so_far * it)
                for level, so_far in levels
                for n, it in enumerate(options)
                if it
            ]
        for level, count in levels:
            ways[level] += count
    decisive = D8 ** len(skills) - ways.pop(skills, 0)
    wins = dict.fromkeys(counts, 0.0)
    for level, count in ways.items():
        for skill, share in undamaged(level).items() if level else ():
            wins[skill] += share * level.count(skill) / counts[skill] * count / decisive
    return wins


class _Round(NamedTuple):
    """How one roll can go, out of `ways`. Those that change nothing are not counted."""

    ways: int
    wins: int
    all_wreck: int
    # The bytes of those who roll on, their damage and the ways; then, for those who are beaten
    # but still running, their bytes, their damage and the ways.
    onward: list[tuple[int, int, int, list[tuple[int, int, int]]]]


def _throws(skills: Skills, kinds: bytes) -> Iterator[tuple[int, int, int, int]]:
    """The bytes of the best and of the beaten, the damage, and the number of ways."""
    cars = [car for car, kind in enumerate(kinds) if kind]
    for fates in product(*[(True, False) if kinds[it] == _FRAGILE else (True,) for it in cars]):
        rest = [car for car, running in zip(cars, fates, strict=True) if running]
        if not rest:
            yield 0, 0, 0, 1
            continue
        results = _results([skills[car] for car in rest])
        for top in set().union(*results):
            throws = [(0, 0, 0, 1)]
            for car, faces in zip(rest, results, strict=True):
                byte, safe = 255 << 8 * car, faces if kinds[car] == UNBREAKABLE else faces[:-1]
                options = [
                    (byte, 0, 0, safe.count(top)),
                    (0, byte, 0, sum(it < top for it in safe)),
                ]
                if kinds[car] == _SOUND and faces[-1] <= top:
                    level = faces[-1] == top
                    options.append((byte * level, byte * (not level), 1 << 8 * car, 1))
                throws = [
                    (best + leads, beaten + trails, damage + hit, ways * count)
                    for leads, trails, hit, count in options
                    if count
                    for best, beaten, damage, ways in throws
                ]
            yield from (it for it in throws if it[0])


@lru_cache(maxsize=2048)
def _round(skills: Skills, kinds: bytes) -> _Round:
    everyone = group([255 * bool(it) for it in kinds])
    total = wins = all_wreck = 0
    onward: dict[tuple[int, int], dict[tuple[int, int], int]] = defaultdict(
        lambda: defaultdict(int)
    )
    for best, beaten, damage, ways in _throws(skills, kinds):
        if best == everyone and not damage:
            continue
        total += ways
        if not best:
            all_wreck += ways
        elif best.bit_count() == 8:
            wins += ways * _certain(best)
        else:
            onward[best, damage & best][beaten, damage & beaten] += ways
    return _Round(
        total,
        wins,
        all_wreck,
        [
            (*key, sum(it.values()), [(*beaten, ways) for beaten, ways in it.items()])
            for key, it in onward.items()
        ],
    )


def _certain(car: int) -> int:
    return 1 << (car.bit_length() - 1) // 8 * _CELL + _BITS


class Tie:
    """Cars of these Skills, at any Durabilities. A restart rarer than `rare` is not followed."""

    def __init__(self, skills: Skills, budget: Budget, rare: float) -> None:
        self._skills, self._budget, self._rare = skills, budget, int(rare * 2**_BITS)
        self._nobody = len(skills) * _CELL
        self._unspilled = sum((1 << _BITS + 1) - 1 << it * _CELL for it in range(len(skills) + 1))
        self._rounds: dict[bytes, _Round] = {}
        self._passes: dict[int, int] = {}
        self._restarts: dict[tuple[int, int], int] = {}

    def chances(self, rolling: int, beaten: int = 0) -> list[float]:
        """Each car's, then that of all wrecking. Restarts that were dropped are missing."""
        packed, cell = self._settled(rolling, beaten), (1 << _CELL) - 1
        return [(packed >> at & cell) / 2**_BITS for at in range(0, self._nobody + 1, _CELL)]

    def _settled(self, rolling: int, beaten: int = 0) -> int:
        if not rolling:
            return 1 << self._nobody + _BITS
        if not rolling & (1 << (rolling.bit_length() - 1) // 8 * 8) - 1:
            return _certain(rolling)
        wins = self._first_pass(rolling) & (1 << self._nobody) - 1
        return wins + self._restarted(rolling, beaten)

    def _round(self, rolling: int) -> _Round:
        kinds = rolling.to_bytes(len(self._skills), "little").translate(_KINDS)
        if kinds not in self._rounds:
            self._budget.spend(300 + 25 * 3 ** (len(kinds) - kinds.count(0)))
            self._rounds[kinds] = _round(self._skills, kinds)
        return self._rounds[kinds]

    def _mean(self, total: int, ways: int) -> int:
        return total * ((1 << _CELL // 2) // ways + 1) >> _CELL // 2 & self._unspilled

    def _first_pass(self, rolling: int) -> int:
        """Until one car wins, or all who are still rolling wreck at once."""
        known = self._passes
        if rolling not in known:
            ways, total, all_wreck, onward = self._round(rolling)
            self._budget.spend(8 + len(onward))
            total += all_wreck << self._nobody + _BITS
            for best, damage, count, _ in onward:
                after = (rolling & best) - damage
                total += count * (known.get(after) or self._first_pass(after))
            known[rolling] = self._mean(total, ways)
        return known[rolling]

    def _restarted(self, rolling: int, beaten: int) -> int:
        """The wins that come after those rolling have wrecked, and the beaten are back in."""
        if (found := self._restarts.get((rolling, beaten))) is not None:
            return found
        chance = self._first_pass(rolling) >> self._nobody
        if chance <= self._rare:
            return 0
        kinds = rolling.to_bytes(len(self._skills), "little")
        if len(kinds) - kinds.count(0) == 2:
            self._budget.spend(15)
            found = chance * self._settled(beaten) >> _BITS & self._unspilled
        else:
            ways, _, all_wreck, onward = self._round(rolling)
            total, steps = all_wreck and all_wreck * self._settled(beaten), 12 + len(onward)
            for best, damage, _, losers in onward:
                after = (rolling & best) - damage
                if self._passes[after] >> self._nobody > self._rare:
                    steps += 2 * len(losers)
                    for lost, hits, count in losers:
                        total += count * self._restarted(after, beaten + (rolling & lost) - hits)
            self._budget.spend(steps)
            found = self._mean(total, ways)
        self._restarts[rolling, beaten] = found
        return found
