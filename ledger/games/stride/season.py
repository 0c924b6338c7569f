"""How far the calendar, its series, its finals and the houses have got."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.games.stride import reach, views
from ledger.games.stride.content import PRESEASON_TURNS, Tier
from ledger.games.stride.state import StrideState
from ledger.language.text import fold
from ledger.model.races import Race


class Meeting(Struct):
    """A date of the calendar. `race` is its number, if anyone ran."""

    fixture: views.RaceDate
    when: Literal["past", "next", "later"]
    race: int | None


class SeriesProgress(Struct):
    """`wins` has everyone who has won one of its races, by id, with the most first.

    `open_to` has those who can still earn a bonus in it.
    """

    name: str
    races: int
    left: int
    tiers: tuple[Tier, ...]
    wins: dict[str, int]
    open_to: list[str]


class Final(Struct):
    """A race still to come that takes a qualifier. The `hopeful` can yet win one."""

    name: str
    qualified: list[str]
    hopeful: list[str]


class House(Struct):
    name: str
    vp: int
    wins: int
    racers: list[str]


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
        open_to = [player for player in state.players if reach.bonus_left(state, player, it)]
        found.append(SeriesProgress(it.name, len(it.dates), left, it.tiers, most_first, open_to))
    return found


def finals(state: StrideState) -> list[Final]:
    found = []
    for race in state.calendar[_dates_gone(state) :]:
        if race.qualifiers:
            through = [it for it in state.players if state.may_enter(it, race)]
            hopeful = [it for it in state.players if race in reach.open_races(state, it)]
            found.append(Final(race.name, through, [it for it in hopeful if it not in through]))
    return found


def houses(state: StrideState) -> list[House]:
    """Most VP first. There is no table until two racers share a house."""
    found: dict[str, House] = {}
    for racer in state.players.values():
        if racer.house:
            house = found.setdefault(fold(racer.house), House(racer.house, 0, 0, []))
            house.vp += racer.vp
            house.wins += len(racer.won)
            house.racers.append(racer.name)
    shared = any(len(it.racers) > 1 for it in found.values())
    return sorted(found.values(), key=lambda it: -it.vp) if shared else []


def _date(turn: int) -> int:
    return turn - PRESEASON_TURNS - 1


def _dates_gone(state: StrideState) -> int:
    return max(_date(state.turn) + state.resolved, 0)
