"""A race that nobody has recorded, to ask the odds of."""

import re
from collections.abc import Iterator, Mapping

from ledger.games.street.events import Seat
from ledger.games.street.features.lineup import OpenRace
from ledger.games.street.features.lookups import current_car, garage, mods
from ledger.games.street.game import STREET
from ledger.games.street.rulebook import StreetScope
from ledger.games.street.state import StreetState, stock
from ledger.language.names import Found, Names
from ledger.language.scope import Scope
from ledger.language.slots import Slot, read_slots
from ledger.language.text import items, tidy, unreadable
from ledger.model.errors import LedgerError, Refusal, Remedy, quoting
from ledger.model.kinds import clone

TRYING = re.compile(r"(?i) (?:in|with|without) ")
_EXAMPLE = "odds Ahmed in Coupe with Turbo Kit vs Juniper without Rust"
_FORMS = [
    f"{{driver}}{car}{refit}{others}"
    for car in (" in {car}", "")
    for refit in (" with {on} without {off}", " with {on}", " without {off}", "")
    for others in (" vs {others}", " and {others}", " {others}", "")
]


def supposing(state: StreetState, drivers: str, course: str) -> StreetState:
    """What is left out is taken from the race that is set up. It may be left with no course."""
    race = state.open_race
    if not race and not drivers:
        raise LedgerError("Name the drivers too.", Remedy("", "suppose"))
    if race:
        drivers = drivers or ", ".join(
            f"{state.name(it)} in {state.car_name(state.raced_car(it))}" for it in race.drivers
        )
        course = course or ", ".join(map(state.leg_name, race.course))
    state = clone(state)
    state.race, state.ended, state.turn = None, False, state.turn or 1
    try:
        state = _after(state, f"race {drivers}")
    except Refusal:
        if not TRYING.search(drivers):
            raise
        with quoting(drivers):
            seats = tuple(_lent(Scope(state), tidy(drivers)))
        state = STREET.decide(state, OpenRace(seats), 0, None).state
    return _after(state, f"course {course}") if course else state


def _after(state: StreetState, line: str) -> StreetState:
    with quoting(line):
        command = STREET.grammar.read(Scope(state), tidy(line))
        return STREET.decide(state, command, 0, None).state


def _lent(scope: StreetScope, text: str) -> Iterator[Seat]:
    """Seat each driver, first giving them any car or mod that they would like to try."""
    state, seated = scope.state, set()

    def car(name: str, earlier: Mapping[str, str]) -> Found[str]:
        shop = {it.name: it.id for it in state.catalog.models.values()}
        return Names("car", (shop | garage(scope, earlier["driver"])).items())(name)

    def others(rest: str, _earlier: Mapping[str, str]) -> Found[str]:
        scope.players.find(rest.split()[0])
        return Found(rest, rest)

    slots: dict[str, Slot] = {"driver": scope.players, "car": car, "others": others}
    slots |= {"on": mods(scope), "off": mods(scope)}
    pending = items(text)
    while pending:
        parts = read_slots(pending.pop(0), _FORMS, _EXAMPLE, **slots).values
        pending[:0] = [parts["others"]] if "others" in parts else []
        driver = state.players[parts["driver"]]
        if driver.id in seated:
            raise unreadable(f"{driver.name} is named twice.", _EXAMPLE)
        seated.add(driver.id)
        chosen = parts.get("car") or current_car(scope, driver.id, f"{driver.name} in")
        if not (tried := driver.cars.get(chosen)):
            tried = stock(state.catalog.models[chosen])
            tried.id, tried.durability = f"lent to {driver.id}", state.stat(tried, "durability")
            driver.cars[tried.id] = tried
        damage = state.stat(tried, "durability") - tried.durability
        if off := parts.get("off"):
            if off not in tried.mods:
                message = f"The {state.car_name(tried)} has no {state.catalog.mods[off].name}."
                raise Refusal("not-owned", message, f"For example: {_EXAMPLE}")
            tried.mods.remove(off)
        tried.mods += [parts["on"]] if "on" in parts else []
        tried.durability = max(state.stat(tried, "durability") - damage, 1)
        yield Seat(driver.id, tried.id)
