"""One car on its own: the chance of each (score, Durability) at the finish."""

from functools import lru_cache
from struct import unpack
from typing import NamedTuple

from ledger.games.street.rules.racing import D8
from ledger.games.table.rules import check_result

# A row of the table is one big integer, with a 64-bit cell for each score, so that a die
# moves a whole row in a few shifts. Certainty is 2**60, which leaves room to add eight faces.
_CELL = 64
_CERTAIN = 1 << 60


class Runner(NamedTuple):
    """`dice` are those still to roll: each one's stat, and whether its 8 does damage."""

    total: int
    durability: int
    skill: int
    dice: tuple[tuple[int, bool], ...]


class Finishes(NamedTuple):
    """`table[durability][n]` is the chance of finishing with it, on a total of `lowest` + n."""

    lowest: int
    table: dict[int, list[float]]
    wreck: float


def finishes(car: Runner) -> Finishes:
    found = _finishes(car.durability, tuple(sorted(car.dice)))
    return found._replace(lowest=found.lowest + car.total)


@lru_cache(maxsize=1024)
def _finishes(durability: int, dice: tuple[tuple[int, bool], ...]) -> Finishes:
    cells = 1 + sum(check_result(stat, 1) - check_result(stat, D8) for stat, _ in dice)
    # Dividing a row by eight spills three bits of each cell into the one below.
    unspilled = int.from_bytes(((1 << _CELL - 3) - 1).to_bytes(8, "little") * cells, "little")
    rows = [_CERTAIN]  # by damage taken
    for stat, hurts in dice:
        least = check_result(stat, D8)
        gains = [check_result(stat, face) - least for face in range(1, D8 + (not hurts))]
        steps = [(gain * _CELL, gains.count(gain)) for gain in set(gains)]
        rows = [
            (sum((row * ways if ways > 1 else row) << shift for shift, ways in steps) + hit * hurts)
            >> 3
            & unspilled
            for row, hit in zip([*rows, 0], [0, *rows], strict=True)
        ][:durability]
        while len(rows) > 1 and not rows[-1]:
            rows.pop()
    table = {
        durability - damage: [
            cell / _CERTAIN for cell in unpack(f"<{cells}Q", row.to_bytes(8 * cells, "little"))
        ]
        for damage, row in enumerate(rows)
    }
    can_wreck = sum(hurts for _, hurts in dice) >= durability
    wreck = max(1 - sum(map(sum, table.values())), 0.0) if can_wreck else 0.0
    return Finishes(sum(check_result(stat, D8) for stat, _ in dice), table, wreck)
