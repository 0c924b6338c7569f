"""A Stride setting's races and series, as data and as a document."""

from collections.abc import Iterator

from ledger import LedgerError
from ledger.games.stride.content import DATES, DOUBLED, GRADES, Series
from ledger.games.stride.state import StrideState
from ledger.model.words import counted, listed
from narrator.document import Block, Grid, Heading, Report, section


def data(state: StrideState) -> dict[str, object]:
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
    def named(dates: tuple[int, ...], joint: str = "and") -> str:
        return listed((state.calendar[date].name for date in dates), joint)

    races = state.calendar
    rows = [[DATES[it.date], it.name, it.distance, it.grade, GRADES[it.grade].vp] for it in races]
    yield Heading("Calendar", 3)
    yield Grid(["Date", "Race", "Type", "Grade", "VP"], rows)
    yield from section(
        "Qualifying",
        (
            f"{it.name}: for winners of {named(it.qualifiers, 'or')}."
            for it in races
            if it.qualifiers
        ),
    )
    yield from section(
        "Series", (f"{it.name} ({_bonus(it)}): {named(it.dates)}." for it in state.series)
    )


def _bonus(series: Series) -> str:
    return ", ".join(f"{it.vp} VP for {counted(it.wins, 'win')}" for it in series.tiers)


def shop(state: StrideState) -> Report:
    raise LedgerError("This game has no shop.")
