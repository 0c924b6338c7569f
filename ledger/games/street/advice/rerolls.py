"""Keeping the latest dice, against rerolling each of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.games.common.rules import check_result
from ledger.games.street import events as e
from ledger.games.street import odds
from ledger.games.street.evolve import evolve
from ledger.games.street.features.checks import D8
from ledger.games.street.features.rolls import Roll
from ledger.games.street.game import STREET
from ledger.games.street.odds import held
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.odds.typical import TOLERANCE
from ledger.games.street.state import StreetState
from ledger.language.dice import Die
from ledger.model.entries import Step
from ledger.model.kinds import clone
from ledger.model.state import GameState

# The state after so many steps.
Replay = Callable[[int], GameState]


class Option(NamedTuple):
    """`reroll` is the face given up, or None to keep the dice. `skill` is what is left."""

    reroll: int | None
    stat: str | None
    win: float
    wreck: float
    skill: int
    margin: float


def options(
    latest: StreetState, steps: Sequence[Step], replay: Replay, player: str
) -> list[Option]:
    """Keeping comes first. There are none once the driver's part in the race is settled."""
    race = latest.race
    if not race or race.phase == "setup" or player not in race.entrants:
        return []
    if race.entrants[player].out == "forfeit" or not (
        state := _with_round_held(latest, steps, replay)
    ):
        return []
    assert state.race
    if player not in state.race.running:
        return []
    tiebreaks, cars = Tiebreaks(), odds.runners(state)
    before, thrown = cars[player], held.counted_in(state, cars)
    now = odds.of_race(latest, TOLERANCE, tiebreaks)
    found = [Option(None, None, now.win[player], now.wreck[player], cars[player].skill, now.margin)]
    dice = state.race.held[player].dice if thrown.pop(player, None) else ()
    skill = before.skill - sum(len(die[1:]) for die in dice) - 1
    for index, (die, stat) in enumerate(zip(dice, state.next_checks(), strict=False)):
        if not die or skill < 0:
            continue
        car = _picked_up(state, before._replace(skill=skill), dice, index)
        after = odds.of_cars(state, cars | {player: car}, thrown, TOLERANCE, tiebreaks)
        wreck = after.wreck[player]
        if state.race.phase == "tiebreak":
            wreck = (car.durability == 1 and state.eight_hurts("tiebreak")) / D8
        found.append(Option(die[-1].value, stat, after.win[player], wreck, skill, after.margin))
    return found


def _picked_up(state: StreetState, car: Runner, dice: tuple[Die, ...], index: int) -> Runner:
    """A die that is picked up is one more still to roll, as is any that a wreck left unrolled."""
    assert state.race
    if state.race.phase == "tiebreak":
        return car
    checks, later = car.dice[: len(dice)], car.dice[len(dice) :]
    if state.race.next_round == "start":
        checks = ((car.skill, checks[0][1]),)
    total, durability = car.total, car.durability
    for place, (die, (stat, hurts)) in enumerate(zip(dice, checks, strict=True)):
        if place == index or not die:
            later = ((stat, hurts), *later)
        else:
            total += check_result(stat, die[-1].value)
            durability -= hurts and die[-1].value == D8
    return Runner(total, max(durability, 0), car.skill, later)


def _with_round_held(
    latest: StreetState, steps: Sequence[Step], replay: Replay
) -> StreetState | None:
    """The race with the latest round's dice on the table, and not yet applied."""
    now = latest.race
    assert now
    if latest.ended or (now.turn != latest.turn and now.phase == "over"):
        return None
    if now.held and now.phase != "over":
        return latest
    for index in reversed(range(len(steps))):
        step = steps[index]
        kinds = [type(it) for it in step.events]
        if e.RoundBegun in kinds:
            break
        if {e.Settled, e.RaceEnded, e.RaceOpened} & set(kinds):
            return None
    else:
        return None
    state = clone(STREET.own(replay(index)))
    for event in step.events[: kinds.index(e.RoundBegun)]:
        evolve.cases[type(event)](state, event)
    assert state.race
    if isinstance(step.command, Roll):
        state.race.held = {it.player: it for it in step.command.rolls}
    for player, entrant in now.entrants.items():
        if entrant.out == "forfeit":
            state.race.entrants[player].out = "forfeit"
            state.race.level = tuple(it for it in state.race.level if it != player)
    return state
