"""A story, or the character sheets, as one HTML file that needs no network and no script."""

from typing import NamedTuple

from ledger.analysis import records
from narrator.figures import Stage, Summary
from narrator.formats import charts, results, trends
from narrator.formats.rendering import render
from narrator.formats.sources import Sources
from narrator.formats.telling import Telling, ceremony_name
from narrator.presenter import TablePresenter


class Figure(NamedTuple):
    number: int
    summary: Summary
    plots: list[charts.Plot]
    stages: list[Stage]


def story(telling: Telling, cite: bool = False) -> str:
    presenter, view, then = telling.presenter, telling.view, telling.then
    figures = {number: _figure(presenter, number) for number in telling.races}
    tales = {number: telling.teller.race(number) for number in telling.races}
    has_ceremony = telling.kind in ("campaign", "ceremony") or (
        telling.kind == "session" and then.state.ended
    )
    trend = trends.standings(then, presenter.unit_name)
    return render(
        "story.html.jinja",
        presenter,
        subject=telling.subject,
        story=telling.story if telling.kind in ("session", "campaign") else None,
        chapters=telling.chapters,
        tales=tales,
        figures=figures,
        sources=Sources(presenter),
        cite=cite,
        awards=telling.teller.awards if has_ceremony else [],
        ceremony_name=ceremony_name(view),
        standings=then.standings(),
        standings_name=results.standings_name(then),
        trend=charts.plot(trend),
        state=then.state,
        sheets=[sheet_values(type(presenter)(then), it) for it in then.state.players],
        seal=telling.teller.footer.text,
    )


def sheet_values(presenter: TablePresenter, player: str) -> dict[str, object]:
    """All that the macro in `sheet.html.jinja` needs."""
    view = presenter.view
    return {
        "game": view.game.name,
        "player": view.state.players[player],
        "seat": results.seats(view)[player],
        "starts": records.starts(view, player),
        "rivals": records.head_to_head(view, player),
        **presenter.sheet_details(player),
    }


def sheets(presenter: TablePresenter, players: list[str]) -> str:
    view = presenter.view
    return render(
        "sheets.html.jinja",
        presenter,
        subject=f"Character sheets at turn {view.state.turn}",
        state=view.state,
        sheets=[sheet_values(presenter, it) for it in players],
        seal=f"Seal: {view.seal[:16]}",
    )


def _figure(presenter: TablePresenter, number: int) -> Figure:
    drawn = (presenter.gaps(number), trends.odds(presenter, presenter.view.race(number)))
    plots = [charts.plot(it) for it in drawn]
    return Figure(number, presenter.summary(number), plots, presenter.stages(number))
