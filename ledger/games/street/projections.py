"""Street's sheets and standings, and their rows in the projection tables."""

from collections.abc import Iterator
from typing import Any

from ledger.games.kinds import Event
from ledger.games.street import titles
from ledger.games.street.content import STATS
from ledger.games.street.events import RaceEnded
from ledger.games.street.state import Car, Driver, StreetState
from ledger.games.table.events import DieRolled
from ledger.games.table.projections import (
    ROLLS,
    STANDINGS,
    Standing,
    flat_row,
    ranked,
    roll_row,
    standing_row,
)
from ledger.store.tables import Change, Put, declare

SHEETS = declare(
    "sheets",
    player_id=str,
    name=str,
    cash=int,
    respect=int,
    skill=int,
    titles=str,
    jobs=str,
    spare_mods=str,
)
VEHICLES = declare(
    "vehicles",
    car_id=str,
    player_id=str,
    name=str,
    speed=int,
    power=int,
    handling=int,
    durability=int,
    max_durability=int,
    wrecked=int,
    mods=str,
)
RACES = declare(
    "races",
    2,
    race=int,
    player_id=str,
    turn=int,
    entry=int,
    player=str,
    car=str,
    total=int,
    outcome=str,
    respect=int,
    dead_heats=int,
)
TABLES = (SHEETS, VEHICLES, STANDINGS, RACES, ROLLS)


def vehicle(state: StreetState, car: Car) -> dict[str, Any]:
    return {
        "name": state.car_name(car),
        **{stat: state.stat(car, stat) for stat in STATS},
        "durability": car.durability,
        "max_durability": state.stat(car, "durability"),
        "wrecked": car.wrecked,
        "mods": sorted(state.mod_names(car.mods)),
    }


def sheet(state: StreetState, driver: Driver) -> dict[str, Any]:
    return {
        "name": driver.name,
        "cash": driver.cash,
        "respect": driver.respect,
        "skill": driver.skill,
        "titles": sorted(driver.titles),
        "jobs": sorted(state.catalog.jobs[job].name for job in driver.jobs),
        "spare_mods": sorted(state.mod_names(driver.spares)),
        "vehicles": [vehicle(state, car) for car in driver.cars.values()],
    }


def sheets(state: StreetState) -> list[dict[str, Any]]:
    return [sheet(state, driver) for driver in state.players.values()]


def standings(state: StreetState) -> list[Standing]:
    scores = {driver.id: (driver.respect, driver.wins) for driver in state.players.values()}
    return ranked(state, scores, titles.holders(state))


def sheet_rows(state: StreetState) -> Iterator[Put]:
    yield from map(standing_row, standings(state))
    for driver in state.players.values():
        data = sheet(state, driver)
        for car, values in zip(driver.cars, data.pop("vehicles"), strict=True):
            yield flat_row(VEHICLES, car, driver.id, *values.values())
        yield flat_row(SHEETS, driver.id, *data.values())


def log_rows(state: StreetState, entry: int, position: int, event: Event) -> Iterator[Change]:
    if isinstance(event, DieRolled):
        race = None if event.purpose == "wages" else state.races_run
        yield roll_row(state, entry, position, race, event)
    elif isinstance(event, RaceEnded) and state.race:
        for player, entrant in state.race.entrants.items():
            won = player == event.winner
            car = state.car_name(state.car(entrant.car)) if entrant.car else None
            who = (state.races_run, player, state.turn, entry, state.name(player), car)
            paid = event.reward.total if won and event.reward else 0
            outcome = "won" if won else entrant.out or "lost"
            yield Put(RACES, (*who, entrant.total, outcome, paid, state.race.dead_heats))
