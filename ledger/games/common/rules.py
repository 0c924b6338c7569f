"""Rules that several features of both games call on."""

from collections.abc import Iterable, Mapping

from ledger.games.common.rulebook import CommonDraft
from ledger.language.dice import Face
from ledger.model import events as e
from ledger.model.errors import Refusal
from ledger.model.state import GameState


def check_result(stat: int, face: int) -> int:
    """Both games roll under a stat, and score the difference."""
    return max(stat - face, 0)


def best(scores: Mapping[str, int]) -> list[str]:
    """Everyone who shares the highest score."""
    top = max(scores.values(), default=0)
    return [player for player, score in scores.items() if score == top]


def require_players(state: GameState, *players: str) -> None:
    """A correction can take away someone whom later lines mention."""
    if any(player not in state.players for player in players):
        raise Refusal(
            "gone", f"It names a {state.player_noun} who is not in the game.", "Drop or change it."
        )


def require_running(state: GameState) -> None:
    if state.ended:
        hint = "To add something forgotten, `undo` the end, or `insert` the line before it."
        raise Refusal("game-over", "The game has ended and its titles are awarded.", hint)


def require_turn(draft: CommonDraft, player: str) -> None:
    """The player may act: the game is under way and they are at the table."""
    state = draft.state
    require_running(state)
    require_players(state, player)
    if not state.turn:
        raise Refusal("no-turn", "Actions belong to a turn, and none has begun.", "Type: turn")
    if state.players[player].away:
        name = state.name(player)
        draft.object("away", f"{name} has left the table.", f"First type: {name}: return")


def roll_all(
    draft: CommonDraft, player: str, purpose: str, sides: int, faces: Iterable[Face]
) -> int:
    """Record dice that are no checks, and add them up."""
    total = 0
    for face in faces:
        if face.value > sides:
            raise Refusal(
                "bad-die", f"A d{sides} cannot show {face.value}.", "Type the roll again."
            )
        draft.emit(e.DieRolled(player, purpose, sides, face.value, by_program=face.by_program))
        total += face.value
    return total
