"""A reroll that was decided after its line went in."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.entries import Step
from ledger.errors import Refusal
from ledger.games.street.commands import CarRoll, LateReroll, Roll
from ledger.games.street.state import StreetState
from ledger.games.table.rules import require_running
from ledger.notation.dice import spell_die


def restate(steps: Sequence[Step], state: StreetState, reroll: LateReroll) -> tuple[int, Roll]:
    """The latest roll line, with the reroll written into it."""
    require_running(state)
    step = next((it for it in reversed(steps) if isinstance(it.command, Roll)), None)
    if (
        not step
        or not isinstance(step.command, Roll)
        or not state.race
        or state.race.phase == "setup"
    ):
        raise Refusal("no-race", "There is no roll to restate.", "For an older race, use `amend`.")
    rolls = step.command.rolls
    name = state.name(reroll.player)
    if not any(roll.player == reroll.player and roll.dice for roll in rolls):
        message = f"The latest roll ({step.text}) has no dice for {name}."
        raise Refusal("no-such-die", message, f"Use: amend {step.number} LINE")
    rolls = tuple(_rerolled(it, reroll, name) if it.player == reroll.player else it for it in rolls)
    return step.number, replace(step.command, rolls=rolls)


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
        more = " ".join("?" * len(unrolled))
        raise Refusal(
            "missing-die",
            f"Without the wreck, {name} rolls the rest of the leg.",
            f"Type `{name}: reroll {reroll.old} to {reroll.new} then {more}`, with the dice for "
            "any ?.",
        )
    for index, die in zip(unrolled, reroll.then, strict=False):
        dice[index] = die
    return replace(roll, dice=tuple(dice))
