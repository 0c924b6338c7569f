"""Cars that finish level, rolling Skill until one of them wins or all of them wreck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from ledger.games.street.rules.racing import D8, FACES
from ledger.games.table.rules import check_result

Skills = tuple[int, ...]

# For speed, a group of cars is one integer with a byte of Durability for each (0: not in it),
# and their chances are one integer with a cell for each, and a last cell for nobody.
UNBREAKABLE = 255
_CELL = 128
_BITS = 56
_HALF = _CELL // 2
_CERTAIN = 2.0**_BITS
_FRAGILE, _SOUND = 1, 2
_KINDS = bytes([0, _FRAGILE, *[_SOUND] * 253, UNBREAKABLE])
_ALL_SOUND = _KINDS.replace(bytes([_FRAGILE]), bytes([_SOUND]))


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


@lru_cache(maxsize=256)
def _faces(skill: int, by_die: bool) -> list[int]:
    """What each face is worth."""
    return [-face if by_die else check_result(skill, face) for face in FACES]


@lru_cache(maxsize=20_000)
def undamaged(skills: Skills) -> dict[int, float]:
    """The chance of a car of each Skill, if none can wreck. `skills` is in order."""
    if len(set(skills)) == 1:
        return {skills[0]: 1 / len(skills)}
    counts = Counter(skills)
    results = [_faces(it, skills[-1] <= 1) for it in counts]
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
    if all(kinds[car] == _FRAGILE for car in cars):
        yield 0, 0, 0, 1
    skilled = group([255 * (it > 1) for it in skills])
    # The lowest die decides only if every car with more Skill than 1 wrecks on this roll.
    for by_die, needed in ((False, skilled), (True, ~skilled)):
        tops = {
            it for car in cars if (skills[car] <= 1) == by_die for it in _faces(skills[car], by_die)
        }
        for top in tops:
            throws = [(0, 0, 0, 1)]
            for car in cars:
                throws = [
                    (best + leads, beaten + trails, damage + hit, ways * count)
                    for leads, trails, hit, count in _options(car, skills[car], kinds[car], top)
                    for best, beaten, damage, ways in throws
                ]
            yield from [it for it in throws if it[0] & needed]


@lru_cache(maxsize=4096)
def _options(car: int, skill: int, kind: int, top: int) -> list[tuple[int, int, int, int]]:
    """One car's part in a throw whose best result is `top`, which is negative for a lowest die."""
    options = [(0, 0, 0, int(kind == _FRAGILE))]
    if top >= 0 or skill <= 1:
        faces = _faces(skill, top < 0)
        byte, safe = 255 << 8 * car, faces if kind == UNBREAKABLE else faces[:-1]
        options += [(byte, 0, 0, safe.count(top)), (0, byte, 0, sum(it < top for it in safe))]
        if kind == _SOUND and faces[-1] <= top:
            level = faces[-1] == top
            options.append((byte * level, byte * (not level), 1 << 8 * car, 1))
    return [it for it in options if it[-1]]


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
        self._skills, self._budget, self._rare = skills, budget, int(rare * _CERTAIN)
        self._nobody = len(skills) * _CELL
        # Shifting a product down spills each cell's low bits into the top of the cell below.
        self._unspilled = sum((1 << _HALF) - 1 << it * _CELL for it in range(len(skills) + 1))
        # A wrecked car's byte falls to 0 by itself. Its wreck changes who is best only if its 8
        # could score, or if it leaves the lowest die to decide.
        plain = skills[0] > 1 and skills[-1] <= D8
        self._kinds = _ALL_SOUND if plain else _KINDS
        self._added = 0
        self._ends: dict[int, int] = {}
        self._rounds: dict[bytes, _Round] = {}
        self._passes = {0: 1 << self._nobody + _BITS}
        self._restarts: dict[tuple[int, int], int] = {}

    def add(self, rolling: int, beaten: int, weight: float, negligible: float) -> float:
        """Counts one way for the tie to stand, and gives its chance that every car wrecks."""
        first_pass = self._first_pass(rolling)
        packed = first_pass & (1 << self._nobody) - 1
        if (first_pass >> self._nobody) * weight > negligible * _CERTAIN:
            packed += self._restarted(rolling, beaten)
        self._added += int(weight * 2.0**_HALF) * packed
        return (packed >> self._nobody) / _CERTAIN

    def take(self) -> list[float]:
        """What was added: each car's wins, then nobody's. Dropped restarts are missing."""
        added, self._added, cell = self._added, 0, (1 << _CELL) - 1
        cells = range(0, self._nobody + 1, _CELL)
        return [(added >> at & cell) / _CERTAIN / 2**_HALF for at in cells]

    def _settled(self, cars: int) -> int:
        """From the start of a pass to the end of the last one."""
        found = self._first_pass(cars)
        if cars and found >> self._nobody:
            found = (found & (1 << self._nobody) - 1) + self._restarted(cars, 0)
        self._ends[cars] = found
        return found

    def _round(self, rolling: int) -> _Round:
        kinds = rolling.to_bytes(len(self._skills), "little").translate(self._kinds)
        if kinds not in self._rounds:
            self._budget.spend(300 + 25 * 3 ** (len(kinds) - kinds.count(0)))
            self._rounds[kinds] = _round(self._skills, kinds)
        return self._rounds[kinds]

    def _mean(self, total: int, ways: int) -> int:
        return total * ((1 << _HALF) // ways + 1) >> _HALF & self._unspilled

    def _first_pass(self, rolling: int) -> int:
        """Until one car wins, or all who are still rolling wreck at once."""
        known = self._passes
        if rolling in known:
            return known[rolling]
        if not rolling & (1 << (rolling.bit_length() - 1) // 8 * 8) - 1:
            return known.setdefault(rolling, _certain(rolling))
        ways, total, all_wreck, onward = self._round(rolling)
        self._budget.spend(8 + len(onward))
        total += all_wreck * known[0]
        for best, damage, count, _ in onward:
            after = (rolling & best) - damage
            total += count * (known[after] if after in known else self._first_pass(after))
        return known.setdefault(rolling, self._mean(total, ways))

    def _restarted(self, rolling: int, beaten: int) -> int:
        """The wins that come after those rolling have wrecked, and the beaten are back in."""
        known, ends, passes = self._restarts, self._ends, self._passes
        if (rolling, beaten) in known:
            return known[rolling, beaten]
        ways, _, all_wreck, onward = self._round(rolling)
        total, steps = all_wreck and all_wreck * self._settled(beaten), 12 + len(onward)
        pairs, rare = 0, self._rare * ways
        for best, damage, often, losers in onward:
            after = (rolling & best) - damage
            if (chance := passes[after] >> self._nobody) * often <= rare:
                continue
            steps, part = steps + len(losers), 0
            if best.bit_count() == 16 or not after:
                # Two cars can only wreck together, so nobody else is beaten on the way.
                for lost, hits, count in losers:
                    cars = beaten + (rolling & lost) - hits
                    part += count * (ends.get(cars) or self._settled(cars))
                pairs += (chance << _HALF - _BITS) // ways * part
            else:
                for lost, hits, count in losers:
                    state = after, beaten + (rolling & lost) - hits
                    total += count * (known.get(state) or self._restarted(*state))
        self._budget.spend(steps)
        found = self._mean(total, ways) + (pairs >> _HALF & self._unspilled)
        known[rolling, beaten] = found
        return found
