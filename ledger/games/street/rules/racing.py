"""The start roll, the legs, tiebreaks and forfeits."""

from collections.abc import Sequence

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.rules.aftermath import finish
from ledger.games.street.rules.base import StreetDraft, achieve, decide, driver_of, open_race
from ledger.games.street.rules.setup import line_up
from ledger.games.street.state import STRANGER, Race, StreetState
from ledger.games.table.events import DieRolled, TotalClaimed
from ledger.games.table.rules import best, check_result
from ledger.notation.dice import Die, Total
from ledger.words import counted, listed

D8 = 8
FACES = range(1, D8 + 1)
WRECKS_FOR_A_CURSE = 2


def race_expecting(state: StreetState, kind: c.RoundKind) -> Race:
    race = open_race(state)
    if race.next_round != kind:
        owed = {
            "start": "The race has not started: it needs the start roll, one Skill die per car.",
            "leg": f"The race is under way, and leg {race.legs_run + 1} is next.",
            "tiebreak": f"The legs are run, and {listed(map(state.name, race.level))} are level.",
        }
        raise Refusal("wrong-round", owed[race.next_round], f"Type: {race.next_round} DICE")
    return race


@decide.on(c.Roll)
def roll(draft: StreetDraft, command: c.Roll) -> None:
    state, kind = draft.state, command.kind
    rolls = {it.player: it for it in command.rolls}
    if state.race and state.race.phase == "over" and set(rolls) <= _out(state.race):
        # Only after a correction: these cars are now out, and their dice stay, unused.
        for it in command.rolls:
            _leave_unused(draft, it.player, kind, it.dice)
        return
    race = race_expecting(state, kind)
    rolling = race.rolling
    _require_rolls(state, race, rolls)
    if kind == "start":
        line_up(draft, race)
    draft.emit(e.RoundBegun(kind))
    checks = state.next_checks()
    results = {}
    for player in race.entrants:
        if player in rolling:
            results[player] = _roll_car(draft, race, kind, rolls[player], checks)
        elif player in rolls:
            _leave_unused(draft, player, kind, rolls[player].dice)
    draft.emit(e.RoundRun(kind))
    if kind == "tiebreak":
        _break_tie(draft, race, results, rolls)
        return
    if len(leaders := race.leaders) > 1:
        draft.emit(e.DeadHeat(tuple(leaders)))
    if not leaders or race.legs_run == len(race.course):
        _settle(draft, race, leaders)


def _out(race: Race) -> set[str]:
    return set(race.entrants) - set(race.running)


def _require_rolls(state: StreetState, race: Race, rolls: dict[str, c.CarRoll]) -> None:
    if not set(rolls) <= set(race.rolling) | _out(race):
        message = (
            f"The line has dice for someone else than {listed(map(state.name, race.rolling))}."
        )
        raise Refusal("missing-die", message, "Enter the roll again.")
    if missing := [state.name(player) for player in race.rolling if player not in rolls]:
        raise Refusal(
            "missing-die", f"There are no dice for {listed(missing)}.", "Enter the roll again."
        )


def _roll_car(
    draft: StreetDraft, race: Race, kind: c.RoundKind, car: c.CarRoll, checks: Sequence[str]
) -> int:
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
                _leave_unused(draft, player, kind, [die])
            elif not die:
                message = f"{name} is still running, so the {stat.title()} die must be rolled."
                raise Refusal("missing-die", message, "A - stands only for a die after a wreck.")
            else:
                score += _check(draft, player, kind, stat, die, hurts)
    if kind != "tiebreak":
        draft.emit(e.Scored(player, score))
    return score


def _check(draft: StreetDraft, player: str, kind: str, stat: str, die: Die, hurts: bool) -> int:
    state = draft.state
    *discarded, last = die
    for face in discarded:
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
    if last.value == D8 and hurts:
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
        if player != STRANGER and state.players[player].wrecks >= WRECKS_FOR_A_CURSE:
            achieve(draft, state.players[player], titles.CURSED)


def _leave_unused(draft: StreetDraft, player: str, kind: str, dice: Sequence[Die]) -> None:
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


def _break_tie(
    draft: StreetDraft, race: Race, results: dict[str, int], rolls: dict[str, c.CarRoll]
) -> None:
    rest = {player: result for player, result in results.items() if player in race.running}
    if len(rest) > 1 and all(draft.state.race_stat(player, "skill") <= 1 for player in rest):
        if any(rolls[player].total for player in rest):
            message = "With Skill 1 or less the lowest die wins, and a total does not show it."
            raise Refusal("missing-die", message, "Type the dice themselves.")
        rest = {player: -rolls[player].dice[0][-1].value for player in rest}
    _settle(draft, race, best(rest) or race.leaders)


def _settle(draft: StreetDraft, race: Race, leaders: list[str]) -> None:
    if len(leaders) > 1:
        draft.emit(e.TiebreakOwed(tuple(leaders)))
    else:
        finish(draft, race, leaders[0] if leaders else None)


@decide.on(c.Forfeit)
def forfeit(draft: StreetDraft, command: c.Forfeit) -> None:
    driver, race = driver_of(draft.state, command.player), open_race(draft.state)
    if driver.id not in race.running:
        raise Refusal("not-racing", f"{driver.name} is not running in this race.", "See `status`.")
    if race.phase == "setup":
        raise Refusal("wrong-round", "The race has not started.", "To call it off, type: cancel")
    draft.emit(e.Forfeited(driver.id))
    if race.phase == "tiebreak":
        _settle(draft, race, [it for it in race.level if it != driver.id])
    elif not race.running:
        finish(draft, race, None)
