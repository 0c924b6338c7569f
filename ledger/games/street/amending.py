"""How Street's lines are corrected: what one keeps, and which are corrections in all but name."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.games.street.events import CarRoll, Defined
from ledger.games.street.features.aftermath import Learn
from ledger.games.street.features.car_by_car import RollOne
from ledger.games.street.features.definitions import Define, DefineWhole, details_of, only_adds
from ledger.games.street.features.lineup import OpenRace
from ledger.games.street.features.rolls import Roll
from ledger.games.street.features.scenes import PlayScene
from ledger.games.street.features.tuning import Buy, Tune
from ledger.games.street.features.wagers import Wager
from ledger.games.street.features.work import Work, spell_work
from ledger.games.street.state import StreetState
from ledger.language import fields
from ledger.language.dice import Die
from ledger.model.entries import Step
from ledger.model.events import TurnStarted
from ledger.model.game import Afterthought
from ledger.model.kinds import Command


def amended(old: Command, new: Command, first: Command) -> Command:
    """`first` is the line as it was first recorded, before any late reroll."""
    if isinstance(old, Roll) and isinstance(new, RollOne) and new.player in rolls_in(old):
        rolls = rolls_in(old) | {new.player: new.roll}
        new = replace(old, rolls=tuple(rolls.values()))
    kept = _with_unmentioned(old, new, first)
    # If nothing else changes, leaving something out was the point.
    return new if kept == old else kept


def displaced(state: StreetState, old: Command, new: Command) -> list[Command]:
    """One driver's new stake leaves the others theirs."""
    if not (isinstance(old, Wager) and isinstance(new, Wager) and state.open_race):
        return []
    if old.player or not new.player or old.stakes == new.stakes:
        return []
    others = (it for it in state.open_race.entrants.values() if it.player != new.player)
    return [Wager(it.player, old.stakes) for it in others if not {*old.stakes} <= {*it.stakes}]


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
        # A line about one of the drivers changes their car, and leaves the others in the race.
        seats = {it.player: it for it in old.seats}
        if len(new.seats) == 1 and new.seats[0].player in seats:
            new = replace(new, seats=tuple((seats | {new.seats[0].player: new.seats[0]}).values()))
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


def without_dice(state: StreetState, command: Command, player: str | None) -> str:
    if isinstance(command, Roll | RollOne):
        if not player:
            return command.kind
        return f"{state.name(player)}: roll" if player in rolls_in(command) else ""
    if player not in (None, command.actor):
        return ""
    if isinstance(command, Work) and state.catalog.jobs[command.job].dice:
        return spell_work(state, Work(command.player, command.job))
    return f"{state.name(command.player)}: learn" if isinstance(command, Learn) else ""


def as_correction(
    steps: Sequence[Step], state: StreetState, command: Command
) -> Afterthought | None:
    if isinstance(command, Define):
        return _mended_definition(steps, state, command)
    return _longer_tune(steps, command) if isinstance(command, Tune) and command.steps else None


def _mended_definition(
    steps: Sequence[Step], state: StreetState, command: Define
) -> Afterthought | None:
    """A definition that changes an earlier figure may be the mending of a typo."""
    catalog = state.catalog
    if only_adds(catalog, command):
        return None
    item = catalog.completed(command.item, command.omits)
    old = catalog.shelf(type(item))[item.id]
    question = f"{old.name} was {', '.join(details_of(catalog, old))}. Was that a typo all along?"
    index = max(index for index, step in enumerate(steps) if Defined(old) in step.events)
    mending = Define(item), question, "a typo in the definition"
    if isinstance(steps[index].command, Define | DefineWhole):
        return Afterthought("amend", steps[index].number, *mending)
    # It came with a pack, so the mended one goes in right after.
    following = steps[index + 1 : index + 2]
    return Afterthought("insert", following[0].number, *mending) if following else None


def _longer_tune(steps: Sequence[Step], command: Tune) -> Afterthought | None:
    """More steps by one who has tuned this turn are part of the same visit to the shop."""
    for step in reversed(steps):
        if any(isinstance(it, TurnStarted) for it in step.events):
            break
        if isinstance(earlier := step.command, Tune) and earlier.player == command.player:
            longer = replace(earlier, steps=(*earlier.steps, *command.steps))
            return Afterthought("amend", step.number, _renumbered(longer, step.number))
    return None


def _renumbered(tune: Tune, entry: int) -> Tune:
    """A car's id comes from the entry that bought it."""
    bought = (it.car.id for it in tune.steps if isinstance(it, Buy))
    ids: dict[object, str] = {old: f"{entry}.{index}" for index, old in enumerate(bought, 1)}
    return fields.edited(tune, lambda it: ids.get(it, it))
