"""What Stride by Stride is waiting for, most pressing first."""

from ledger.games.stride.content import STATS
from ledger.games.stride.features.common import D6, dice_at, waiting_for
from ledger.games.stride.state import StrideState
from ledger.model.owed import Owed, OwedDie


def must_rest(state: StrideState) -> list[str]:
    """In this turn or, once it has resolved, in the next."""
    return [player for player in state.present() if state.players[player].injured]


def owed(state: StrideState) -> list[Owed]:
    if state.ended:
        return []
    if not state.calendar:
        return [Owed(None, "pack", choices=("cyber-athletes", "horses", "patrons"))]
    if not state.players or not state.turn:
        return [Owed(None, "turn" if state.players else "racer")]
    late = [it.id for it in state.players.values() if it.catch_up]
    owing = [Owed(it, "train", (OwedDie(D6),) * 2, STATS) for it in late]
    if not state.preseason and not state.card:
        owing.append(Owed(None, "card"))
    for player in waiting_for(state):
        place = state.tokens.get(player)
        dice = dice_at(state, player, place) if place else ()
        owing.append(Owed(player, "action", dice, (place,) if place else _moves(state)))
    return owing or [Owed(None, "end" if state.turn == state.planned_turns else "turn")]


def _moves(state: StrideState) -> tuple[str, ...]:
    card = state.event
    is_open = {
        "rest": card.rest != "closed" and not state.preseason,
        "race": not state.preseason,
        "train": len(card.closes) < len(STATS),
        "attend": bool(card.offer),
    }
    return tuple(move for move in is_open if is_open[move])


def open_places(state: StrideState, player: str) -> list[str]:
    """The facilities, by their stats, and the other moves that are open to this racer now."""
    if state.players[player].injured:
        return ["rest"]
    moves = [it for it in _moves(state) if it != "train"]
    if state.fixture and not state.may_enter(player, state.fixture):
        moves.remove("race")
    return [*(it for it in STATS if it not in state.event.closes), *moves]
