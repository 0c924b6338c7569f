"""Two cars alone, which is quick enough to ask about hundreds of pairs."""

from operator import mul

from ledger.games.street.odds import STEPS
from ledger.games.street.odds.cars import Runner, Vector, chances, finishes
from ledger.games.street.odds.tiebreaks import UNBREAKABLE, Tiebreaks

# More Durability than this changes a tiebreak by less than any figure shows.
_STURDY = 12


class Duels:
    """`hurts` is whether an 8 does damage in a tiebreak."""

    def __init__(self, hurts: bool) -> None:
        self._hurts, self._tiebreaks = hurts, Tiebreaks()
        self._split: dict[Runner, dict[int, Vector]] = {}

    def win(self, car: Runner, rival: Runner) -> float:
        own, other = finishes(car.durability, car.dice), finishes(rival.durability, rival.dice)
        lead = car.total + own.lowest - rival.total - other.lowest
        top = len(other.at)
        win = sum(
            chance * other.behind[min(max(score, 0), top)]
            for score, chance in enumerate(own.at, lead)
        )
        self._tiebreaks.limit = self._tiebreaks.spent + STEPS
        for left, mine in self._by_durability(car).items():
            for rivals_left, theirs in self._by_durability(rival).items():
                level = sum(map(mul, mine[max(-lead, 0) :], theirs[max(lead, 0) :]))
                shares = self._tiebreaks.chances((car.skill, rival.skill), (left, rivals_left))
                win += level * shares[0]
        return win

    def _by_durability(self, car: Runner) -> dict[int, Vector]:
        if car not in self._split:
            end, rows = finishes(car.durability, car.dice), dict[int, int]()
            for damage, row in enumerate(end.rows):
                left = car.durability - damage
                left = left if self._hurts and left < _STURDY else UNBREAKABLE
                rows[left] = rows.get(left, 0) + row
            self._split[car] = {left: chances(row, len(end.at)) for left, row in rows.items()}
        return self._split[car]
