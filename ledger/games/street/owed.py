"""What Street by Street is waiting for, most pressing first."""

from collections.abc import Iterator

from ledger.games.street.events import Debt
from ledger.games.street.features.aftermath import D4, prize_options
from ledger.games.street.features.checks import D8
from ledger.games.street.features.common import waiting_for
from ledger.games.street.features.hands import HAND_SIZE
from ledger.games.street.state import LiveRace, StreetState
from ledger.model.owed import Owed, OwedDie


def owed(state: StreetState) -> list[Owed]:
    if state.ended:
        return []
    if not state.players or not state.turn:
        return [Owed(None, "turn" if state.players else "driver")]
    if race := state.open_race:
        return [*_in_race(state, race), *_actions(state)]
    debts = [_debt(state, debt) for debt in state.debts if not debt.optional]
    then = Owed(None, "end" if state.turn >= state.planned_turns else "turn")
    return debts + (_actions(state) or [then])


def _actions(state: StreetState) -> list[Owed]:
    waiting = waiting_for(state)
    short = [it for it in waiting if len(state.players[it].hand) < HAND_SIZE]
    draws = [Owed(it, "draw") for it in short if state.rule("hands") == "on"]
    return draws + [Owed(it, "action", (), ("work", "tune", "repair", "race")) for it in waiting]


def _in_race(state: StreetState, race: LiveRace) -> Iterator[Owed]:
    if not race.course:
        yield Owed(None, "course")
        return
    for player in race.to_roll:
        dice = (OwedDie(D8, stat, state.race_stat(player, stat)) for stat in state.next_checks())
        yield Owed(player, race.next_round, tuple(dice))


def _debt(state: StreetState, debt: Debt) -> Owed:
    if debt.loser:
        mods = sorted(set(state.mod_names(state.players[debt.loser].all_mods())))
        return Owed(debt.player, "take", choices=tuple(mods), other=debt.loser)
    if debt.kind == "prize":
        return Owed(debt.player, "prize", (), tuple(state.mod_names(prize_options(state) or ())))
    return Owed(debt.player, "learn", (OwedDie(D4, "skill", state.players[debt.player].skill),))
