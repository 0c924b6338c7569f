"""Stride's sheets and standings, and their rows in the projection tables."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from ledger.games.stride import events as e
from ledger.games.stride import titles
from ledger.games.stride.content import DATES, GRADES
from ledger.games.stride.state import Racer, StrideState
from ledger.model.events import DieRolled
from ledger.model.kinds import Event
from ledger.model.projections import Drop, Put, RowChange, declare
from ledger.model.standings import (
    ROLLS,
    STANDINGS,
    Sheet,
    Standing,
    flat_row,
    ranked,
    roll_row,
    standing_row,
)

SHEETS = declare(
    "sheets",
    player_id=str,
    name=str,
    speed=int,
    stamina=int,
    power=int,
    tactics=int,
    exhaustion=int,
    injured=int,
    vp=int,
    bonds=str,
    titles=str,
)
RACES = declare(
    "races",
    2,
    turn=int,
    player_id=str,
    race=int,
    entry=int,
    date=str,
    name=str,
    player=str,
    total=int,
    outcome=str,
)
TABLES = (SHEETS, STANDINGS, RACES, ROLLS)


class RacerSheet(Sheet):
    speed: int
    stamina: int
    power: int
    tactics: int
    exhaustion: int
    injured: bool
    vp: int
    bonds: list[str]
    titles: list[str]


class RaceDate(Struct):
    date: str
    name: str
    type: str
    grade: str
    threshold: int
    vp: int
    series: list[str]
    qualifies_for: list[str]
    winners: list[str]


class Bond(Struct):
    """How a racer `sees` this partner, and is `seen` by them. Either may be unsaid."""

    name: str
    sees: str
    seen: str


def bonds(state: StrideState, racer: Racer) -> list[Bond]:
    return [
        Bond(it.name, racer.regards.get(it.id, ""), it.regards.get(racer.id, ""))
        for it in (state.players[other] for other in state.partners(racer.id))
    ]


def sheet(state: StrideState, racer: Racer) -> RacerSheet:
    speed, stamina, power, tactics = racer.stats.values()
    return RacerSheet(
        racer.name,
        *(speed, stamina, power, tactics),
        *(racer.exhaustion, racer.injured, racer.vp),
        sorted(map(state.name, state.partners(racer.id))),
        sorted(racer.titles),
    )


def sheets(state: StrideState) -> list[RacerSheet]:
    return [sheet(state, racer) for racer in state.players.values()]


def calendar(state: StrideState) -> list[RaceDate]:
    return [
        RaceDate(
            *(DATES[it.date], it.name, it.distance, it.grade),
            *GRADES[it.grade],
            [series.name for series in state.series if it.date in series.dates],
            [race.name for race in state.calendar if it.date in race.qualifiers],
            [racer.name for racer in state.players.values() if it.date in racer.won],
        )
        for it in state.calendar
    ]


def standings(state: StrideState) -> list[Standing]:
    scores = {racer.id: (racer.vp, len(racer.won)) for racer in state.players.values()}
    return ranked(state, scores, titles.holders(state))


def sheet_rows(state: StrideState) -> Iterator[Put]:
    yield from map(standing_row, standings(state))
    for racer in state.players.values():
        yield flat_row(SHEETS, racer.id, *astuple(sheet(state, racer)))


def log_rows(state: StrideState, entry: int, position: int, event: Event) -> Iterator[RowChange]:
    if isinstance(event, DieRolled):
        race = state.races_run + 1 if event.purpose == "race" else None
        yield roll_row(state, entry, position, race, event)
    elif isinstance(event, e.Withdrawn):
        for purpose in ("rest", "race", "train", "attend"):
            yield Drop(ROLLS, (state.turn, event.player, purpose))
    elif isinstance(event, e.TurnReopened):
        yield Drop(RACES, (state.turn,))
    elif isinstance(event, e.RaceRun):
        race_row = (state.races_run, entry, DATES[event.date], state.calendar[event.date].name)
        for run in event.runs:
            outcome = "won" if run.player in event.winners else "lost"
            yield Put(
                RACES,
                (state.turn, run.player, *race_row, state.name(run.player), run.score, outcome),
            )
