"""One car on its own: the chance of each (score, Durability) at the finish."""

from functools import lru_cache
from itertools import accumulate
from struct import unpack
from typing import NamedTuple

from ledger.games.street.rules.racing import D8
from ledger.games.table.rules import check_result

Dice = tuple[tuple[int, bool], ...]  # each one's stat, and whether its 8 does damage

# A row of the table is one big integer, with a 64-bit cell for each score, so that a die
# moves a whole row in a few shifts. Certainty is 2**60, which leaves room to add eight faces.
_CELL = 64
_CERTAIN = 1 << 60
_UNIT = 1 / _CERTAIN
# The last dice of a course are the same all race long, so their rows are kept at intervals.
_KEPT_EVERY = 4


class Runner(NamedTuple):
    """`dice` are those still to roll."""

    total: int
    durability: int
    skill: int
    dice: Dice


class Finishes(NamedTuple):
    """The n-th chance in a row is that of finishing on a total of `lowest` + n."""

    lowest: int
    chances: list[float]
    wreck: float
    packed: dict[int, int]

    def with_durability(self, least: int, most: int, scores: list[int]) -> list[float]:
        row = sum(row for left, row in self.packed.items() if least <= left <= most)
        lowest, cells = self.lowest, _cells(row, len(self.chances))
        return [
            cells[it - lowest] * _UNIT if 0 <= it - lowest < len(cells) else 0.0 for it in scores
        ]

    def likely(self, negligible: float) -> list[int]:
        return [score for score, it in enumerate(self.chances, self.lowest) if it > negligible]

    def at(self, scores: list[int]) -> list[float]:
        row, lowest, cells = self.chances, self.lowest, len(self.chances)
        return [row[it - lowest] if 0 <= it - lowest < cells else 0.0 for it in scores]

    def behind(self, scores: list[int]) -> list[float]:
        """On a lower score than each, or wrecked."""
        below = list(accumulate(self.chances, initial=self.wreck))
        lowest, highest = self.lowest, self.lowest + len(self.chances)
        return [below[0 if it < lowest else -1 if it > highest else it - lowest] for it in scores]


def finishes(car: Runner) -> Finishes:
    found = _finishes(car.durability, car.dice)
    return found._replace(lowest=found.lowest + car.total)


@lru_cache(maxsize=64)
def _finishes(durability: int, dice: Dice) -> Finishes:
    lowest, cells, rows = _rolled(dice, 1 << max(durability - 1, 3).bit_length())
    packed = {durability - damage: row for damage, row in enumerate(rows[:durability])}
    chances = [it * _UNIT for it in _cells(sum(packed.values()), cells)]
    wreck = max(1 - sum(chances), 0.0) if sum(hurts for _, hurts in dice) >= durability else 0.0
    return Finishes(lowest, chances, wreck, packed)


def _cells(row: int, cells: int) -> tuple[int, ...]:
    return unpack(f"<{cells}Q", row.to_bytes(8 * cells, "little"))


@lru_cache(maxsize=1280)
def _rolled(dice: Dice, depth: int) -> tuple[int, int, list[int]]:
    """The lowest score, the number of cells, and a row for each damage below `depth`."""
    if not dice:
        return 0, 1, [_CERTAIN]
    fresh = len(dice) % _KEPT_EVERY or _KEPT_EVERY
    lowest, cells, rows = _rolled(dice[fresh:], depth)
    for stat, hurts in dice[:fresh]:
        least = check_result(stat, D8)
        gains = [check_result(stat, face) - least for face in range(1, D8 + (not hurts))]
        lowest, cells = lowest + least, cells + gains[0]
        # Dividing a row by eight spills three bits of each cell into the one below.
        unspilled = int.from_bytes(((1 << _CELL - 3) - 1).to_bytes(8, "little") * cells, "little")
        shifts, blanks = [gain * _CELL for gain in gains if gain], gains.count(0)
        rows = [
            sum([row << shift for shift in shifts], row * blanks + hit * hurts) >> 3 & unspilled
            for row, hit in zip([*rows, 0][:depth], [0, *rows], strict=False)
        ]
        while len(rows) > 1 and not rows[-1]:
            rows.pop()
    return lowest, cells, rows
