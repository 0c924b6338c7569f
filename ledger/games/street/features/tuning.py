"""Tune: buying cars, and moving mods in and out of them."""

from typing import Literal

from ledger.games.common.rulebook import joined
from ledger.games.street import events as e
from ledger.games.street import lessons, titles
from ledger.games.street.features import holdings
from ledger.games.street.features.common import (
    achieve,
    defined,
    follow_maximum,
    owned_car,
    see_sheet,
    take_action,
)
from ledger.games.street.features.lookups import cars, current_car, garage, models, mods
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import Car, Driver, StreetState, free_copy, numbered
from ledger.language.details import unknown_word
from ledger.language.names import Names
from ledger.language.slots import read_slots
from ledger.language.text import first_word, items
from ledger.model.errors import MissingFigure, Refusal
from ledger.model.kinds import Command, Stored
from ledger.model.words import counted

_TUNE = (
    "Ahmed: tune buy Junker, remove Rust, install Turbo Kit, swap Bald Tires for Sway Bar on Junker"
)
_REFITS = {
    "install": [
        "{install} on {car}",
        "{install} in {car}",
        "{install}",
        "mod {install} on {car}",
        "mod {install}",
    ],
    "remove": [
        "{remove} from {car}",
        "{remove} on {car}",
        "{remove}",
        "mod {remove} from {car}",
        "mod {remove}",
    ],
    "swap": ["{remove} for {install} on {car}", "{remove} for {install}"],
}
INSTALL_FEE = 100
REMOVAL_FEE = 50


class NewCar(Stored, frozen=True):
    id: str
    model: str


class Buy(Stored, frozen=True, tag="buy/1"):
    car: NewCar


class Refit(Stored, frozen=True, tag="refit/1"):
    """A removal, an installation or, with both, a swap."""

    car: str
    remove: str | None = None
    install: str | None = None


class Tune(Command, frozen=True, tag="tune/1"):
    player: str
    steps: tuple[Buy | Refit, ...]


STORED = (Tune,)


def cars_for_sale(scope: StreetScope) -> Names[str]:
    """A car that is not known yet is asked about."""
    return models(scope).teaching(lessons.about("vehicle"))


@grammar.player(
    "tune", "NAME: tune buy Junker, install Turbo Kit, remove Rust, swap Rust for Nitrous"
)
def read_tune(scope: StreetScope, player: str, text: str) -> Tune:
    names = garage(scope, player)
    steps: list[Buy | Refit] = []
    owned = mods(scope, scope.state.players[player].all_mods())
    last_named, verb = None, ""
    for item in items(text):
        word, rest = first_word(item)
        if word.removesuffix("s") in ("buy", *_REFITS) and not owned.exact(item):
            verb = word.removesuffix("s")
        elif verb:  # `install Turbo Kit, Nitrous` installs both
            rest = item
        else:
            raise unknown_word("Tune step", word, ("buy", *_REFITS))
        if verb == "buy":
            forms = ["a {model}", "the {model}", "car {model}", "vehicle {model}", "{model}"]
            model = read_slots(rest, forms, _TUNE, model=cars_for_sale(scope)).parts["model"]
            last_named = scope.new_id(sum(isinstance(step, Buy) for step in steps) + 1)
            names[numbered(model.label, free_copy(model.label, names))] = last_named
            steps.append(Buy(NewCar(last_named, model.value)))
            continue
        slots = {"install": owned, "remove": owned, "car": cars(scope, player, names)}
        parts = read_slots(rest, _REFITS[verb], _TUNE, **slots).values
        last_named = parts.get("car") or last_named or current_car(scope, player, f"{item} on")
        steps.append(Refit(last_named, parts.get("remove"), parts.get("install")))
    return Tune(player, tuple(steps))


@decide.on(Tune)
def tune(draft: StreetDraft, command: Tune) -> None:
    driver = take_action(draft, command.player)
    draft.emit(e.Tuned(driver.id))
    for step in command.steps:
        if isinstance(step, Buy):
            _buy(draft, driver, step.car)
            continue
        car = owned_car(draft.state, driver, step.car)
        holdings.require_mods_unlocked(draft, driver)
        if step.remove:
            _remove(draft, driver, car, step.remove)
        if step.install:
            _install(draft, driver, car, step.install)


