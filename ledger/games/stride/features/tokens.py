"""Tokens, which go down before the card and the dice."""

from ledger.games.common.rules import require_turn
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS
from ledger.games.stride.features import actions
from ledger.games.stride.features.common import dice_at, move_at, stat_choices, withdraw
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar, spell
from ledger.games.stride.state import StrideState
from ledger.language.details import keyword, unknown_word
from ledger.model.errors import Doubt
from ledger.model.kinds import Command

PLACES = (*STATS, "race", "rest", "event")


class PlaceToken(Command, frozen=True, tag="token/1"):
    player: str
    place: str


STORED = (PlaceToken,)


@grammar.player("go", "NAME: go speed")
def read_token(scope: StrideScope, player: str, text: str) -> PlaceToken:
    if keyword(text) not in PLACES:
        raise unknown_word("place", text, PLACES)
    return PlaceToken(player, keyword(text))


@decide.on(PlaceToken)
def place_token(draft: StrideDraft, command: PlaceToken) -> None:
    require_turn(draft, command.player)
    state, racer = draft.state, draft.state.players[command.player]
    actions.require_open(draft, racer, move_at(command.place))
    if state.resolved and state.has_line(racer.id):
        message = (
            f"{state.date} had already settled, and this takes back {racer.name}'s line in it."
        )
        draft.warnings.append(Doubt(f"{message} If it is for the next turn, `turn` was forgotten."))
    actions.reopen(draft)
    withdraw(draft, racer.id, "replaced")
    draft.emit(e.TokenPlaced(racer.id, command.place))
    settle(draft)


def settle(draft: StrideDraft) -> None:
    """Once the card is out, a token is turned away from a closed place. Where there is nothing to
    roll or choose, it is the racer's line."""
    state = draft.state
    for player, place in list(state.tokens.items()) if state.card else ():
        racer, move = state.players[player], move_at(place)
        has_a_choice = place == "event" and len(stat_choices(state, player)) > 1
        if state.has_line(player) or racer.away:
            continue
        if actions.ruled_out(state, racer, move) or (place == "event" and not state.event.offer):
            draft.emit(e.TokenTurnedAway(player))
        elif not dice_at(state, player, place) and not has_a_choice:
            actions.declare(draft, racer, move)


@spell.on(PlaceToken)
def spell_token(state: StrideState, command: PlaceToken) -> str:
    return f"{state.name(command.player)}: go {command.place}"
