"""Reading Work, Tune and Repair."""

import re
from collections.abc import Mapping
from typing import Any

from ledger.errors import MissingFigure, Refusal
from ledger.games.street import commands as c
from ledger.games.street.content import Job
from ledger.games.street.notation.base import (
    StreetScope,
    cars,
    current_car,
    garage,
    grammar,
    jobs,
    models,
    mods,
)
from ledger.games.street.state import free_copy, numbered
from ledger.notation.details import unknown_word
from ledger.notation.dice import read_sum
from ledger.notation.forms import read_form
from ledger.notation.names import Found
from ledger.notation.numbers import is_money, money, number
from ledger.notation.text import first_word, items
from ledger.words import listed

_WORK = "Ahmed: work as Courier 3 5"
_TUNE = (
    "Ahmed: tune buy Junker, remove Rust, install Turbo Kit, swap Bald Tires for Sway Bar on Junker"
)
_PAY = re.compile(r"[0-9$?=][0-9$?=,+. ]*")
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


@grammar.player("work", "NAME: work 3 5")
def read_work(scope: StreetScope, player: str, text: str) -> c.Work:
    driver = scope.state.players[player]
    if not text or _PAY.fullmatch(text):
        job_id, pay = _only_job(scope, player), text
    else:
        forms = ["as {job} {pay}", "as {job}", "as a {job} {pay}", "as a {job}"]
        if first_word(text)[0] != "as":
            forms += ["{job} {pay}", "{job}"]
        parts = read_form(text, forms, _WORK, job=jobs(scope, driver.jobs), pay=_pay).values
        job_id, pay = parts["job"], parts.get("pay", "")
    job = scope.state.catalog.jobs[job_id]
    if not pay or (pay == "?" and job.base is not None and not job.dice):
        return c.Work(player, job_id)
    if _is_amount(job, pay):
        return c.Work(player, job_id, amount=money(pay, "The wage"))
    if job.base is None:
        raise MissingFigure("wage", job.name, f"define job {job.name}: {{}}")
    if not job.dice:
        message = f"{job.name} has a fixed wage, with no dice."
        raise Refusal("wage-dice", message, "").with_suggestion(
            f"{driver.name}: work as {job.name}"
        )
    return c.Work(player, job_id, *read_sum(pay, job.dice, job.sides, scope.roll))


def _pay(text: str, _earlier: Mapping[str, Any]) -> Found:
    if not _PAY.fullmatch(text):
        raise Refusal(
            "not-pay", f"“{text}” is neither dice nor an amount.", f"For example: {_WORK}"
        )
    return Found(text, text)


def _is_amount(job: Job, pay: str) -> bool:
    """A bare number is the dice where it could be, and money only where it could not."""
    if "$" in pay:
        return True
    if not is_money(pay):
        return False
    if not job.dice:
        return True
    amount = money(pay)
    return amount not in job.totals and job.can_pay(amount)


def _only_job(scope: StreetScope, player: str) -> str:
    driver = scope.state.players[player]
    held = {job: scope.state.catalog.jobs[job].name for job in driver.jobs}
    if not held:
        message = f"{driver.name} has no job, and cannot Work."
        raise Refusal("no-job", message, "Tune, repair or race instead, or trade for a job.")
    if len(held) > 1:
        message = f"{driver.name} has several jobs: {listed(held.values())}."
        raise Refusal(
            "which-job", message, f"Name one: {driver.name}: work as {next(iter(held.values()))}"
        )
    return driver.jobs[0]


@grammar.player(
    "tune", "NAME: tune buy Junker, install Turbo Kit, remove Rust, swap Rust for Nitrous"
)
def read_tune(scope: StreetScope, player: str, text: str) -> c.Tune:
    names = garage(scope, player)
    steps: list[c.Buy | c.Refit] = []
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
            forms = ["{model}", "a {model}", "the {model}", "car {model}", "vehicle {model}"]
            model = read_form(rest, forms, _TUNE, model=models(scope)).parts["model"]
            last_named = scope.new_id(sum(isinstance(step, c.Buy) for step in steps) + 1)
            names[numbered(model.label, free_copy(model.label, names))] = last_named
            steps.append(c.Buy(c.NewCar(last_named, model.value)))
            continue
        slots = {"install": owned, "remove": owned, "car": cars(scope, player, names)}
        parts = read_form(rest, _REFITS[verb], _TUNE, **slots).values
        last_named = parts.get("car") or last_named or current_car(scope, player, f"{item} on")
        steps.append(c.Refit(last_named, parts.get("remove"), parts.get("install")))
    return c.Tune(player, tuple(steps))


@grammar.player("repair", "NAME: repair Coupe")
def read_repair(scope: StreetScope, player: str, text: str) -> c.Repair:
    parts = {}
    if text:
        forms = ["{car} by {points}", "by {points}", "{car}", "car {car}", "the {car}"]
        parts = read_form(
            text, forms, "Ahmed: repair Coupe by 2", car=cars(scope, player), points=_points
        ).values
    return c.Repair(player, parts.get("car") or _car_to_repair(scope, player), parts.get("points"))


def _points(text: str, _earlier: Mapping[str, Any]) -> Found:
    return Found(number(text, "The number of points", 1), text)


def _car_to_repair(scope: StreetScope, player: str) -> str:
    """The only damaged car, if there is just one; else the current car."""
    state, driver = scope.state, scope.state.players[player]
    damaged = [
        car.id
        for car in driver.cars.values()
        if car.wrecked or car.durability < state.stat(car, "durability")
    ]
    return damaged[0] if len(damaged) == 1 else current_car(scope, player, f"{driver.name}: repair")
