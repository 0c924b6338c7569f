"""A campaign's frame: its first line, switches, sessions, turns and end."""

import re
from datetime import date

from ledger.games.common.rulebook import (
    CommonDraft,
    CommonScope,
    closed,
    decide,
    grammar,
    joined,
    spell,
)
from ledger.games.common.rules import require_running
from ledger.language.details import unknown_word
from ledger.language.grammar import nothing_more
from ledger.language.numbers import number
from ledger.language.text import first_word, fold, unreadable
from ledger.model import events as e
from ledger.model.errors import Refusal, Remedy
from ledger.model.kinds import Command
from ledger.model.state import GameState


class StartGame(Command, frozen=True, tag="game/1"):
    game: str
    title: str


class SetRule(Command, frozen=True, tag="rule/1"):
    name: str
    value: str


class StartSession(Command, frozen=True, tag="session/1"):
    date: str = ""
    title: str = ""


class NextTurn(Command, frozen=True, tag="turn/1"):
    number: int | None = None


class EndGame(Command, frozen=True, tag="end/1"):
    pass


STORED = (StartGame, SetRule, StartSession, NextTurn, EndGame)


@grammar.table("game", "game street Friday Night Tofu", "name")
def read_game(scope: CommonScope, text: str) -> StartGame:
    game, title = first_word(text)
    if scope.state.title and game.strip("!,") in ("over", "on", "night"):
        raise unknown_word("command", f"game {game}", ("end", "session", "turn"))
    return StartGame(game.rstrip(":,"), title or "Untitled")


@grammar.table("rule", "rule dead-heat each")
def read_rule(scope: CommonScope, text: str) -> SetRule:
    switches = scope.state.switches
    *words, value = fold(text).split() or [""]
    name = "-".join(words).replace("_", "-").rstrip(":") or value
    if name.removesuffix("-per") in switches and name not in switches:
        name, value = name.removesuffix("-per"), f"per-{value}"
    if name not in switches:
        raise unknown_word("switch", name, switches)
    if switches[name].counts:
        value = str(number(value if words else "", f"The number of {name}", 1))
    elif value not in switches[name].values:
        options = " or ".join(f"`rule {name} {it}`" for it in switches[name].values)
        raise Refusal(
            "bad-switch", f"The switch {name} has no value “{value}”.", f"Type {options}."
        )
    return SetRule(name, value)


@grammar.table("session", "session 2026-12-18 Rematch night", "name")
def read_session(scope: CommonScope, text: str) -> StartSession:
    text = _without_own_number(scope.state, text)
    word, title = first_word(text)
    if not re.fullmatch(r"[0-9]{1,4}([-/.][0-9]{1,4}){2}[,:]?", word):
        return StartSession(title=text)
    try:
        return StartSession(date.fromisoformat(word.rstrip(",:")).isoformat(), title)
    except ValueError:
        problem = f"“{word}” is not a date written year-month-day."
        raise unreadable(problem, "session 2026-12-18") from None


def _next_session(state: GameState) -> int:
    return state.session + 1 if state.turn else 1


def _without_own_number(state: GameState, text: str) -> str:
    return re.sub(rf"^#?{_next_session(state)}(?:[:,.]?(?: [-–—:])?(?: |$)|:)", "", text)


@grammar.table("turn", "turn")
def read_turn(scope: CommonScope, text: str) -> NextTurn:
    text = text.removesuffix(":")
    return NextTurn(number(text, "The turn's number") if text else None)


@grammar.table("end", "end")
def read_end(scope: CommonScope, text: str) -> EndGame:
    nothing_more(text, "end")
    return EndGame()


def next_turn_number(state: GameState, command: NextTurn) -> int:
    require_running(state)
    number = state.turn + 1
    if command.number not in (None, number):
        message = f"The next turn is {number}, not {command.number}."
        refusal = Refusal("wrong-turn", message, "A bare `turn` always starts the next one.")
        raise refusal.with_suggestion(f"turn {number}")
    return number


@decide.on(StartGame)
def start_game(draft: CommonDraft, command: StartGame) -> None:
    if draft.state.title:
        message = f"This ledger already holds the campaign “{draft.state.title}”."
        hint = Remedy("Give a new campaign a file of its own.", "own-file")
        raise Refusal("game-begun", message, hint)
    draft.emit(e.GameStarted(command.game, command.title))


@decide.on(SetRule)
def set_rule(draft: CommonDraft, command: SetRule) -> None:
    require_running(draft.state)
    draft.emit(e.RuleSet(command.name, command.value))


@decide.on(StartSession)
def start_session(draft: CommonDraft, command: StartSession) -> None:
    state = draft.state
    require_running(state)
    draft.emit(e.SessionStarted(_next_session(state), command.date, command.title))


@spell.on(StartGame)
def spell_game(state: GameState, command: StartGame) -> str:
    return closed(f"game {command.game} {command.title}")


@spell.on(SetRule)
def spell_rule(state: GameState, command: SetRule) -> str:
    return f"rule {command.name} {command.value}"


@spell.on(StartSession)
def spell_session(state: GameState, command: StartSession) -> str:
    text = joined(command.date, command.title)
    if _without_own_number(state, text) != text:  # A title such as 2 Fast keeps its number.
        text = f"{_next_session(state)}: {text}"
    return closed(joined("session", text))


@spell.on(NextTurn)
def spell_turn(state: GameState, command: NextTurn) -> str:
    return joined("turn", command.number)


@spell.on(EndGame)
def spell_end(state: GameState, command: EndGame) -> str:
    return "end"
