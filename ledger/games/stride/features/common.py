"""What several Stride rules ask or do."""

from typing import Literal

from ledger.games.common.rules import require_players, require_running
from ledger.games.stride.events import Withdrawn
from ledger.games.stride.rulebook import StrideDraft
from ledger.games.stride.state import Racer, StrideState
from ledger.model.events import PassChanged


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
