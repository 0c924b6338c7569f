"""A story, or the character sheets, as one HTML file that needs no network and no script."""

from typing import NamedTuple

from narrator.figures import Summary
from narrator.formats import charts, results, trends
from narrator.formats.rendering import render
from narrator.formats.sources import Sources
from narrator.formats.telling import Telling, ceremony_name
from narrator.presenter import TablePresenter

_WIDE = 680


class Figure(NamedTuple):
    summary: Summary
    plots: list[charts.Plot]


def story(telling: Telling, cite: bool = False) -> str:
    presenter, view, then = telling.presenter, telling.view, telling.then
    figures = {number: _figure(presenter, number) for number in telling.races}
    tales = {number: telling.teller.race(number) for number in telling.races}
    has_ceremony = telling.kind in ("campaign", "ceremony") or (
        telling.kind == "session" and then.state.ended
    )
    trend = trends.standings(then, presenter.unit)
    return render(
        "story.html.jinja",
        presenter,
        subject=telling.subject,
        story=telling.story if telling.kind in ("session", "campaign") else None,
        chapters=telling.chapters,
        tales=tales,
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


def sheets(presenter: TablePresenter, players: list[str]) -> str:
    view = presenter.view
    everyone = dict(zip(view.state.players, view.sheets(), strict=True))
    return render(
        "sheets.html.jinja",
        presenter,
        subject=f"Character sheets at turn {view.state.turn}",
        state=view.state,
        sheets={player: everyone[player] for player in players},
        seal=f"Seal: {view.seal[:16]}",
    )


def _figure(presenter: TablePresenter, number: int) -> Figure:
    drawn = (presenter.gaps(number), trends.odds(presenter, presenter.view.race(number)))
    return Figure(presenter.summary(number), [charts.plot(it) for it in drawn])
