"""A story, or the character sheets, as one HTML file that needs no network and no script."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ledger.view import View
from narrator import games
from narrator.formats import charts, results, trends
from narrator.formats.rendering import render
from narrator.formats.sources import Sources
from narrator.formats.telling import Telling, ceremony_name

_WIDE = 680


class Figure(NamedTuple):
    summary: results.Summary
    plots: list[charts.Plot]


def story(
    telling: Telling, cite: bool = False, progress: Callable[[int, int], None] | None = None
) -> str:
    view, then, numbers = telling.view, telling.then, list(telling.races)
    figures = {}
    for done, number in enumerate(numbers, 1):
        figures[number] = _figure(view, number)
        if progress:
            progress(done, len(numbers))
    has_ceremony = telling.kind in ("campaign", "ceremony") or (
        telling.kind == "session" and then.state.ended
    )
    trend = trends.standings(then)
    return render(
        "story.html.jinja",
        view,
        telling.teller.chronicle.look,
        subject=telling.subject,
        parts=telling.parts,
        in_chapters=telling.kind == "campaign",
        figures=figures,
        sources=Sources(view),
        cite=cite,
        awards=telling.teller.awards if has_ceremony else [],
        ceremony_name=ceremony_name(view),
        standings=then.standings(),
        standings_name=results.standings_name(then),
        trend={"narrow": charts.plot(trend), "wide": charts.plot(trend, _WIDE)},
        state=then.state,
        sheets=dict(zip(then.state.players, then.sheets(), strict=True)),
        seal=telling.teller.footer.text,
    )


def sheets(view: View, chosen: Mapping[str, Mapping[str, Any]]) -> str:
    return render(
        "sheets.html.jinja",
        view,
        games.part("story", view.game, "chronicle").Chronicle(view).look,
        subject=f"Character sheets at turn {view.state.turn}",
        state=view.state,
        sheets=chosen,
        seal=f"Seal: {view.seal[:16]}",
    )


def _figure(view: View, number: int) -> Figure:
    race, drawing = view.race(number), results.drawing(view)
    drawn = (drawing.gaps(race), trends.odds(view, race))
    return Figure(drawing.summary(race), [charts.plot(it) for it in drawn])
