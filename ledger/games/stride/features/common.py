"""What several Stride rules ask or do."""

from typing import Literal

from ledger.games.common.rules import require_players, require_running
from ledger.games.stride.content import STATS, Stat
from ledger.games.stride.events import Move, Withdrawn
from ledger.games.stride.rulebook import StrideDraft
from ledger.games.stride.state import Racer, StrideState
from ledger.model.events import PassChanged
from ledger.model.owed import OwedDie

D3, D6, D8 = 3, 6, 8


def racer_of(state: StrideState, player: str) -> Racer:
    require_running(state)
    require_players(state, player)
    return state.players[player]


def waiting_for(state: StrideState) -> list[str]:
    """Those whose line the turn waits for. An injured racer's Rest needs none."""

    def owes_line(player: str) -> bool:
        plan = state.plans.get(player)
        if state.players[player].injured or (state.resolved and player in state.settled):
            return False
        if not plan:
            return not state.has_passed(player)
        return plan.action == "rest" and state.event.rest == "d3" and not plan.dice

    return [player for player in state.present() if owes_line(player)]


def withdraw(draft: StrideDraft, player: str, why: Literal["replaced", "left"]) -> None:
    if player in draft.state.plans:
        draft.emit(Withdrawn(player, why))
    elif draft.state.has_passed(player):
        draft.emit(PassChanged(player, False))


def place_of(state: StrideState, player: str) -> str | None:
    """Where a racer can meet others this turn: a facility, the race or a festival."""
    plan = state.plans.get(player)
    if not plan or plan.action == "rest":
        return None
    if plan.action == "attend":
        return "festival" if state.event.offer == "festival" else None
    return plan.stat or "race"


def move_at(place: str) -> Move:
    """What a racer does where their token is, less any dice."""
    for stat in STATS:
        if stat == place:
            return Move("train", stat)
    return Move("race" if place == "race" else "rest" if place == "rest" else "attend")


def dice_at(state: StrideState, player: str, place: str) -> tuple[OwedDie, ...]:
    card, stats = state.event, state.players[player].stats
    if place in STATS:
        return (OwedDie(D6),) * 2
    if place == "race":
        return tuple(OwedDie(D8, it, stats[it]) for it in STATS)
    if place == "rest":
        return (OwedDie(D3),) if card.rest == "d3" else ()
    against = stats[card.stat] if card.stat else None
    return (OwedDie(card.die, card.stat or "", against),) if card.die else ()


def stat_choices(state: StrideState, player: str) -> list[tuple[str, Stat]]:
    """What attending lets them choose from, each in the card's own word."""
    card, stats = state.event, state.players[player].stats
    if card.offer == "blackout":
        return [(it, it) for it, value in stats.items() if value == min(stats.values())]
    return list(card.choices) if card.offer == "choice" else []
