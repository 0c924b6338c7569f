"""What Street by Street is waiting for, most pressing first."""

from ledger.games.street.events import Debt
from ledger.games.street.rules.aftermath import prize_options
from ledger.games.street.rules.hands import HAND_SIZE
from ledger.games.street.rules.setup import LONE_LEGS
from ledger.games.street.state import Race, StreetState
from ledger.games.table.owed import Owed
from ledger.words import listed


def waiting_for(state: StreetState) -> list[str]:
    return [player for player in state.present() if not state.players[player].actions]


def prizes_are_known(state: StreetState) -> bool:
    """Whether every card of the latest race lists its mods."""
    return bool(state.race and prize_options(state))


def owed(state: StreetState) -> list[Owed]:
    if state.ended:
        return [Owed("The game is over.", example="ceremony")]
    if not state.players:
        return [
            Owed(
                "Who is driving?",
                example="driver Ahmed: pronouns he/him, cash $500, job Clerk, car Junker",
            )
        ]
    if not state.turn:
        return [Owed("When everyone is in, type `turn`.", example="turn")]
    if race := state.open_race:
        return [_in_race(state, race), *_actions(state)]
    debts = [_debt(state, debt) for debt in state.debts if not debt.optional]
    then = "end" if state.turn >= state.planned_turns else "turn"
    done = Owed(f"Everyone has acted in turn {state.turn}. Next: `{then}`.", example=then)
    return debts + (_actions(state) or [done])


def _actions(state: StreetState) -> list[Owed]:
    drivers = [state.players[player] for player in waiting_for(state)]
    if not drivers:
        return []
    names = listed(driver.name for driver in drivers)
    acting = Owed(
        f"Turn {state.turn}: {names} to work, tune, repair or race.",
        f"{drivers[0].name}:",
        f"{drivers[0].name}: work",
    )
    short = [driver.name for driver in drivers if len(driver.hand) < HAND_SIZE]
    if not short or state.rule("hands") != "on":
        return [acting]
    drawing = Owed(
        f"{listed(short)} to draw up to {HAND_SIZE}.",
        f"{short[0]}: draw",
        f"{short[0]}: draw CARD, CARD",
    )
    return [drawing, acting]


def _in_race(state: StreetState, race: Race) -> Owed:
    if not race.course:
        drivers = len(race.drivers)
        length = (
            f"{LONE_LEGS} cards"
            if drivers == 1
            else f"{drivers}, {drivers * 2}, {drivers * 3}... cards"
        )
        return Owed(
            f"The course: name {length}, with commas between.",
            "course",
            "course Straightaway, Hairpin",
        )
    checks = state.next_checks()
    cars = "; ".join(
        f"{state.name(player)} "
        + ", ".join(f"{stat.title()} {state.race_stat(player, stat)}" for stat in checks)
        for player in race.rolling
    )
    if race.phase == "legs":
        where = f"Leg {race.legs_run + 1}, {state.leg_name(race.course[race.legs_run])}"
    elif race.phase == "setup":
        where = "Any wagers or a scene, then the start roll"
    else:
        where = "Tiebreak"
    example = " ".join([race.next_round, *("3612"[: len(checks)] for _ in race.rolling)])
    return Owed(f"{where}: {cars}", race.next_round, example)


def _debt(state: StreetState, debt: Debt) -> Owed:
    name = state.name(debt.player)
    if debt.loser:
        loser = state.players[debt.loser]
        mods = listed(sorted(set(state.mod_names(loser.all_mods()))), "or")
        return Owed(
            f"{name} takes one of {loser.name}'s mods: {mods}",
            "take",
            f"take MOD from {loser.name}",
        )
    if debt.kind == "prize":
        options = listed(state.mod_names(prize_options(state) or ()), "or")
        return Owed(
            f"{name}'s prize: {options or 'the mod on one of the cards raced'}",
            "prize",
            "prize MOD",
        )
    return Owed(
        f"{name}'s d4, against Skill {state.players[debt.player].skill}",
        f"{name}: learn",
        f"{name}: learn 4",
    )
