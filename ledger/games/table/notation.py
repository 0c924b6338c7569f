"""Reading the lines that both games share."""

import re
from collections.abc import Mapping
from datetime import date

from ledger.errors import Refusal
from ledger.games.grammar import Grammar, nothing_more
from ledger.games.scope import Scope
from ledger.games.table import commands as c
from ledger.games.table.state import TableState
from ledger.notation.details import single, unknown_word
from ledger.notation.names import new_name
from ledger.notation.numbers import number
from ledger.notation.text import first_word, fold, split_at, unreadable

TableScope = Scope[TableState]
grammar: Grammar[TableState] = Grammar()


@grammar.table("game", "game street Friday Night Tofu", "name")
def read_game(scope: TableScope, text: str) -> c.StartGame:
    game, title = first_word(text)
    return c.StartGame(game.rstrip(":,"), title or "Untitled")


@grammar.table("rule", "rule dead-heat each")
def read_rule(scope: TableScope, text: str) -> c.SetRule:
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
    return c.SetRule(name, value)


@grammar.table("session", "session 2026-12-18 Rematch night", "name")
def read_session(scope: TableScope, text: str) -> c.StartSession:
    word, title = first_word(text)
    if not re.fullmatch(r"[0-9]{1,4}([-/.][0-9]{1,4}){2}[,:]?", word):
        return c.StartSession(title=text)
    try:
        return c.StartSession(date.fromisoformat(word.rstrip(",:")).isoformat(), title)
    except ValueError:
        problem = f"“{word}” is not a date written year-month-day."
        raise unreadable(problem, "session 2026-12-18") from None


@grammar.table("turn", "turn")
def read_turn(scope: TableScope, text: str) -> c.NextTurn:
    text = text.removesuffix(":")
    return c.NextTurn(number(text, "The turn's number") if text else None)


@grammar.table("end", "end")
def read_end(scope: TableScope, text: str) -> c.EndGame:
    nothing_more(text, "end")
    return c.EndGame()


@grammar.table("note", "note The lights went out.", "free")
def read_note(scope: TableScope, text: str) -> c.Note:
    return c.Note(_some(text, "note The lights went out."))


@grammar.table("aside", "aside Pizza is on Mei next week.", "free")
def read_aside(scope: TableScope, text: str) -> c.Note:
    return c.Note(_some(text, "aside Pizza is on Mei next week."), aside=True)


@grammar.player("say said", "NAME: say Keep the change.", "free")
def read_say(scope: TableScope, player: str, text: str) -> c.Note:
    return c.Note(_some(text, "Ahmed: say Keep the change."), player)


@grammar.player("leave left", "NAME: leave")
def read_leave(scope: TableScope, player: str, text: str) -> c.SetAway:
    nothing_more(text, "Ahmed: leave")
    return c.SetAway(player, True)


@grammar.player("return", "NAME: return")
def read_return(scope: TableScope, player: str, text: str) -> c.SetAway:
    nothing_more(text, "Ahmed: return")
    return c.SetAway(player, False)


@grammar.player("rename", "NAME: rename Sand Shark", "name")
def read_rename(scope: TableScope, player: str, text: str) -> c.Rename:
    return c.Rename(player, new_name(text, scope.state.player_noun))


def split_reason(text: str, example: str) -> tuple[str, str]:
    what, why = split_at("because", text)
    if not what or not why:
        raise unreadable("This needs a change and a reason, which goes on record.", example)
    return what, why


def read_pronouns(details: Mapping[str, list[str]]) -> str:
    return single(details, "pronouns", "they/them")


def _some(text: str, example: str) -> str:
    if not text:
        raise unreadable("The words are missing.", example)
    return text
