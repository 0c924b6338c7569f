"""Street's sheets and standings, and their rows in the projection tables."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from ledger.games.street import titles
from ledger.games.street.content import MOD_EFFECTS
from ledger.games.street.events import RaceEnded
from ledger.games.street.state import Car, Driver, LiveRace, StreetState
from ledger.model.events import DieRolled
from ledger.model.kinds import Event
from ledger.model.projections import Put, RowChange, declare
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


class Vehicle(Struct):
    name: str
    speed: int
    power: int
    handling: int
    durability: int
    max_durability: int
    wrecked: bool
    mods: list[str]


class DriverSheet(Sheet):
    cash: int
    respect: int
    skill: int
    titles: list[str]
    jobs: list[str]
    spare_mods: list[str]
    vehicles: list[Vehicle]


class Fitting(Struct):
    """A mod, and each figure that it changes."""

    name: str
    effects: dict[str, int]


class Bay(Struct):
    """A car in its garage. `slots` is None if the table has not said how many it has."""

    vehicle: Vehicle
    current: bool
    slots: int | None
    mods: list[Fitting]


class Lane(Struct):
    """One car on the race board. `gap` is to the best car that is still running."""

    player: str
    name: str
    total: int
    gap: int
    out: str | None
    durability: int
    max_durability: int
    skill: int


def vehicle(state: StreetState, car: Car) -> Vehicle:
    speed, power, handling, most = (state.stat(car, it) for it in MOD_EFFECTS)
    mods = sorted(state.mod_names(car.mods))
    return Vehicle(
        state.car_name(car), speed, power, handling, car.durability, most, car.wrecked, mods
    )


def fittings(state: StreetState, mods: list[str]) -> list[Fitting]:
    return [
        Fitting(mod.name, {it: getattr(mod, it) for it in MOD_EFFECTS if getattr(mod, it)})
        for mod in sorted((state.catalog.mods[it] for it in mods), key=lambda it: it.name)
    ]


def garage(state: StreetState, driver: Driver) -> list[Bay]:
    return [
        Bay(vehicle(state, it), it is driver.current_car, state.slots(it), fittings(state, it.mods))
        for it in driver.cars.values()
    ]


def sheet(state: StreetState, driver: Driver) -> DriverSheet:
    return DriverSheet(
        driver.name,
        driver.cash,
        driver.respect,
        driver.skill,
        sorted(driver.titles),
        sorted(state.catalog.jobs[job].name for job in driver.jobs),
        sorted(state.mod_names(driver.spares)),
        [vehicle(state, car) for car in driver.cars.values()],
    )


def sheets(state: StreetState) -> list[DriverSheet]:
    return [sheet(state, driver) for driver in state.players.values()]


def board(state: StreetState, race: LiveRace) -> list[Lane]:
    """The cars in their order on the road, with those that are out last."""
    lead = max(race.totals[player] for player in race.running or race.entrants)
    return [
        Lane(
            it.player,
            state.name(it.player),
            it.total,
            it.total - lead,
            it.out,
            state.race_durability(it.player),
            state.race_stat(it.player, "durability"),
            state.race_stat(it.player, "skill"),
        )
        for it in sorted(race.entrants.values(), key=lambda it: (bool(it.out), -it.total))
    ]


def standings(state: StreetState) -> list[Standing]:
    scores = {driver.id: (driver.respect, driver.wins) for driver in state.players.values()}
    return ranked(state, scores, titles.holders(state))


def sheet_rows(state: StreetState) -> Iterator[Put]:
    yield from map(standing_row, standings(state))
    for driver in state.players.values():
        *figures, vehicles = astuple(sheet(state, driver))
        for car, values in zip(driver.cars, vehicles, strict=True):
            yield flat_row(VEHICLES, car, driver.id, *astuple(values))
        yield flat_row(SHEETS, driver.id, *figures)


def log_rows(state: StreetState, entry: int, position: int, event: Event) -> Iterator[RowChange]:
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
