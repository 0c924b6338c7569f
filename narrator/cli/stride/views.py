"""Stride's sheets, standings, status and calendar."""

from collections.abc import Iterator
from typing import Any

from ledger.games.stride import cards
from ledger.games.stride.content import DATES, GRADES, STATS
from ledger.games.stride.owed import must_rest
from ledger.games.stride.state import StrideState
from ledger.view import View
from ledger.words import listed
from narrator.cli.stride.answers import card_words, fixture_words
from narrator.document import Block, Bullets, Grid, Heading

POINTS = "vp"
LABELS = {"vp": "VP", "exhaustion": "Exhaustion"} | {stat: stat.title() for stat in STATS}


def sheet(state: StrideState, player: str, data: dict[str, Any]) -> Iterator[Block]:
    racer = state.players[player]
    about = ", ".join(filter(None, (racer.pronouns, racer.house, racer.look, "away" * racer.away)))
    yield Heading(f"{racer.name} ({about})")
    bonds = [
        state.name(it) + (f" (seen as {racer.regards[it]})" if it in racer.regards else "")
        for it in state.partners(player)
    ]
    lists = {
        "Titles": data["titles"],
        "Bonds": bonds,
        "Won": [state.calendar[it].name for it in racer.won],
    }
    lines = [", ".join(f"{stat.title()} {data[stat]}" for stat in STATS)]
    lines.append(f"{racer.vp} VP, Exhaustion {racer.exhaustion}{', injured' * racer.injured}")
    yield Bullets(
        lines + [f"{label}: {', '.join(names)}" for label, names in lists.items() if names]
    )


def standings(view: View) -> Grid:
    ended = view.state.ended
    rows = [
        [it.place, it.name, it.points, it.wins, ", ".join(it.titles if ended else it.on_course)]
        for it in view.standings()
    ]
    return Grid(["#", "Racer", "VP", "Wins", "Titles" if ended else "On course for"], rows)


def standing_details(state: StrideState, player: str) -> dict[str, object]:
    return {"series": {it.name: state.series_wins(player, it) for it in state.series}}


def moment(state: StrideState) -> str:
    return f"turn {state.turn}, {state.date}" if state.turn else "before the pre-season"


def status(view: View) -> Iterator[Block]:
    state: StrideState = view.state
    lines = [fixture_words(state, state.fixture)] if state.fixture else []
    lines += [card_words(state.card)] if state.card else []
    for fixture in state.calendar:
        if fixture.qualifiers and (not state.fixture or fixture.date >= state.fixture.date):
            through = listed(
                it.name for it in state.players.values() if state.may_enter(it.id, fixture)
            )
            lines.append(f"Qualified for the {fixture.name}: {through or 'nobody yet'}.")
    yield from [Bullets(lines)] if lines else []
    rows = [
        [
            it.name + " (injured)" * it.injured + " (away)" * it.away,
            *it.stats.values(),
            it.exhaustion,
            it.vp,
        ]
        + [f"{state.series_wins(it.id, series)}/{len(series.dates)}" for series in state.series]
        for it in state.players.values()
    ]
    columns = ["Racer", "Spd", "Sta", "Pwr", "Tac", "Exh", "VP", *(it.name for it in state.series)]
    yield from [Grid(columns, rows)] if rows else []


def status_details(view: View) -> dict[str, object]:
    state: StrideState = view.state
    card = state.event
    return {
        "turns": state.planned_turns,
        "date": state.date if state.turn else None,
        "race": calendar_data(view)[state.fixture.date] if state.fixture else None,
        "card": {
            "card": cards.label(state.card),
            "title": card.title,
            "about": card.about,
            "closes": card.closes,
        }
        if state.card
        else None,
        "must_rest": [state.name(player) for player in must_rest(state)],
        "series": {
            it.name: standing_details(state, it.id)["series"] for it in state.players.values()
        },
    }


def calendar_data(view: View) -> list[dict[str, Any]]:
    state: StrideState = view.state
    return [
        {
            "date": DATES[it.date],
            "name": it.name,
            "type": it.distance,
            "grade": it.grade,
            **GRADES[it.grade]._asdict(),
        }
        | {"series": [series.name for series in state.series if it.date in series.dates]}
        | {"qualifies_for": [other.name for other in state.calendar if it.date in other.qualifiers]}
        | {"winners": [racer.name for racer in state.players.values() if it.date in racer.won]}
        for it in state.calendar
    ]


def calendar(view: View) -> Iterator[Block]:
    state: StrideState = view.state
    run = {race.turn for race in view.races}
    first = state.planned_turns - len(state.calendar) + 1
    rows = []
    for turn, it in enumerate(calendar_data(view), first):
        past = turn < state.turn or (turn == state.turn and state.resolved)
        result = ", ".join(it["winners"]) or (
            "no winner" if turn in run else "-" if past else "< now" * (turn == state.turn)
        )
        marks = ", ".join(it["series"] + ["qualifier"] * bool(it["qualifies_for"]))
        half, month = it["date"].split()
        rows.append(
            [
                f"{half} {month[:3]}",
                it["name"] + (marks and f" ({marks})"),
                it["type"],
                it["grade"],
                it["vp"],
                result,
            ]
        )
    yield Heading(f"Calendar: {state.setting.name if state.setting else 'no setting yet'}")
    yield Grid(["Date", "Race", "Type", "Grade", "VP", "Winner"], rows)
