"""A Stride race as a finishing order and a chart of scores."""

from itertools import accumulate

from ledger.games.stride.content import DATES, STATS
from ledger.games.stride.events import Run
from ledger.games.stride.timeline import StrideRace
from narrator.figures import Axis, Chart, Finisher, Series, Summary

UNIT = "VP"


def summary(race: StrideRace) -> Summary:
    pay, fixture = race.outcome(), race.fixture
    finishers = []
    for run in sorted(race.run.runs, key=lambda it: -it.score):
        racer, won = race.state.players[run.player], run.player in race.winners
        note = " · ".join(filter(None, (racer.house, f"+{pay[racer.id]} {UNIT}" if won else "")))
        finishers.append(Finisher(racer.id, racer.name, run.score, won, note))
    sort = f"{fixture.grade} {fixture.distance}"
    setting = f"{DATES[fixture.date]} · {fixture.name} · {sort} · {race.run.needed} needed"
    return Summary(setting, finishers)


def gaps(race: StrideRace) -> Chart:
    lines = [
        Series(run.player, race.state.name(run.player), _scores(run, race.run.weights))
        for run in race.run.runs
    ]
    stats = (
        stat.title() + f" x{weight}" * (weight != 1)
        for stat, weight in zip(STATS, race.run.weights, strict=True)
    )
    axis, needed = Axis("After each die", ["gate", *stats]), race.run.needed
    return Chart("Score, in points", axis, lines, (needed, f"{needed} needed"))


def progress(race: StrideRace) -> None:
    return None


def moment_axis(race: StrideRace) -> Axis:
    runners = [player for player in race.fortnight.lines if player in race.totals]
    key = ", ".join(f"({n}) {race.state.name(it)}" for n, it in enumerate(runners, 1))
    return Axis(f"After each run: {key}", ["gate", *(f"({n + 1})" for n in range(len(runners)))])


def _scores(run: Run, weights: tuple[int, ...]) -> list[int | None]:
    if not run.results:
        return [*[None] * len(STATS), run.score]
    return [0, *accumulate(it * weight for it, weight in zip(run.results, weights, strict=True))]
