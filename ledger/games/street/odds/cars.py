"""One car on its own: the chance of each score and Durability at the finish."""

from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import truediv
from struct import unpack
from typing import NamedTuple

from ledger.games.common.rules import check_result
from ledger.games.street.features.checks import D8

Dice = tuple[tuple[int, bool], ...]  # each one's stat, and whether its 8 does damage
Vector = list[float]  # a chance for each of several scores, lowest first

# The last dice of a course are the same all race long, so their tables are kept at intervals.
_BATCH = 4
# A row is one big integer with a 64-bit cell for each score, so that a die moves a whole row in a
# few shifts. Certainty leaves room in a cell to count all the faces of a batch.
_CELL = 64
_CERTAIN = 2**63 // 8**_BATCH
_NEGLIGIBLE = _CERTAIN >> 27
# Stands in for a chance of 0, so that a car can be divided out of a product.
_NEVER = 1e-20


class Runner(NamedTuple):
    """`dice` are those still to roll."""

    total: int
    durability: int
    skill: int
    dice: Dice


class Finishes(NamedTuple):
    """By the points still to be scored, from `lowest` up. The rarest are left out."""

    lowest: int
    wreck: float
    rows: list[int]  # one for each amount of damage
    at: Vector
    behind: Vector  # a wreck or a lower score; it runs one score further than the others
    over_behind: Vector  # at / behind
    over_within: Vector  # at / (behind + at)


@lru_cache(maxsize=256)
def finishes(durability: int, dice: Dice) -> Finishes:
    # A power of two, so that a table still serves after the car takes damage.
    lowest, size, rows = _rolled(dice, 1 << max(durability - 1, 3).bit_length())
    rows, risky = rows[:durability], sum(hurts for _, hurts in dice)
    safe = sum(comb(risky, n) * 7 ** (risky - n) for n in range(min(durability, risky + 1)))
    wreck, at = 1 - safe / D8**risky, chances(sum(rows), size)
    behind = list(accumulate(at, initial=wreck + _NEVER))
    ratios = (list(map(truediv, at, it)) for it in (behind, behind[1:]))
    return Finishes(lowest, wreck, rows, at, behind, *ratios)


def chances(row: int, size: int) -> Vector:
    return [it / _CERTAIN for it in unpack(f"<{size}Q", row.to_bytes(8 * size, "little"))]


@lru_cache(maxsize=1280)
def _rolled(dice: Dice, depth: int) -> tuple[int, int, list[int]]:
    """The lowest score, the number of cells, and a row for each damage below `depth`."""
    if not dice:
        return 0, 1, [_CERTAIN]
    fresh = len(dice) % _BATCH or _BATCH
    lowest, size, rows = _rolled(dice[fresh:], depth)
    for stat, hurts in dice[:fresh]:
        least = check_result(stat, D8)
        spread = check_result(stat, 1) - least + 1
        lowest, size, blanks = lowest + least, size + spread - 1, D8 - spread - hurts
        rows = [
            _spread(row, spread) + (hit if hurts else 0) + row * blanks
            for row, hit in zip([*rows, 0][:depth], [0, *rows], strict=False)
        ]
    ones = int.from_bytes((1).to_bytes(8, "little") * size, "little")
    # Dividing a row spills the low bits of each cell into the one below.
    unspilled, likely = ones * (2 * _CERTAIN - 1), ones * (2 * _CERTAIN - _NEGLIGIBLE)
    rows = [row >> 3 * fresh & unspilled for row in rows]
    while len(rows) > 1 and not rows[-1] & likely:
        rows.pop()
    cells = sum(rows) & likely or 1
    first, end = (cells & -cells).bit_length() // _CELL, cells.bit_length() // _CELL + 1
    kept = (1 << end * _CELL) - 1
    return lowest + first, end - first, [(row & kept) >> first * _CELL for row in rows]


def _spread(row: int, scores: int) -> int:
    """The sum of the row moved up by 0, 1, 2 and so on."""
    if scores % 2:
        return row if scores == 1 else row + (_spread(row, scores - 1) << _CELL)
    half = _spread(row, scores // 2)
    return half + (half << scores // 2 * _CELL)
