"""How far the calendar and each of its series have got."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.games.stride import views
from ledger.games.stride.content import PRESEASON_TURNS, Tier
from ledger.games.stride.state import StrideState
from ledger.games.table.races import Race


class Meeting(Struct):
    """A date of the calendar. `race` is its number, if anyone ran."""

    fixture: views.RaceDate
    when: Literal["past", "next", "later"]
    race: int | None


class SeriesProgress(Struct):
    """`wins` has everyone who has won one of its races, by id, with the most first."""

    name: str
    races: int
    left: int
    tiers: tuple[Tier, ...]
    wins: dict[str, int]


def meetings(state: StrideState, races: Sequence[Race]) -> list[Meeting]:
    numbers = {_date(race.turn): race.number for race in races}
    gone = _dates_gone(state)
    return [
        Meeting(
            it,
            "past" if date < gone else "next" if date == gone and not state.ended else "later",
            numbers.get(date),
        )
        for date, it in enumerate(views.calendar(state))
    ]


def series(state: StrideState) -> list[SeriesProgress]:
    found = []
    for it in state.series:
        wins = [(player, state.series_wins(player, it)) for player in state.players]
        left = 0 if state.ended else sum(date >= _dates_gone(state) for date in it.dates)
        most_first = {player: n for player, n in sorted(wins, key=lambda it: -it[1]) if n}
        found.append(SeriesProgress(it.name, len(it.dates), left, it.tiers, most_first))
    return found


def _date(turn: int) -> int:
    return turn - PRESEASON_TURNS - 1


def _dates_gone(state: StrideState) -> int:
    return max(_date(state.turn) + state.resolved, 0)
