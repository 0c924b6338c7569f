"""One car's dice in one round: results, rerolls, damage and wrecks."""

from collections.abc import Sequence
from copy import copy

from ledger.games.common.rules import check_result
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.events import CarRoll, RoundKind
from ledger.games.street.evolve import evolve
from ledger.games.street.features.common import achieve
from ledger.games.street.rulebook import StreetDraft
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.language.dice import Die, Total
from ledger.model.draft import Draft
from ledger.model.errors import Refusal
from ledger.model.events import DieRolled, TotalClaimed
from ledger.model.kinds import clone
from ledger.model.words import counted, listed

D8 = 8
FACES = range(1, D8 + 1)


def try_car(draft: StreetDraft, car: CarRoll) -> tuple[int, StreetState]:
    """Judge a roll without applying it: its score, and the state that it would leave."""
    trial = copy(draft)
    trial.state, trial.events = clone(draft.state), []
    race = trial.state.race
    assert race
    return roll_car(trial, race, race.next_round, car, trial.state.next_checks()), trial.state


def foresee(state: StreetState, car: CarRoll) -> tuple[int, StreetState]:
    """What a roll that was accepted will do when its round is run."""
    return try_car(Draft(state, evolve, 0, None), car)


def roll_car(
    draft: StreetDraft,
    race: LiveRace,
    kind: RoundKind,
    car: CarRoll,
    checks: Sequence[str],
    judged: bool = False,
) -> int:
    """A `judged` roll had its rerolls allowed, or forced, on a line of its own."""
    player, name = car.player, draft.state.name(car.player)
    hurts = draft.state.eight_hurts(kind)
    if car.total:
        score = _claim_total(draft, player, kind, car.total, checks, hurts)
    elif len(car.dice) != len(checks):
        message = f"{name} needs {counted(len(checks), 'die', 'dice')} here, not {len(car.dice)}."
        raise Refusal("missing-die", message, "Enter the roll again.")
    else:
        score = 0
        for stat, die in zip(checks, car.dice, strict=True):
            if race.entrants[player].out:
                leave_unused(draft, player, kind, [die])
            elif not die:
                message = f"{name} is still running, so the {stat.title()} die must be rolled."
                raise Refusal("missing-die", message, "A - stands only for a die after a wreck.")
            else:
                score += _check(draft, player, kind, stat, die, judged)
    if kind != "tiebreak":
        draft.emit(e.Scored(player, score))
    return score


def _check(draft: StreetDraft, player: str, kind: str, stat: str, die: Die, judged: bool) -> int:
    state = draft.state
    *discarded, last = die
    for face in discarded:
        if not judged:
            _require_reroll(draft, player)
        against = state.race_stat(player, stat)
        draft.emit(
            DieRolled(
                player, kind, D8, face.value, stat, against, None, face.by_program, "rerolled"
            )
        )
        if state.players[player].skill:
            draft.emit(e.SkillChanged(player, -1, "reroll"))
    against = state.race_stat(player, stat)
    result = check_result(against, last.value)
    draft.emit(DieRolled(player, kind, D8, last.value, stat, against, result, last.by_program))
    if last.value == D8 and state.eight_hurts(kind):
        _damage(draft, player)
    return result


def _require_reroll(draft: StreetDraft, player: str) -> None:
    if player == STRANGER:
        raise Refusal("no-reroll", "The Stranger never rerolls.", "Type the first face alone.")
    if not draft.state.players[player].skill:
        message = f"A reroll costs 1 Skill, and {draft.state.name(player)} has none left."
        draft.object("no-skill", message, "Type the face that stands, without the r.")


def _damage(draft: StreetDraft, player: str) -> None:
    state = draft.state
    draft.emit(e.Damaged(player))
    if state.race_durability(player) == 0:
        draft.emit(e.Wrecked(player))
        if player != STRANGER and state.players[player].wrecks >= titles.WRECKS_FOR_A_CURSE:
            achieve(draft, state.players[player], titles.CURSED)


def leave_unused(draft: StreetDraft, player: str, kind: str, dice: Sequence[Die]) -> None:
    for die in dice:
        for face in die:
            draft.emit(
                DieRolled(player, kind, D8, face.value, by_program=face.by_program, fate="unused")
            )


def leg_outcomes(stats: Sequence[int], durability: int, hurts: bool) -> set[tuple[int, int]]:
    """Every (score, damage) that dice can make. A wreck stops the rolling."""
    outcomes = {(0, 0)}
    for stat in stats:
        wrecked = {it for it in outcomes if it[1] == durability}
        outcomes = wrecked | {
            (score + check_result(stat, face), damage + (hurts and face == D8))
            for score, damage in outcomes - wrecked
            for face in FACES
        }
    return outcomes


def _claim_total(
    draft: StreetDraft, player: str, kind: str, total: Total, checks: Sequence[str], hurts: bool
) -> int:
    state = draft.state
    stats = [state.race_stat(player, stat) for stat in checks]
    possible = leg_outcomes(stats, state.race_durability(player), hurts)
    if (total.score, total.damage) not in possible:
        against = listed(
            f"{name.title()} {value}" for name, value in zip(checks, stats, strict=True)
        )
        scores = [score for score, damage in possible if damage == total.damage]
        hint = f"It could be from {min(scores)} to {max(scores)}." if scores else "Use fewer !."
        message = f"No dice could make {total} for {state.name(player)}, against {against}."
        raise Refusal("impossible-total", message, hint)
    draft.emit(TotalClaimed(player, kind, total.score, total.damage))
    for _ in range(total.damage):
        _damage(draft, player)
    return total.score
