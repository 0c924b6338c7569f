"""A Stride race, die by die."""

from collections.abc import Iterator

from ledger.games.stride.content import DATES, STATS
from ledger.games.stride.timeline import StrideRace
from ledger.games.table.events import DieRolled
from ledger.view import View
from ledger.words import listed
from narrator.cli.audits import clock, roller
from narrator.cli.stride.answers import card_words, fixture_words
from narrator.document import Block, Bullets, Grid, Heading, bold, paragraph, section

PAY = "VP"


def report(view: View, race: StrideRace) -> Iterator[Block]:
    state, run = view.state, race.run
    totals = ", ".join(f"{state.name(player)} {total}" for player, total in race.totals.items())
    verdict = f"{listed(map(state.name, race.winners)) or 'Nobody'} won."
    yield paragraph(f"{bold(verdict)} Totals: {totals}.")
    card = [card_words(race.state.card)] if race.state.card else []
    yield Bullets([f"{DATES[run.date]}, {fixture_words(race.state, race.fixture)}", *card])
    for it in run.runs:
        step = race.fortnight.lines[it.player]
        yield Heading(f"{state.name(it.player)} (entry {step.number}, {clock(step.time)})", 3)
        dice = [event for event in step.events if isinstance(event, DieRolled)]
        starts = state.players[it.player].spread
        rows = [
            [
                f"{stat.title()} {value}",
                f"{start} {value - start:+}",
                die.face,
                result,
                f"x{weight}",
                result * weight,
                roller(die),
            ]
            for stat, value, start, die, result, weight in zip(
                STATS, it.stats, starts, dice, it.results, run.weights, strict=False
            )
        ]
        yield from (
            [
                Grid(
                    ["Against", "Start, gains", "Die", "Result", "Counts", "Points", "Rolled by"],
                    rows,
                )
            ]
            if rows
            else []
        )
        behind = max(race.totals.values()) - it.score
        yield paragraph(
            f"Score {it.score}"
            + f", {behind} behind" * bool(behind)
            + f"; a win needs {run.needed}."
        )
    yield from section(
        "The reward",
        (
            f"{state.name(winner)} is paid {paid} VP = "
            + " + ".join(
                f"{it.change} for the {it.series or it.why}"
                for it in race.pay
                if it.player == winner
            )
            + "."
            for winner, paid in race.outcome().items()
        ),
    )
