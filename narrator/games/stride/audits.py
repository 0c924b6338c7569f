"""A Stride race, die by die."""

from collections.abc import Iterator

from ledger.games.stride.content import DATES, DOUBLED, STATS
from ledger.games.stride.events import Run
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import StrideRace
from ledger.history.view import View
from ledger.model.events import DieRolled
from ledger.model.words import listed
from narrator.document import Block, Bullets, section
from narrator.figures import Row, Stage
from narrator.games.stride.answers import card_words, fixture_words
from narrator.reports.audits import roller


def report(view: View[StrideState], race: StrideRace, full: bool) -> Iterator[Block]:
    card = [card_words(race.state.card)] if race.state.card else []
    yield Bullets([f"{DATES[race.run.date]}, {fixture_words(race.state, race.fixture)}", *card])
    yield from section("The reward", _rewards(view.state, race))


def stages(state: StrideState, race: StrideRace) -> list[Stage]:
    return [_run(state, race, run) for run in race.run.runs]


def _run(state: StrideState, race: StrideRace, run: Run) -> Stage:
    step = race.fortnight.lines[run.player]
    dice = [event for event in step.events if isinstance(event, DieRolled)]
    starts = state.players[run.player].spread
    rows = []
    for stat, value, start, die, result, weight in zip(
        STATS, run.stats, starts, dice, run.results, race.run.weights, strict=False
    ):
        against, growth = f"{stat.title()} {value}", f"{start} {value - start:+}"
        cells = [against, growth, die.face, result, f"x{weight}", result * weight, roller(die)]
        rows.append(Row(die, cells))
    columns = ["Against", "Start, gains", "Die", "Result", "Counts", "Points", "Rolled by"]
    gap = max(race.totals.values()) - run.score
    behind = f", {gap} behind" if gap else ""
    doubled = listed(it.title() for it in DOUBLED[race.fixture.distance])
    outcome = f"Score {run.score}{behind}, with {doubled} doubled; a win needs {race.run.needed}."
    return Stage(state.name(run.player), [step.number], step.time, columns, rows, outcome)


def _rewards(state: StrideState, race: StrideRace) -> Iterator[str]:
    for winner, paid in race.outcome().items():
        parts = " + ".join(f"{points} for {what}" for what, points in race.pay_parts(winner))
        yield f"{state.name(winner)} is paid {paid} VP = {parts}."
