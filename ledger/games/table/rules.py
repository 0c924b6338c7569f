"""Rules that hold in both games."""

from collections.abc import Callable, Iterable, Mapping

from ledger import limits
from ledger.errors import Refusal
from ledger.games.draft import Draft
from ledger.games.kinds import Dispatch
from ledger.games.table import commands as c
from ledger.games.table import events as e
from ledger.games.table.state import Player, TableState
from ledger.notation.dice import Face
from ledger.notation.text import fold

TableDraft = Draft[TableState]
decide: Dispatch[TableDraft, None] = Dispatch()


def check_result(stat: int, face: int) -> int:
    """Both games roll under a stat, and score the difference."""
    return max(stat - face, 0)


def best(scores: Mapping[str, int]) -> list[str]:
    """Everyone who shares the highest score."""
    top = max(scores.values(), default=0)
    return [player for player, score in scores.items() if score == top]


def require_players(state: TableState, *players: str) -> None:
    """A correction can take away someone whom later lines mention."""
    if any(player not in state.players for player in players):
        raise Refusal(
            "gone", f"It names a {state.player_noun} who is not in the game.", "Drop or change it."
        )


def require_running(state: TableState) -> None:
    if state.ended:
        raise Refusal(
            "game-over",
            "The game has ended and its titles are awarded.",
            "To add something forgotten, `undo` the end, or `insert` the line before it.",
        )


def require_turn(draft: TableDraft, player: str) -> None:
    """The player may act: the game is under way and they are at the table."""
    state = draft.state
    require_running(state)
    require_players(state, player)
    if not state.turn:
        raise Refusal("no-turn", "Actions belong to a turn, and none has begun.", "Type: turn")
    if state.players[player].away:
        name = state.name(player)
        draft.object("away", f"{name} has left the table.", f"First type: {name}: return")


def require_free_name(state: TableState, name: str, own_id: str) -> None:
    if any(fold(it.name) == fold(name) and it.id != own_id for it in state.players.values()):
        raise Refusal(
            "name-taken",
            f"There is already a {state.player_noun} called {name}.",
            "Pick another name.",
        )


def require_seat(state: TableState, player: str, name: str) -> None:
    require_running(state)
    require_free_name(state, name, player)
    if len(state.players) >= limits.PLAYERS:
        raise Refusal(
            "too-many-players",
            f"A game can have at most {limits.PLAYERS} players.",
            "Start a second campaign for the others.",
        )


def next_turn_number(state: TableState, command: c.NextTurn) -> int:
    require_running(state)
    number = state.turn + 1
    if command.number not in (None, number):
        message = f"The next turn is {number}, not {command.number}."
        refusal = Refusal("wrong-turn", message, "A bare `turn` always starts the next one.")
        raise refusal.with_suggestion(f"turn {number}")
    return number


def roll_all(
    draft: TableDraft, player: str, purpose: str, sides: int, faces: Iterable[Face]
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


def compare_sheet(draft: TableDraft, command: c.Check, look_up: Callable[[c.Figure], int]) -> None:
    require_players(draft.state, command.player)
    name = draft.state.name(command.player)
    differences = [
        f"{figure.name} is {look_up(figure)} in the ledger and {figure.value} on paper"
        for figure in command.figures
        if look_up(figure) != figure.value
    ]
    if differences:
        draft.object(
            "check-failed",
            f"{name}'s {'; '.join(differences)}.",
            f"Look for the slip in `history`, or type: {name}: adjust WHAT +N because WHY",
        )
    draft.emit(e.Checked(command.player, command.figures))


@decide.on(c.StartGame)
def start_game(draft: TableDraft, command: c.StartGame) -> None:
    if draft.state.title:
        raise Refusal(
            "game-begun",
            f"This ledger already holds the campaign “{draft.state.title}”.",
            "Give a new campaign a file of its own, with --ledger FILE.",
        )
    draft.emit(e.GameStarted(command.game, command.title))


@decide.on(c.SetRule)
def set_rule(draft: TableDraft, command: c.SetRule) -> None:
    require_running(draft.state)
    draft.emit(e.RuleSet(command.name, command.value))


@decide.on(c.StartSession)
def start_session(draft: TableDraft, command: c.StartSession) -> None:
    state = draft.state
    require_running(state)
    number = state.session + 1 if state.turn else 1
    draft.emit(e.SessionStarted(number, command.date, command.title))


@decide.on(c.Note)
def note(draft: TableDraft, command: c.Note) -> None:
    if command.speaker:
        require_players(draft.state, command.speaker)
    draft.emit(e.Noted(command.text, command.speaker, command.aside))


@decide.on(c.SetAway)
def set_away(draft: TableDraft, command: c.SetAway) -> None:
    require_running(draft.state)
    require_players(draft.state, command.player)
    player: Player = draft.state.players[command.player]
    if player.away == command.away:
        where, verb = ("has already left", "return") if player.away else ("is here", "leave")
        raise Refusal(
            "no-change", f"{player.name} {where}.", f"Did you mean: {player.name}: {verb}"
        )
    draft.emit(e.AwayChanged(command.player, command.away))


@decide.on(c.Rename)
def rename(draft: TableDraft, command: c.Rename) -> None:
    require_players(draft.state, command.player)
    require_free_name(draft.state, command.name, command.player)
    draft.emit(e.Renamed(command.player, command.name))
