"""Adjusting a sheet, and checking it against the paper one."""

import re

from ledger.games.common.features.sheet import Adjust, Check, compare_sheet, split_reason
from ledger.games.street import events as e
from ledger.games.street.content import MOD_EFFECTS
from ledger.games.street.features import holdings
from ledger.games.street.features.common import driver_of, follow_maximum, owned_car
from ledger.games.street.features.lookups import cars, current_car
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar
from ledger.games.street.state import Car, Driver, StreetState
from ledger.language.details import labelled, unknown_word
from ledger.language.numbers import change
from ledger.language.text import items, split_at, unreadable
from ledger.model.errors import Refusal
from ledger.model.events import Adjusted, Figure

_ADJUST = "Ahmed: adjust cash +50 because birthday"
_DRIVER_FIGURES = ("cash", "respect", "skill")
_CAR_FIGURES = (*MOD_EFFECTS, "max-durability", "slots")
_OTHER_NAMES = {
    "r": "respect",
    "[r]": "respect",
    "money": "cash",
    "max_durability": "max-durability",
}


def _figures(scope: StreetScope, player: str, text: str, example: str) -> tuple[Figure, ...]:
    figures = []
    for item in items(text):
        label, rest = labelled(re.sub(r"(?i)^max ", "max-", item))
        label = _OTHER_NAMES.get(label, label)
        if label in _DRIVER_FIGURES:
            figures.append(Figure(label, change(rest, f"The {label}")))
        elif label in _CAR_FIGURES:
            amount, name = split_at("on", rest)
            car = (
                cars(scope, player).find(name) if name else current_car(scope, player, f"{item} on")
            )
            figures.append(Figure(label, change(amount, f"The {label}"), car))
        else:
            raise unknown_word("number on the sheet", label, _DRIVER_FIGURES + _CAR_FIGURES)
    if not figures:
        raise unreadable("The numbers are missing.", example)
    return tuple(figures)


@grammar.player("adjust", "NAME: adjust cash +50 because birthday")
def read_adjust(scope: StreetScope, player: str, text: str) -> Adjust:
    changes, why = split_reason(text, _ADJUST)
    return Adjust(player, _figures(scope, player, changes, _ADJUST), why)


@grammar.player("check", "NAME: check cash 450, skill 3")
def read_check(scope: StreetScope, player: str, text: str) -> Check:
    return Check(player, _figures(scope, player, text, "Ahmed: check cash 450, skill 3"))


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
    compare_sheet(draft, command, lambda it: value_of(state, state.players[command.player], it))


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
