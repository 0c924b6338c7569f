"""Work, Tune and Repair."""

from typing import Literal

from ledger.errors import MissingFigure, Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.content import Job
from ledger.games.street.rules import holdings
from ledger.games.street.rules.base import (
    StreetDraft,
    achieve,
    decide,
    defined,
    follow_maximum,
    owned_car,
    see_sheet,
    take_action,
)
from ledger.games.street.spelling import spell_wage
from ledger.games.street.state import Car, Driver, free_copy
from ledger.games.table.events import TotalClaimed
from ledger.games.table.rules import roll_all
from ledger.notation.text import fold
from ledger.words import counted, dollars

INSTALL_FEE = 100
REMOVAL_FEE = 50
SLEEPER_SLOTS = 5


@decide.on(c.Work)
def work(draft: StreetDraft, command: c.Work) -> None:
    driver = take_action(draft, command.player)
    job = defined(draft.state.catalog.jobs, command.job)
    if job.id not in driver.jobs:
        draft.object(
            "not-owned", f"{driver.name} does not have the job {job.name}.", see_sheet(driver)
        )
    draft.emit(e.Worked(driver.id, job.id))
    draft.emit(e.CashChanged(driver.id, _wages(draft, driver, job, command), "wages"))


def _wages(draft: StreetDraft, driver: Driver, job: Job, command: c.Work) -> int:
    if job.base is None:
        if command.amount is None:
            raise MissingFigure("wage", job.name, f"define job {job.name}: {{}}")
        return command.amount
    pays = f"{job.name} pays {spell_wage(job)}"
    if job.dice:
        faces = " ".join("?" * job.dice)
        hint = f"Type `{driver.name}: work {faces}`, with the dice in place of any ?."
    else:
        hint = f"Type: {driver.name}: work"
    if command.amount is not None:
        if not job.can_pay(command.amount):
            draft.object(
                "wrong-wage", f"{pays}, which cannot come to {dollars(command.amount)}.", hint
            )
        if job.dice:
            draft.emit(TotalClaimed(driver.id, "wages", command.amount))
        return command.amount
    if command.total is not None and command.total in job.totals:
        draft.emit(TotalClaimed(driver.id, "wages", command.total))
        return job.wage(command.total)
    if command.total is not None or len(command.dice) != job.dice:
        need = counted(job.dice, "die", "dice") if job.dice else "no dice"
        raise Refusal("wage-dice", f"{pays}, so the line needs {need}.", hint)
    return job.wage(roll_all(draft, driver.id, "wages", job.sides, command.dice))


@decide.on(c.Tune)
def tune(draft: StreetDraft, command: c.Tune) -> None:
    driver = take_action(draft, command.player)
    draft.emit(e.Tuned(driver.id))
    for step in command.steps:
        if isinstance(step, c.Buy):
            _buy(draft, driver, step.car)
            continue
        car = owned_car(draft.state, driver, step.car)
        holdings.require_mods_unlocked(draft, driver)
        if step.remove:
            _remove(draft, driver, car, step.remove)
        if step.install:
            _install(draft, driver, car, step.install)


def acquire(draft: StreetDraft, driver: Driver, new: c.NewCar, bought: bool) -> None:
    state = draft.state
    model = defined(state.catalog.models, new.model)
    copy = free_copy(model.name, map(state.car_name, driver.cars.values()))
    car = Car(id=new.id, model=model.id, copy=copy, durability=0, mods=list(model.mods))
    durability = state.stat(car, "durability")
    draft.emit(e.CarAcquired(driver.id, new.id, model.id, copy, durability, model.mods, bought))


def _buy(draft: StreetDraft, driver: Driver, car: c.NewCar) -> None:
    model = defined(draft.state.catalog.models, car.model)
    if model.price is None:
        raise MissingFigure("price", model.name, f"define vehicle {model.name}: price {{}}")
    acquire(draft, driver, car, bought=True)
    _pay(draft, driver, model.price, "buy", f"The {model.name}")
    if fold(model.name) == "main battle tank":
        achieve(draft, driver, titles.RHINO)


def _remove(draft: StreetDraft, driver: Driver, car: Car, mod_id: str) -> None:
    mod = defined(draft.state.catalog.mods, mod_id)
    if mod.id not in car.mods:
        message = f"{driver.name}'s {draft.state.car_name(car)} has no {mod.name} installed."
        raise Refusal("not-owned", message, see_sheet(driver))
    _require_survives(draft, car, -mod.durability, f"Removing {mod.name}")
    holdings.unbolt(draft, driver, car, mod.id, at_shop=True)
    _pay(draft, driver, REMOVAL_FEE, "remove", f"Removing {mod.name}")


def _install(draft: StreetDraft, driver: Driver, car: Car, mod_id: str) -> None:
    state = draft.state
    mod, model = defined(state.catalog.mods, mod_id), state.catalog.models[car.model]
    if mod.id not in driver.spares:
        raise Refusal("not-owned", f"{driver.name} has no spare {mod.name}.", see_sheet(driver))
    slots = state.slots(car)
    if slots is None:
        raise MissingFigure(
            "number of slots", model.name, f"define vehicle {model.name}: slots {{}}"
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
    _pay(draft, driver, INSTALL_FEE, "install", f"Installing {mod.name}")
    if fold(model.name) == "junker" and len(car.mods) >= max(slots, SLEEPER_SLOTS):
        achieve(draft, driver, titles.SLEEPER)


def _require_survives(draft: StreetDraft, car: Car, change: int, step: str) -> None:
    if not car.wrecked and car.durability + change < 1:
        message = f"{step} would take the {draft.state.car_name(car)} below 1 Durability."
        draft.object("too-fragile", message, "Repair the car first.")


@decide.on(c.Repair)
def repair(draft: StreetDraft, command: c.Repair) -> None:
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
    if model.repair is None:
        raise MissingFigure("repair cost", model.name, f"define vehicle {model.name}: repair {{}}")
    draft.emit(e.Repaired(driver.id, car.id))
    draft.emit(e.DurabilityChanged(driver.id, car.id, points, "repair"))
    _pay(draft, driver, model.repair * (points if per_point else 1), "repair", "The repair")
    if points == damage and car.wrecked:
        draft.emit(e.WreckedChanged(driver.id, car.id, False))
    if points == damage and driver.id in car.wrecked_by:
        achieve(draft, driver, titles.PHOENIX)


def _pay(
    draft: StreetDraft,
    driver: Driver,
    amount: int,
    why: Literal["buy", "install", "remove", "repair"],
    what: str,
) -> None:
    holdings.require_cash(draft, driver, amount, what)
    draft.emit(e.CashChanged(driver.id, -amount, why))
