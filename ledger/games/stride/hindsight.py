"""A finished race looked at again: what else might have been."""

from ledger.games.common.rules import best
from ledger.games.stride.content import GRADES, STATS, Stat
from ledger.games.stride.events import Run
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import StrideRace


def points_by_stat(race: StrideRace, run: Run) -> dict[Stat, int]:
    """Empty for a total that was typed without its dice."""
    rolled = zip(STATS, run.results, race.run.weights, strict=False)
    return {stat: result * weight for stat, result, weight in rolled}


def score_without(race: StrideRace, run: Run, stat: Stat, gain: int) -> int:
    """The same dice, had the stat been this much lower."""
    place = STATS.index(stat)
    return run.score - race.run.weights[place] * min(gain, run.results[place])


def champions_if_won(last: StrideState, race: StrideRace, player: str) -> list[str] | None:
    """None if the race counts towards a series or a final, as other results would change too."""
    linked = [*(it.dates for it in last.series), *(it.qualifiers for it in last.calendar)]
    if any(race.fixture.date in it for it in linked):
        return None
    points = {it.id: it.vp - race.outcome().get(it.id, 0) for it in last.players.values()}
    points[player] += GRADES[race.fixture.grade].vp + race.state.event.extra_vp
    return best(points)
