"""Bonds, and how each side sees theirs."""

from ledger.games.stride import commands as c
from ledger.games.stride import events as e
from ledger.games.stride.rules.base import StrideDraft, decide, place_of, racer_of
from ledger.games.stride.state import pair
from ledger.games.table.rules import require_players


@decide.on(c.Bond)
def bond(draft: StrideDraft, command: c.Bond) -> None:
    state = draft.state
    first, second = (racer_of(state, player) for player in command.players)
    players = pair(first.id, second.id)
    if players in state.bonds or players in state.proposals:
        draft.warnings.append(
            f"{first.name} and {second.name} already have a bond, so nothing changes."
        )
        return
    met_before = state.met.get(players, state.turn) < state.turn
    place = place_of(state, first.id)
    if not met_before and place and place == place_of(state, second.id):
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
    draft.emit(e.Bonded(players, state.turn + state.resolved))


@decide.on(c.Sees)
def sees(draft: StrideDraft, command: c.Sees) -> None:
    state = draft.state
    require_players(state, command.player, command.other)
    players = pair(command.player, command.other)
    if players not in state.bonds and players not in state.proposals:
        first, second = state.name(command.player), state.name(command.other)
        draft.object(
            "no-bond", f"{first} and {second} have no bond.", f"First type: bond {first}, {second}"
        )
    draft.emit(e.Regarded(command.player, command.other, command.text))
