"""What a player may record from their own phone, and whose consent it takes."""

from ledger.language.intents import Record
from ledger.model.errors import Refusal
from ledger.model.game import Game
from ledger.model.state import GameState


def consent_needed(game: Game[GameState], record: Record, seat: str) -> list[str]:
    """Checked on the very commands that would be stored."""
    for line, before, *_ in record.statements:
        if line.forced_because or not game.is_own(before, line.command, seat):
            raise not_theirs(before, seat)
    partners = [it.line.command.partner for it in record.statements]
    return list(dict.fromkeys(it for it in partners if it))


def not_theirs(state: GameState, seat: str) -> Refusal:
    message = f"That line is not {state.name(seat)}'s to send."
    return Refusal("not-yours", message, "It can be typed at the laptop.")
