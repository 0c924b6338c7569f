"""Each player's dice against what fair ones would give."""

from collections import Counter
from math import exp, lgamma, log
from typing import Literal, NamedTuple

from ledger.games.common.rules import check_result
from ledger.history import projections
from ledger.history.view import GameView
from ledger.model.events import TotalClaimed
from ledger.model.standings import RollRow

# The chance of calling any die at a table odd, when all of them are fair.
FALSE_ALARM = 0.01
# Below this many rolls for each face, the chi-squared test is not to be trusted.
ROLLS_PER_FACE = 10


class Histogram(NamedTuple):
    """`chance` is how often a fair die looks at least this lopsided."""

    sides: int
    counts: list[int]
    chance: float
    verdict: Literal["too few", "ordinary", "unusual"]


class Luck(NamedTuple):
    player: str
    dice: list[Histogram]
    points: int
    expected_points: float
    wins: int
    expected_wins: float
    standing: int
    standing_without_luck: float
    totals_left_out: int


def luck(view: GameView) -> list[Luck]:
    """Best first, once luck is taken out. Rerolled faces count, or choice would pass for luck."""
    rolls = projections.rolls(view.game, view.steps)
    rolls = [roll for roll in rolls if roll.player_id in view.state.players]
    tests = len({(roll.player_id, roll.sides) for roll in rolls})
    claims = Counter(
        it.player for step in view.steps for it in step.events if isinstance(it, TotalClaimed)
    )
    races = [(race, view.game.chances.prospect(race)) for race in view.races if race.finished]
    found = []
    for row in view.standings():
        own = [roll for roll in rolls if roll.player_id == row.player]
        checks = [(roll.against, roll) for roll in own if roll.against is not None]
        surplus = [
            ((row.player in race.winners) - prospect.win.get(row.player, 0.0), prospect.pay)
            for race, prospect in races
        ]
        dice = sorted({roll.sides for roll in own}, reverse=True)
        found.append(
            Luck(
                row.player,
                [_histogram(sides, own, tests) for sides in dice],
                sum(check_result(stat, it.face) for stat, it in checks),
                sum(_expected_result(stat, it.sides) for stat, it in checks),
                row.wins,
                row.wins - sum(extra for extra, _ in surplus),
                row.points,
                row.points - sum(extra * pay for extra, pay in surplus),
                claims[row.player],
            )
        )
    return sorted(found, key=lambda it: -it.standing_without_luck)


def _expected_result(stat: int, sides: int) -> float:
    return sum(check_result(stat, face) for face in range(1, sides + 1)) / sides


def _histogram(sides: int, rolls: list[RollRow], tests: int) -> Histogram:
    faces = Counter(roll.face for roll in rolls if roll.sides == sides)
    counts, fair = [faces[face] for face in range(1, sides + 1)], faces.total() / sides
    chance = chi_squared_tail(sum((count - fair) ** 2 / fair for count in counts), sides - 1)
    if fair < ROLLS_PER_FACE:
        return Histogram(sides, counts, chance, "too few")
    return Histogram(
        sides, counts, chance, "unusual" if chance * tests < FALSE_ALARM else "ordinary"
    )


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """By the series for the lower incomplete gamma function."""
    shape, x = freedom / 2, statistic / 2
    if not x:
        return 1.0
    terms = range(int(2 * x) + 60)
    return max(1 - sum(exp((shape + n) * log(x) - x - lgamma(shape + n + 1)) for n in terms), 0.0)