def acquire(draft: StreetDraft, driver: Driver, new: NewCar, bought: bool) -> None:
    state = draft.state
    model = defined(state.catalog.models, new.model)
    copy = free_copy(model.name, map(state.car_name, driver.cars.values()))
    car = Car(id=new.id, model=model.id, copy=copy, durability=0, mods=list(model.mods))
    durability = state.stat(car, "durability")
    draft.emit(e.CarAcquired(driver.id, new.id, model.id, copy, durability, model.mods, bought))


def _buy(draft: StreetDraft, driver: Driver, car: NewCar) -> None:
    model = defined(draft.state.catalog.models, car.model)
    if model.price is None:
        raise MissingFigure("price", model.name, f"define vehicle {model.name}: price")
    acquire(draft, driver, car, bought=True)
    pay(draft, driver, model.price, "buy", f"The {model.name}")
    if titles.is_tank(model):
        achieve(draft, driver, titles.RHINO)


def _remove(draft: StreetDraft, driver: Driver, car: Car, mod_id: str) -> None:
    mod = defined(draft.state.catalog.mods, mod_id)
    if mod.id not in car.mods:
        message = f"{driver.name}'s {draft.state.car_name(car)} has no {mod.name} installed."
        raise Refusal("not-owned", message, see_sheet(driver))
    _require_survives(draft, car, -mod.durability, f"Removing {mod.name}")
    holdings.unbolt(draft, driver, car, mod.id, at_shop=True)
    pay(draft, driver, REMOVAL_FEE, "remove", f"Removing {mod.name}")


def _install(draft: StreetDraft, driver: Driver, car: Car, mod_id: str) -> None:
    state = draft.state
    mod, model = defined(state.catalog.mods, mod_id), state.catalog.models[car.model]
    if mod.id not in driver.spares:
        raise Refusal("not-owned", f"{driver.name} has no spare {mod.name}.", see_sheet(driver))
    slots = state.slots(car)
    if slots is None:
        raise MissingFigure(
            "number of slots", model.name, f"define vehicle {model.name}: slots", "count"
        )
    if len(car.mods) >= slots:
        name = state.car_name(car)
        hint = "Install it on another car."
        if car.mods:
            first = state.catalog.mods[car.mods[0]]
            hint = f"Type: {driver.name}: tune swap {first.name} for {mod.name} on {name}"
        draft.object("no-slot", f"The {name} has {counted(slots, 'slot')}, and none is free.", hint)
    _require_survives(draft, car, mod.durability, f"Installing {mod.name}")
    maximum = state.stat(car, "durability")
    draft.emit(e.ModInstalled(driver.id, car.id, mod.id))
    follow_maximum(draft, driver, car, maximum, "mod")
    pay(draft, driver, INSTALL_FEE, "install", f"Installing {mod.name}")
    if titles.is_junker(model) and len(car.mods) >= max(slots, titles.SLEEPER_SLOTS):
        achieve(draft, driver, titles.SLEEPER)


def _require_survives(draft: StreetDraft, car: Car, change: int, step: str) -> None:
    if not car.wrecked and car.durability + change < 1:
        message = f"{step} would take the {draft.state.car_name(car)} below 1 Durability."
        draft.object("too-fragile", message, "Repair the car first.")


def pay(
    draft: StreetDraft,
    driver: Driver,
    amount: int,
    why: Literal["buy", "install", "remove", "repair"],
    what: str,
) -> None:
    holdings.require_cash(draft, driver, amount, what)
    draft.emit(e.CashChanged(driver.id, -amount, why))


@spell.on(Tune)
def spell_tune(state: StreetState, command: Tune) -> str:
    driver, mods = state.players[command.player], state.catalog.mods
    cars = {car.id: state.car_name(car) for car in driver.cars.values()}
    steps = []
    for step in command.steps:
        if isinstance(step, Buy):
            model = state.catalog.models[step.car.model].name
            cars[step.car.id] = numbered(model, free_copy(model, cars.values()))
            steps.append(f"buy {model}")
        elif step.remove and step.install:
            steps.append(
                f"swap {mods[step.remove].name} for {mods[step.install].name} on {cars[step.car]}"
            )
        elif step.remove:
            steps.append(f"remove {mods[step.remove].name} from {cars[step.car]}")
        elif step.install:
            steps.append(f"install {mods[step.install].name} on {cars[step.car]}")
    return joined(f"{driver.name}: tune", ", ".join(steps))
