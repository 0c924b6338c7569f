"""Repair."""

from collections.abc import Mapping

from ledger.games.common.rulebook import joined
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.features import holdings
from ledger.games.street.features.common import achieve, owned_car, see_sheet, take_action
from ledger.games.street.features.lookups import cars, current_car
from ledger.games.street.features.tuning import pay
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.language.names import Found
from ledger.language.numbers import number
from ledger.language.slots import read_slots
from ledger.model.errors import MissingFigure, Refusal
from ledger.model.kinds import Command
from ledger.model.words import counted


class Repair(Command, frozen=True, tag="repair/1"):
    player: str
    car: str
    points: int | None = None


STORED = (Repair,)


@grammar.player("repair", "NAME: repair Coupe")
def read_repair(scope: StreetScope, player: str, text: str) -> Repair:
    parts = {}
    if text:
        forms = ["{car} by {points}", "by {points}", "{car}", "car {car}", "the {car}"]
        parts = read_slots(
            text, forms, "Ahmed: repair Coupe by 2", car=cars(scope, player), points=_points
        ).values
    points = int(parts["points"]) if "points" in parts else None
    return Repair(player, parts.get("car") or _car_to_repair(scope, player), points)


def _points(text: str, _earlier: Mapping[str, str]) -> Found[str]:
    return Found(str(number(text, "The number of points", 1)), text)


def _car_to_repair(scope: StreetScope, player: str) -> str:
    """The only damaged car, if there is just one; else the current car."""
    state, driver = scope.state, scope.state.players[player]
    damaged = [
        car.id
        for car in driver.cars.values()
        if car.wrecked or car.durability < state.stat(car, "durability")
    ]
    return damaged[0] if len(damaged) == 1 else current_car(scope, player, f"{driver.name}: repair")


@decide.on(Repair)
def repair(draft: StreetDraft, command: Repair) -> None:
    state = draft.state
    driver = take_action(draft, command.player)
    car = owned_car(state, driver, command.car)
    holdings.require_off_track(state, driver, car)
    model, name = state.catalog.models[car.model], state.car_name(car)
    damage = state.stat(car, "durability") - car.durability
    if not damage and not car.wrecked:
        raise Refusal(
            "undamaged", f"{driver.name}'s {name} has no damage to repair.", see_sheet(driver)
        )
    per_point = state.rule("repair") == "per-point"
    whole = f"{driver.name}: repair {name}"
    if command.points is not None and not per_point:
        hint = f"Type `{whole}`, or first `rule repair per-point`."
        draft.object("flat-repair", "A repair always goes back to full, for the listed cost.", hint)
    points = damage if command.points is None else command.points
    if points > damage:
        message = f"The {name} has only {counted(damage, 'point')} of damage."
        raise Refusal("undamaged", message, "").with_suggestion(whole)
    if (cost := state.repair_cost(car, points)) is None:
        raise MissingFigure("repair cost", model.name, f"define vehicle {model.name}: repair")
    draft.emit(e.Repaired(driver.id, car.id))
    draft.emit(e.DurabilityChanged(driver.id, car.id, points, "repair"))
    pay(draft, driver, cost, "repair", "The repair")
    if points == damage and car.wrecked:
        draft.emit(e.WreckedChanged(driver.id, car.id, False))
    if points == damage and driver.id in car.wrecked_by:
        achieve(draft, driver, titles.PHOENIX)


@spell.on(Repair)
def spell_repair(state: StreetState, command: Repair) -> str:
    points = f"by {command.points}" if command.points else ""
    return joined(f"{state.name(command.player)}: repair", state.item_name(command.car), points)
