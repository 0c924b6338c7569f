"""A player putting their own slip right: taking a line back, or picking out a die."""

from typing import NamedTuple

from ledger import LedgerError
from ledger.language import amendments, dice
from ledger.language.intents import Correct, Request
from ledger.model.owed import OwedDie
from narrator.conversation.conversation import MovedOn
from narrator.conversation.exchange import Exchange, perform
from narrator.conversation.outcomes import Form
from narrator.messages import Message

_FURTHEST, _MOST_ROLLS = 120, 8


class MendDie(NamedTuple):
    pass


class TakeBack(NamedTuple):
    """The newest entry, which was this seat's."""


@perform.on(TakeBack)
def take_back(exchange: Exchange, intent: TakeBack) -> None:
    """If it changed others' sheets, as a race's last roll does, they must agree."""
    history, seat, trial = exchange.scribe.history, exchange.actor.seat, exchange.campaign.scribe()
    if (newest := trial.undo()).margin.seat != seat:
        raise MovedOn
    if set(history.game.changed_sheets(history.state, trial.history.state)) <= {seat}:
        exchange.scribe.undo()
        exchange.say([Message("Taken back.")])
    elif newest.kind == "line":
        perform(exchange, Correct((Request("void", newest.number),)))
    else:
        raise LedgerError("That changed other players' sheets. Use “Mend a die”, or the steward.")


@perform.on(MendDie)
def mend_die(exchange: Exchange, intent: MendDie) -> None:
    history, seat = exchange.scribe.history, exchange.actor.seat
    rolls = {}
    for position in range(len(history.steps))[-_FURTHEST:]:
        if own := amendments.dice_in(history, position, seat):
            before, step = history.state_after(position), history.steps[position]
            name = exchange.presenter.controls.roll_name(before, step.command)
            faces = " ".join(str(it.face.value) for it in own)
            rolls[f"Turn {before.turn}, {name}: {faces}"] = step, own
    if not rolls:
        raise LedgerError("You have rolled nothing lately.")
    latest = list(reversed(rolls))[:_MOST_ROLLS]
    step, own = rolls[latest[exchange.choose("Which roll?", latest)]]
    labels = [
        f"Die {number}: the {it.face.value}" + (f" for {it.stat.title()}" if it.stat else "")
        for number, it in enumerate(own, 1)
    ]
    old = own[exchange.choose("Which die?", labels) if len(own) > 1 else 0]
    new = exchange.ask(
        Form("What did it show?", "dice", dice=[OwedDie(old.sides)], can_be_rolled=False),
        lambda it: dice.read_face(it, old.sides, exchange.scribe.interpreter().scope.roll),
    )
    perform(exchange, Correct((amendments.with_face(step, old.face, new),)))
