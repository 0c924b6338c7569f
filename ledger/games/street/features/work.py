"""Work, and its wages."""

import re
from collections.abc import Mapping

from ledger.games.common.rulebook import joined
from ledger.games.common.rules import roll_all
from ledger.games.street import events as e
from ledger.games.street.content import Job
from ledger.games.street.features.common import defined, see_sheet, take_action
from ledger.games.street.features.definitions import spell_wage
from ledger.games.street.features.lookups import jobs
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import Driver, StreetState
from ledger.language.dice import Face, read_sum, spell_sum
from ledger.language.names import Found
from ledger.language.numbers import is_money, money
from ledger.language.slots import read_slots
from ledger.language.text import first_word
from ledger.model.errors import MissingFigure, Refusal, dice_gap
from ledger.model.events import TotalClaimed
from ledger.model.kinds import Command
from ledger.model.owed import OwedDie
from ledger.model.words import counted, dollars, listed

_WORK = "Ahmed: work as Courier 3 5"
_PAY = re.compile(r"[0-9$?=][0-9$?=,+. ]*")


class Work(Command, frozen=True, tag="work/1"):
    """With the wage dice, or their total, or just the amount, or none of these."""

    player: str
    job: str
    dice: tuple[Face, ...] = ()
    total: int | None = None
    amount: int | None = None


STORED = (Work,)


@grammar.player("work", "NAME: work 3 5")
def read_work(scope: StreetScope, player: str, text: str) -> Work:
    driver = scope.state.players[player]
    if not text or _PAY.fullmatch(text):
        job_id, pay = _only_job(scope, player), text
    else:
        forms = ["as {job} {pay}", "as {job}", "as a {job} {pay}", "as a {job}"]
        if first_word(text)[0] != "as":
            forms += ["{job} {pay}", "{job}"]
        parts = read_slots(text, forms, _WORK, job=jobs(scope, driver.jobs), pay=_pay).values
        job_id, pay = parts["job"], parts.get("pay", "")
    job = scope.state.catalog.jobs[job_id]
    if not pay or (pay == "?" and job.base is not None and not job.dice):
        return Work(player, job_id)
    if _is_amount(job, pay):
        return Work(player, job_id, amount=money(pay, "The wage"))
    if job.base is None:
        raise MissingFigure("wage", job.name, f"define job {job.name}:", "wage")
    if not job.dice:
        message = f"{job.name} has a fixed wage, with no dice."
        raise Refusal("wage-dice", message, "").with_suggestion(
            f"{driver.name}: work as {job.name}"
        )
    return Work(player, job_id, *read_sum(pay, job.dice, job.sides, scope.roll))


def _pay(text: str, _earlier: Mapping[str, str]) -> Found[str]:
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


@decide.on(Work)
def work(draft: StreetDraft, command: Work) -> None:
    driver = take_action(draft, command.player)
    job = defined(draft.state.catalog.jobs, command.job)
    if job.id not in driver.jobs:
        draft.object(
            "not-owned", f"{driver.name} does not have the job {job.name}.", see_sheet(driver)
        )
    draft.emit(e.Worked(driver.id, job.id))
    draft.emit(e.CashChanged(driver.id, _wages(draft, driver, job, command), "wages"))


def _wages(draft: StreetDraft, driver: Driver, job: Job, command: Work) -> int:
    if job.base is None:
        if command.amount is None:
            raise MissingFigure("wage", job.name, f"define job {job.name}:", "wage")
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
        refusal = Refusal("wage-dice", f"{pays}, so the line needs {need}.", hint)
        opening = spell_work(draft.state, Work(driver.id, job.id))
        dice = (OwedDie(job.sides),) * job.dice
        gap = dice_gap(f"{pays}. What did {driver.name} roll?", opening, dice, driver.id)
        raise refusal.asking(gap if job.dice and not command.dice else None)
    return job.wage(roll_all(draft, driver.id, "wages", job.sides, command.dice))


@spell.on(Work)
def spell_work(state: StreetState, command: Work) -> str:
    driver = state.players[command.player]
    job = "" if set(driver.jobs) == {command.job} else f"as {state.catalog.jobs[command.job].name}"
    rolled = spell_sum(command.dice, command.total)
    pay = rolled if command.amount is None else dollars(command.amount)
    return joined(f"{driver.name}: work", job, pay)
