"""A Stride setting's races and series, as data and as a document."""

from collections.abc import Iterator
from typing import Any

from ledger.games.stride.content import DATES, DOUBLED, GRADES
from ledger.games.stride.state import StrideState
from ledger.words import counted, listed
from narrator.document import Block, Grid, Heading, section


def data(state: StrideState) -> dict[str, list[dict[str, Any]]]:
    races = [
        {
            "date": DATES[it.date],
            "name": it.name,
            "type": it.distance,
            "doubled": DOUBLED[it.distance],
            "grade": it.grade,
            **GRADES[it.grade]._asdict(),
            "qualifiers": [state.calendar[date].name for date in it.qualifiers],
        }
        for it in state.calendar
    ]
    series = [
        {
            "name": it.name,
            "races": [state.calendar[date].name for date in it.dates],
            "bonus": [{"wins": tier.wins, "vp": tier.vp} for tier in it.tiers],
        }
        for it in state.series
    ]
    return {"races": races, "series": series}


def blocks(state: StrideState) -> Iterator[Block]:
    pack = data(state)
    rows = [[it[key] for key in ("date", "name", "type", "grade", "vp")] for it in pack["races"]]
    yield Heading("Calendar", 3)
    yield Grid(["Date", "Race", "Type", "Grade", "VP"], rows)
    yield from section(
        "Qualifying",
        (
            f"{it['name']}: for winners of {listed(it['qualifiers'], 'or')}."
            for it in pack["races"]
            if it["qualifiers"]
        ),
    )
    yield from section("Series", map(_series_words, pack["series"]))


def _series_words(series: dict[str, Any]) -> str:
    bonus = ", ".join(f"{it['vp']} VP for {counted(it['wins'], 'win')}" for it in series["bonus"])
    return f"{series['name']} ({bonus}): {listed(series['races'])}."
