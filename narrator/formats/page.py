"""A story, or the character sheets, as one HTML file that needs no network and no script."""

import re
from datetime import date
from typing import NamedTuple

from ledger.analysis import records
from narrator.document import BOLD, Paragraph
from narrator.figures import Stage, Summary
from narrator.formats import charts, results, trends
from narrator.formats.rendering import render
from narrator.formats.sources import Sources
from narrator.formats.telling import Telling, ceremony_name
from narrator.presenter import Presenter
from narrator.reports import careers
from narrator.story.teller import Story

_RESPECT = re.compile(rf"(?<=[\d{BOLD}] )\[R\]")


class Figure(NamedTuple):
    number: int
    summary: Summary
    plots: list[charts.Plot]
    stages: list[Stage]


def story(telling: Telling, cite: bool = False) -> str:
    presenter, view, then = telling.presenter, telling.view, telling.then
    figures = {number: _figure(presenter, number) for number in telling.races}
    tales = {number: _glossed(telling.teller.race(number)) for number in telling.races}
    at_the_time = type(presenter)(then)
    has_ceremony = telling.kind in ("campaign", "ceremony") or (
        telling.kind == "session" and then.state.ended
    )
    trend = trends.standings(then, results.in_full(presenter.terms.unit))
    return render(
        "story.html.jinja",
        presenter,
        subject=telling.subject,
        kind=telling.kind,
        news=_news(telling),
        latest=telling.teller.find_session(None),
        date=_date(telling),
        at_hand=at_the_time.views.race_at_hand(then.state) if not then.state.ended else None,
        season=at_the_time.views.season_details(then),
        arc=_glossed(telling.story),
        chapters=[it._replace(story=_glossed(it.story)) for it in telling.chapters],
        tales=tales,
        figures=figures,
        sources=Sources(presenter),
        cite=cite,
        awards=[_glossed(it) for it in telling.teller.awards] if has_ceremony else [],
        ceremony_name=ceremony_name(view),
        standings=then.standings(),
        outlook=at_the_time.views.outlook(then.state),
        standings_name=results.standings_name(then),
        trend=charts.plot(trend),
        state=then.state,
        sheets=[sheet_values(at_the_time, it) for it in then.state.players],
        seal=telling.teller.footer.text,
    )


def sheet_values(presenter: Presenter, player: str, with_races: bool = True) -> dict[str, object]:
    """All that the macro in `sheet.html.jinja` needs."""
    view = presenter.view
    return {
        "game": view.game.name,
        "player": view.state.players[player],
        "seat": results.seats(view)[player],
        "starts": records.starts(view, player) if with_races else (),
        "rivals": records.head_to_head(view, player) if with_races else (),
        "career": careers.rows(view, player, with_races),
        **presenter.views.sheet_details(view.state, player),
    }


def sheets(presenter: Presenter, players: list[str]) -> str:
    view = presenter.view
    return render(
        "sheets.html.jinja",
        presenter,
        subject=f"Character sheets at turn {view.state.turn}",
        state=view.state,
        sheets=[sheet_values(presenter, it) for it in players],
        seal=f"Seal: {view.seal[:16]}",
    )


def _figure(presenter: Presenter, number: int) -> Figure:
    race = presenter.view.race(number)
    drawn = (presenter.charts.gaps(race), trends.odds(presenter, race))
    plots = [charts.plot(it) for it in drawn]
    return Figure(
        number,
        presenter.charts.summary(race),
        plots,
        presenter.audits.stages(presenter.state, race),
    )


def _news(telling: Telling) -> Story | None:
    """A session's whole story or, as a campaign has chapters for that, its latest in brief."""
    if telling.kind == "campaign":
        latest = telling.teller.session()
        return _glossed(latest._replace(paragraphs=latest.brief))
    return _glossed(telling.story) if telling.kind == "session" else None


def _date(telling: Telling) -> str:
    """Of the news: the one that its session was given, or else the day of its last line."""
    evening = telling.teller.find_session(telling.number if telling.kind == "session" else None)
    day = evening.after.session_date or (evening.steps[-1].time[:10] if evening.steps else "")
    return f"{date.fromisoformat(day):%d %B %Y}".lstrip("0") if day else ""


def _glossed(told: Story) -> Story:
    """With its first amount of [R] spelled out. The table's own narration stays as typed."""
    paragraphs = list(told.paragraphs)
    for place, part in enumerate(paragraphs):
        if isinstance(part, Paragraph) and part.style != "quote":
            for index, it in enumerate(sentences := list(part.sentences)):
                if _RESPECT.search(it.text):
                    text = _RESPECT.sub(results.in_full("[R]"), it.text, count=1)
                    sentences[index] = it._replace(text=text)
                    paragraphs[place] = part._replace(sentences=sentences)
                    return told._replace(paragraphs=paragraphs)
    return told
