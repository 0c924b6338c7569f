"""Taking a seat, leaving it, passing, and changing a name."""

from collections.abc import Mapping

from ledger.games.common.rulebook import CommonDraft, CommonScope, closed, decide, grammar, spell
from ledger.games.common.rules import require_players, require_running
from ledger.language.details import single
from ledger.language.grammar import nothing_more
from ledger.language.names import new_name
from ledger.language.text import fold
from ledger.model import events as e
from ledger.model import limits
from ledger.model.errors import Refusal
from ledger.model.kinds import Command
from ledger.model.state import GameState, Player


class SetAway(Command, frozen=True, tag="away/1"):
    player: str
    away: bool


class Rename(Command, frozen=True, tag="rename/1"):
    player: str
    name: str


class Nickname(Command, frozen=True, tag="nickname/1"):
    player: str
    nickname: str


class Pass(Command, frozen=True, tag="pass/1"):
    """Each game has its own rule for it."""

    player: str


STORED = (SetAway, Rename, Nickname, Pass)


@grammar.player("pass", "NAME: pass")
def read_pass(scope: CommonScope, player: str, text: str) -> Pass:
    nothing_more(text, "Ahmed: pass")
    return Pass(player)


@grammar.player("leave", "NAME: leave")
def read_leave(scope: CommonScope, player: str, text: str) -> SetAway:
    nothing_more(text, "Ahmed: leave")
    return SetAway(player, True)


@grammar.player("return", "NAME: return")
def read_return(scope: CommonScope, player: str, text: str) -> SetAway:
    nothing_more(text, "Ahmed: return")
    return SetAway(player, False)


@grammar.player("rename", "NAME: rename Sand Shark", "name")
def read_rename(scope: CommonScope, player: str, text: str) -> Rename:
    return Rename(player, new_name(text, scope.state.player_noun))


@grammar.player("nickname", "NAME: nickname Sandy", "name")
def read_nickname(scope: CommonScope, player: str, text: str) -> Nickname:
    return Nickname(player, new_name(text, "nickname"))


def read_pronouns(details: Mapping[str, list[str]]) -> str:
    return single(details, "pronouns", "they/them")


def require_free_name(state: GameState, name: str, own_id: str) -> None:
    if any(fold(taken) == fold(name) and player != own_id for taken, player in state.callings()):
        message = f"There is already a {state.player_noun} called {name}."
        raise Refusal("name-taken", message, "Pick another name.")


def require_seat(state: GameState, player: str, name: str) -> None:
    require_running(state)
    require_free_name(state, name, player)
    if len(state.players) >= limits.PLAYERS:
        message = f"A game can have at most {limits.PLAYERS} players."
        raise Refusal("too-many-players", message, "Start a second campaign for the others.")


@decide.on(SetAway)
def set_away(draft: CommonDraft, command: SetAway) -> None:
    require_running(draft.state)
    require_players(draft.state, command.player)
    player: Player = draft.state.players[command.player]
    if player.away == command.away:
        where, verb = ("has already left", "return") if player.away else ("is here", "leave")
        raise Refusal(
            "no-change", f"{player.name} {where}.", f"Did you mean: {player.name}: {verb}"
        )
    draft.emit(e.AwayChanged(command.player, command.away))


@decide.on(Rename)
def rename(draft: CommonDraft, command: Rename) -> None:
    require_players(draft.state, command.player)
    require_free_name(draft.state, command.name, command.player)
    draft.emit(e.Renamed(command.player, command.name))


@decide.on(Nickname)
def nickname(draft: CommonDraft, command: Nickname) -> None:
    require_players(draft.state, command.player)
    require_free_name(draft.state, command.nickname, "")
    draft.emit(e.Nicknamed(command.player, command.nickname))


@spell.on(Nickname)
def spell_nickname(state: GameState, command: Nickname) -> str:
    return closed(f"{state.name(command.player)}: nickname {command.nickname}")


@spell.on(SetAway)
def spell_away(state: GameState, command: SetAway) -> str:
    return f"{state.name(command.player)}: {'leave' if command.away else 'return'}"


@spell.on(Rename)
def spell_rename(state: GameState, command: Rename) -> str:
    return closed(f"{state.name(command.player)}: rename {command.name}")


@spell.on(Pass)
def spell_pass(state: GameState, command: Pass) -> str:
    return f"{state.name(command.player)}: pass"
