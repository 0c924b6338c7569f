"""What a Street line keeps when it is amended by one that says less."""

from msgspec.structs import replace

from ledger.games.street.events import CarRoll
from ledger.games.street.features.car_by_car import RollOne
from ledger.games.street.features.lineup import OpenRace
from ledger.games.street.features.rolls import Roll
from ledger.games.street.features.scenes import PlayScene
from ledger.language.dice import Die
from ledger.model.kinds import Command


def amended(old: Command, new: Command, first: Command) -> Command:
    """`first` is the line as it was first recorded, before any late reroll."""
    if isinstance(old, Roll) and isinstance(new, RollOne) and new.player in rolls_in(old):
        rolls = rolls_in(old) | {new.player: new.roll}
        new = replace(old, rolls=tuple(rolls.values()))
    kept = _with_unmentioned(old, new, first)
    # If nothing else changes, leaving something out was the point.
    return new if kept == old else kept


def rolls_in(command: Command) -> dict[str, CarRoll]:
    if isinstance(command, RollOne):
        return {command.player: command.roll}
    return {it.player: it for it in command.rolls} if isinstance(command, Roll) else {}


def _with_unmentioned(old: Command, new: Command, first: Command) -> Command:
    if isinstance(new, Roll):
        return replace(new, rolls=tuple(_with_rerolls(it, old, first) for it in new.rolls))
    if isinstance(new, RollOne):
        return replace(new, roll=_with_rerolls(new.roll, old, first))
    if isinstance(old, PlayScene) and isinstance(new, PlayScene):
        return replace(new, place=new.place or old.place, text=new.text or old.text)
    if isinstance(old, OpenRace) and isinstance(new, OpenRace):
        return replace(new, place=new.place or old.place)
    return new


def _with_rerolls(roll: CarRoll, old: Command, first: Command) -> CarRoll:
    """A reroll that had a line of its own stays on a die that is given again as it was."""
    before, typed = (rolls_in(it).get(roll.player, CarRoll(roll.player)) for it in (old, first))
    if not len(roll.dice) == len(before.dice) == len(typed.dice):
        return roll
    return replace(roll, dice=tuple(map(_kept_die, roll.dice, before.dice, typed.dice)))


def _kept_die(new: Die, old: Die, typed: Die) -> Die:
    was_rerolled_late = len(old) > len(typed)
    return old if was_rerolled_late and new in (typed, old[-1:]) else new
