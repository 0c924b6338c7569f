"""What a driver could do with the dice that they have just rolled."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.games.street import events as e
from ledger.games.street.features.checks import D8, foresee
from ledger.games.street.features.rerolls import ORDINALS
from ledger.games.street.state import STRANGER, StreetState
from ledger.language.dice import Face
from ledger.model.entries import Step
from ledger.model.errors import Gap, dice_gap
from ledger.model.events import DieRolled
from ledger.model.kinds import Event
from ledger.model.owed import OwedDie


class Rerollable(NamedTuple):
    """`which` counts among the dice that show this face, if several do."""

    face: int
    stat: str
    which: int | None


def is_settled(state: StreetState) -> bool:
    """Whether the latest race's winner has taken anything, or its turn has gone by."""
    race = state.race
    if not race or race.phase != "over":
        return False
    if race.turn != state.turn:
        return True
    if race.winner not in state.players:
        return False
    losers = [it for it in race.entrants.values() if it.player != race.winner]
    picks = sum(it.stakes.count(e.Asset("any mod")) for it in losers)
    return sum(it.kind != "learn" for it in state.debts) < 1 + picks


def skill_left(state: StreetState, player: str) -> int:
    """Rerolls in a round are not paid for until it is run."""
    held = state.race.held.get(player) if state.race else None
    return state.players[player].skill - sum(len(die[1:]) for die in (held.dice if held else ()))


def rerollable(steps: Sequence[Step], state: StreetState, player: str) -> list[Rerollable]:
    """The faces that stand in their latest roll, until a die of the next round is in."""
    race = state.race
    if (
        not race
        or race.turn != state.turn
        or race.phase == "setup"
        or skill_left(state, player) < 1
    ):
        return []
    if race.held:
        held = race.held[player].dice if player in race.held else ()
        checked = zip(held, state.next_checks(), strict=False)
        dice = [(die[-1].value, stat) for die, stat in checked if die]
    else:
        rounds = (it for it in reversed(steps) if any(isinstance(x, e.RoundRun) for x in it.events))
        rolled = (it for it in next(rounds).events if isinstance(it, DieRolled))
        dice = [(it.face, it.stat) for it in rolled if it.player == player and it.fate == "stood"]
    faces = [face for face, _ in dice]
    return [
        Rerollable(face, stat, faces[:index].count(face) if faces.count(face) > 1 else None)
        for index, (face, stat) in enumerate(dice)
    ]


def saving_rerolls(played: Iterable[tuple[StreetState, Event]]) -> Iterator[Gap]:
    """For each 8 that wrecked a car whose driver has Skill left. Each event comes with the state
    just before it."""
    eights: list[str] = []
    for state, event in played:
        if isinstance(event, DieRolled) and (event.face, event.fate) == (D8, "stood"):
            eights.append(event.player)
        if isinstance(event, e.Wrecked) and event.player != STRANGER:
            skill, rolled = state.players[event.player].skill, eights.count(event.player)
            if skill and rolled:
                yield _saving(state, event.player, skill, rolled)


def saving_held_reroll(state: StreetState, player: str) -> Iterator[Gap]:
    """The same, for dice that will wreck the car once the others have rolled."""
    held = state.open_race.held.get(player) if state.open_race else None
    is_wreck = held and held.dice and not foresee(state, held)[1].race_durability(player)
    if is_wreck and (skill := skill_left(state, player)) > 0:
        yield _saving(state, player, skill, state.race_durability(player))


def _saving(state: StreetState, player: str, skill: int, eights: int) -> Gap:
    name, car = state.name(player), state.car_name(state.raced_car(player))
    question = (
        f"That 8 wrecks {name}'s {car}. To reroll it, for 1 of {skill} Skill, give the new face."
    )
    which = f"{ORDINALS[eights - 1]} " if eights > 1 else ""
    return dice_gap(question, f"{name}: reroll {which}8 to", (OwedDie(D8),), player)


def wrecks_at(state: StreetState, player: str, faces: Sequence[Face]) -> bool:
    """Whether these first dice of their next roll put the car out, so that it needs no more."""
    race = state.open_race
    hurts = race and state.eight_hurts(race.next_round)
    return bool(hurts) and sum(it.value == D8 for it in faces) >= state.race_durability(player)
