"""Scoring a race, and what winning it pays."""

from collections.abc import Sequence

from ledger.games.common.rules import best, check_result
from ledger.games.stride import events as e
from ledger.games.stride.content import GRADES, Fixture, Series
from ledger.games.stride.events import Move
from ledger.games.stride.rulebook import StrideDraft
from ledger.games.stride.state import Racer, StrideState

D8 = 8


def score_counts(stats: Sequence[int], multipliers: Sequence[int]) -> dict[int, int]:
    """How many of the ways to roll the dice give each score."""
    counts = {0: 1}
    for stat, weight in zip(stats, multipliers, strict=True):
        rolled: dict[int, int] = {}
        for face in range(1, D8 + 1):
            for score, ways in counts.items():
                total = score + weight * check_result(stat, face)
                rolled[total] = rolled.get(total, 0) + ways
        counts = rolled
    return counts


def run_race(draft: StrideDraft, fixture: Fixture, entrants: list[Racer]) -> None:
    state = draft.state
    multipliers, least = state.weights(fixture), state.needed(fixture)
    runs = tuple(score_run(racer, state.plans[racer.id], multipliers) for racer in entrants)
    winners = best({run.player: run.score for run in runs if run.score >= least})
    draft.emit(e.RaceRun(fixture.date, runs, multipliers, least, tuple(winners)))
    for winner in winners:
        draft.emit(e.VpChanged(winner, GRADES[fixture.grade].vp, "race"))
        if state.event.extra_vp:
            draft.emit(e.VpChanged(winner, state.event.extra_vp, "holiday"))
        for series in state.series:
            bonus = series_bonus(state, series, state.series_wins(winner, series))
            if fixture.date in series.dates and bonus:
                draft.emit(e.VpChanged(winner, bonus, "series", series.name))


def score_run(racer: Racer, plan: Move, multipliers: Sequence[int]) -> e.Run:
    stats = tuple(racer.stats.values())
    if plan.total is not None:
        return e.Run(racer.id, plan.total, stats)
    results = tuple(
        check_result(stat, face.value) for stat, face in zip(stats, plan.dice, strict=True)
    )
    score = sum(result * weight for result, weight in zip(results, multipliers, strict=True))
    return e.Run(racer.id, score, stats, results)


def series_bonus(state: StrideState, series: Series, wins: int) -> int:
    """What is paid with the win that makes it this many."""
    earned = next((tier.vp for tier in series.tiers if tier.wins == wins), 0)
    paid = max((tier.vp for tier in series.tiers if tier.wins < wins), default=0)
    return max(earned - paid, 0) if state.rule("series-bonus") == "tiers" else earned
