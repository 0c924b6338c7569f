"""Quick limits on a chance to win, which rule out the dice that cannot have mattered most."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul

from ledger.games.street.odds.cars import Runner, finishes

# Cars can all wreck at once only on their last point each, and then one alone surviving is at
# least fourteen times as likely.
_ALL_WRECK = 1 / 15


def against(rivals: Iterable[Runner], positions: Sequence[Runner]) -> list[tuple[float, float]]:
    """From each of one car's positions, its chance if it lost every tie, and if it won them all."""
    ends = [finishes(it) if it.durability > 0 else None for it in positions]
    others = list(map(finishes, rivals))
    scores = sorted({score for end in (*ends, *others) if end for score in end.likely(1e-12)})
    # The chance that no rival is above each score and that none, one, or more are level on it.
    none, one, more = [1.0] * len(scores), [0.0] * len(scores), [0.0] * len(scores)
    for rival in others:
        at, behind = rival.at(scores), rival.behind(scores)
        more = [m * (a + b) + o * a for m, o, a, b in zip(more, one, at, behind, strict=True)]
        one = [o * b + n * a for o, n, a, b in zip(one, none, at, behind, strict=True)]
        none = list(map(mul, none, behind))
    tied_above = list(accumulate(more[:0:-1], initial=0.0))[::-1]
    at_best = [
        n + o + m + tied * _ALL_WRECK
        for n, o, m, tied in zip(none, one, more, tied_above, strict=False)
    ]
    rows = (end.at(scores) if end else [] for end in ends)
    return [(sum(map(mul, row, none)), sum(map(mul, row, at_best))) for row in rows]
