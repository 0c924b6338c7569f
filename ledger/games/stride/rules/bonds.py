"""Bonds, and how each side sees theirs."""

from ledger.games.stride import commands as c
from ledger.games.stride import events as e
from ledger.games.stride.rules.base import StrideDraft, decide, place_of, racer_of
from ledger.games.stride.state import Pair, StrideState, pair
from ledger.games.table.rules import require_players


def _together(state: StrideState, players: Pair) -> bool:
    first, second = (place_of(state, player) for player in players)
    return first is not None and first == second


def _has_bond(state: StrideState, players: Pair) -> bool:
    """One proposed in this turn holds only while the two stay together."""
    return players in state.bonds or (players in state.proposals and _together(state, players))


@decide.on(c.Bond)
def bond(draft: StrideDraft, command: c.Bond) -> None:
    state = draft.state
    first, second = (racer_of(state, player) for player in command.players)
    players = pair(first.id, second.id)
    if _has_bond(state, players):
        draft.warnings.append(
            f"{first.name} and {second.name} already have a bond, so nothing changes."
        )
        return
    met_before = state.met.get(players, state.turn) < state.turn
    if not met_before and _together(state, players):
        draft.emit(e.BondProposed(players))
        if state.resolved:
            draft.emit(e.Bonded(players, state.turn + 1, rests_on_turn=True))
        return
    if not met_before:
        draft.object(
            "strangers",
            f"{first.name} and {second.name} have never shared a facility, a race or a festival.",
            "Have them train or race together first.",
        )
    draft.emit(e.Bonded(players, state.turn + 1 if state.resolved else state.turn))


@decide.on(c.Sees)
def sees(draft: StrideDraft, command: c.Sees) -> None:
    state = draft.state
    require_players(state, command.player, command.other)
    players = pair(command.player, command.other)
    if not _has_bond(state, players):
        first, second = state.name(command.player), state.name(command.other)
        draft.object(
            "no-bond", f"{first} and {second} have no bond.", f"First type: bond {first}, {second}"
        )
    draft.emit(e.Regarded(command.player, command.other, command.text))
