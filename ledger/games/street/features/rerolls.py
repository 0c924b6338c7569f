"""A reroll that was decided after its line went in."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.games.common.rulebook import joined
from ledger.games.common.rules import require_running
from ledger.games.street.events import CarRoll, RaceStarted
from ledger.games.street.features.car_by_car import RollOne
from ledger.games.street.features.checks import D8
from ledger.games.street.features.rolls import Roll
from ledger.games.street.rulebook import StreetScope, grammar, spell
from ledger.games.street.state import StreetState
from ledger.language import dice
from ledger.language.dice import Die, Face, spell_die
from ledger.language.text import fold, unreadable
from ledger.model.entries import Step
from ledger.model.errors import Refusal, dice_gap
from ledger.model.kinds import Command
from ledger.model.owed import OwedDie

ORDINALS = ("first", "second", "third", "fourth")
_REROLL = re.compile(
    rf"(?:(?:the|an?) )?(?:({'|'.join(ORDINALS)}) )?"
    r"([0-9]) ?(?:to|into|r|->|→| ) ?(?:an? )?(\?[0-9]?|[0-9])"
    r"(?:,? (?:then|and) (.+))?"
)


class LateReroll(Command, frozen=True):
    """Never stored: it becomes a correction of the latest roll. `then` fills unrolled dice."""

    player: str
    old: int
    new: Face
    then: tuple[Die, ...] = ()
    which: int | None = None


@grammar.player("reroll", "NAME: reroll 8 to 3")
def read_reroll(scope: StreetScope, player: str, text: str) -> LateReroll:
    found = _REROLL.fullmatch(fold(text))
    then = dice.tokens(found[4] or "") if found else None
    if not found or then is None:
        refusal = unreadable(
            "A reroll names the old face and the new one.", "Juniper: reroll 8 to 3"
        )
        name = scope.state.name(player)
        question, opening = f"{name}'s new face for that {text}?", f"{name}: reroll {text} to"
        gap = dice_gap(question, opening, (OwedDie(D8),), player)
        raise refusal.asking(gap if scope.state.race and re.fullmatch("[1-8]", text) else None)
    return LateReroll(
        player,
        dice.read_face(found[2], D8, scope.roll).value,
        dice.read_face(found[3], D8, scope.roll),
        tuple(dice.read_die(token, D8, scope.roll) for token in then),
        ORDINALS.index(found[1]) if found[1] else None,
    )


def restate(steps: Sequence[Step], state: StreetState, reroll: LateReroll) -> tuple[int, Command]:
    """The driver's line in the latest round that has a die, with the reroll written into it."""
    require_running(state)
    lines = list(_latest_round(steps))
    if not lines or not state.race or state.race.phase == "setup":
        raise Refusal("no-race", "There is no roll to restate.", "For an older race, use `amend`.")
    name = state.name(reroll.player)
    for step, line in lines:
        rolls = line.rolls if isinstance(line, Roll) else (line.roll,)
        if own := next((it for it in rolls if it.player == reroll.player and it.dice), None):
            new = _rerolled(own, reroll, name)
            if isinstance(line, RollOne):
                return step.number, replace(line, roll=new)
            return step.number, replace(line, rolls=tuple(new if it is own else it for it in rolls))
    message = f"A reroll is for the latest round that has a die, and {name} has none in it."
    hint = "For an earlier one, use `amend`."
    raise Refusal("no-such-die", message, hint)


def standing_faces(steps: Sequence[Step], player: str) -> list[int]:
    """Those that a reroll could replace."""
    for _, line in _latest_round(steps):
        for it in line.rolls if isinstance(line, Roll) else (line.roll,):
            if it.player == player:
                return [die[-1].value for die in it.dice if die]
    return []


def _latest_round(steps: Sequence[Step]) -> Iterator[tuple[Step, Roll | RollOne]]:
    """Its lines, newest first."""
    number = None
    for step in reversed(steps):
        line = step.command
        if isinstance(line, Roll):
            if number is None:
                yield step, line
            return
        if isinstance(line, RollOne):
            if number not in (None, line.round):
                return
            number = line.round
            yield step, line
            if RaceStarted() in step.events:
                return


def _rerolled(roll: CarRoll, reroll: LateReroll, name: str) -> CarRoll:
    dice = list(roll.dice)
    showing = [index for index, die in enumerate(dice) if die and die[-1].value == reroll.old]
    if reroll.which is not None:
        showing = showing[reroll.which : reroll.which + 1]
    if not showing:
        message = (
            f"{name}'s latest dice are {' '.join(map(spell_die, dice))}, with no such {reroll.old}."
        )
        raise Refusal("no-such-die", message, "Name a face that stands, then the new one.")
    dice[showing[0]] += (reroll.new,)
    unrolled = [index for index, die in enumerate(dice) if not die]
    if len(reroll.then) > len(unrolled):
        raise Refusal("dice-count", f"{name} has no unrolled die for that.", "Leave out `then`.")
    if unrolled and not reroll.then and reroll.new.value != reroll.old:
        more, dice_left = " ".join("?" * len(unrolled)), (OwedDie(D8),) * len(unrolled)
        message = f"Without the wreck, {name} rolls the rest of the leg."
        opening = f"{_spelled(name, reroll)} then"
        raise Refusal(
            "missing-die",
            message,
            f"Type `{opening} {more}`, with the dice for any ?.",
        ).asking(dice_gap(f"{message} Those dice?", opening, dice_left, reroll.player))
    for index, die in zip(unrolled, reroll.then, strict=False):
        dice[index] = die
    return replace(roll, dice=tuple(dice))


@spell.on(LateReroll)
def spell_reroll(state: StreetState, command: LateReroll) -> str:
    return _spelled(state.name(command.player), command)


def _spelled(name: str, command: LateReroll) -> str:
    which = ORDINALS[command.which] if command.which else ""
    then = joined(*map(spell_die, command.then))
    head = f"{name}: reroll"
    return joined(head, which, command.old, "to", command.new, then and f"then {then}")
