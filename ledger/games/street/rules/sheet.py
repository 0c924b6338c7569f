"""Adjusting a sheet, and checking it against the paper one."""

from ledger.errors import Refusal
from ledger.games.street import events as e
from ledger.games.street.rules import holdings
from ledger.games.street.rules.base import StreetDraft, decide, driver_of, follow_maximum, owned_car
from ledger.games.street.state import Car, Driver, StreetState
from ledger.games.table import rules as table
from ledger.games.table.commands import Adjust, Check, Figure
from ledger.games.table.events import Adjusted


def value_of(state: StreetState, driver: Driver, figure: Figure) -> int:
    if figure.item is None:
        value: int = getattr(driver, figure.name)
        return value
    car = owned_car(state, driver, figure.item)
    if figure.name == "slots":
        return state.slots(car) or 0
    if figure.name == "durability":
        return car.durability
    return state.stat(car, figure.name.removeprefix("max-"))


@decide.on(Check)
def check(draft: StreetDraft, command: Check) -> None:
    state = draft.state
    table.compare_sheet(
        draft, command, lambda it: value_of(state, state.players[command.player], it)
    )


@decide.on(Adjust)
def adjust(draft: StreetDraft, command: Adjust) -> None:
    driver = driver_of(draft.state, command.player)
    draft.emit(Adjusted(driver.id, command.why))
    for figure in command.changes:
        now = value_of(draft.state, driver, figure)
        least = 1 if figure.name == "max-durability" else 0
        if figure.name == "cash":
            holdings.require_cash(draft, driver, max(-figure.value, 0), "This adjustment")
            draft.emit(e.CashChanged(driver.id, figure.value, "adjust"))
        elif now + figure.value < least:
            message = f"{driver.name}'s {figure.name} is {now}, and cannot go below {least}."
            raise Refusal("out-of-range", message, f"The most it can lose is {now - least}.")
        elif figure.name == "respect":
            draft.emit(e.RespectChanged(driver.id, figure.value, "adjust"))
        elif figure.name == "skill":
            draft.emit(e.SkillChanged(driver.id, figure.value, "adjust"))
        else:
            _adjust_car(draft, driver, driver.cars[figure.item or ""], figure)


def _adjust_car(draft: StreetDraft, driver: Driver, car: Car, figure: Figure) -> None:
    maximum = draft.state.stat(car, "durability")
    if figure.name != "durability":
        draft.emit(e.CarAdjusted(driver.id, car.id, figure.name.removeprefix("max-"), figure.value))
        follow_maximum(draft, driver, car, maximum, "adjust")
        return
    durability = car.durability + figure.value
    if durability > maximum:
        message = f"The {draft.state.car_name(car)} has at most {maximum} Durability."
        raise Refusal("out-of-range", message, "To raise that, adjust max-durability.")
    wrecked = durability == 0 or (car.wrecked and durability < maximum)
    if wrecked != car.wrecked:
        holdings.require_off_track(draft.state, driver, car)
    draft.emit(e.DurabilityChanged(driver.id, car.id, figure.value, "adjust"))
    if wrecked != car.wrecked:
        draft.emit(e.WreckedChanged(driver.id, car.id, wrecked))
