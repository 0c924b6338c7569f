"""From a typed line to a judged command: `;`, `force`, `others`, and then the game's grammar."""

import re
from typing import NamedTuple

from ledger import games
from ledger.core import limits
from ledger.core.entries import Forced
from ledger.core.errors import Refusal
from ledger.core.kinds import Command
from ledger.core.words import listed
from ledger.games.draft import Draft
from ledger.games.game import Game
from ledger.games.scope import Scope
from ledger.games.table.state import TableState
from ledger.notation.details import unknown_word
from ledger.notation.text import first_word, fold, split_at, tidy, unreadable

_OTHERS = re.compile(r"(?i)(?:(?:the |all )?others|every(?:one|body)(?: else)?):? (.+)")


class Resolved(NamedTuple):
    """`text` is what the entry will say: as typed, or spelled out if the program rolled."""

    text: str
    command: Command
    forced_because: str | None = None


class Judged(NamedTuple):
    draft: Draft[TableState]
    forced: Forced | None


def game_named_in(line: str) -> Game[TableState]:
    """The game that a campaign's first line asks for."""
    verb, rest = first_word(line)
    if verb.rstrip(":") != "game":
        openings = listed((f"`game {name} TITLE`" for name in games.NAMES), "or")
        raise Refusal("no-game", "A campaign starts by naming its game.", f"Begin with {openings}.")
    name = first_word(rest)[0].rstrip(":,;")
    if name not in games.NAMES:
        raise unknown_word("game", name, games.NAMES)
    return games.load(name)


def next_statements(
    game: Game[TableState], scope: Scope[TableState], line: str
) -> tuple[list[str], str]:
    """Cut the first statement off a line. `others work` is one statement for each of them."""
    statement, rest = _cut(game, scope, line)
    found = _OTHERS.fullmatch(statement)
    if not found or game.grammar.is_a_players_line(scope, statement):
        return [statement], rest
    if not (waiting := game.waiting_for(scope.state)):
        raise Refusal("no-change", "Everyone has acted this turn.", "Type: turn")
    return [f"{scope.state.name(player)}: {found[1]}" for player in waiting], rest


def resolve(game: Game[TableState], scope: Scope[TableState], statement: str) -> Resolved:
    line, why = _unforced(game, scope, statement)
    command = game.grammar.read(scope, line)
    if scope.rolled:
        statement = spelled(game, scope.state, command, why)
    return Resolved(statement, command, why)


def judge(game: Game[TableState], state: TableState, entry: int, line: Resolved) -> Judged:
    why = line.forced_because
    draft = game.decide(state, line.command, entry, None if why else ())
    require_spelling(game, state, line.command, why)
    if why and not draft.waived:
        draft.warnings.append("The rules allow this line, so nothing had to be forced.")
    return Judged(draft, Forced(why, tuple(draft.waived)) if why and draft.waived else None)


def spelled(
    game: Game[TableState], state: TableState, command: Command, forced_because: str | None
) -> str:
    line: str = game.spell(state, command)
    return f"force {line} because {forced_because}" if forced_because and line else line


def require_spelling(
    game: Game[TableState], state: TableState, command: Command, why: str | None
) -> None:
    """An export spells every line out in full, and must import again."""
    if max(map(len, spelled(game, state, command, why).split("\n"))) > limits.LINE_CHARACTERS:
        raise Refusal(
            "too-long",
            f"With its names in full, the line passes {limits.LINE_CHARACTERS:,} characters.",
            "Split it into several lines, or use shorter names.",
        )


def _is_forced(game: Game[TableState], scope: Scope[TableState], statement: str) -> bool:
    if first_word(statement)[0] not in ("force", "force:"):
        return False
    return not game.grammar.is_a_players_line(scope, statement)


def _unforced(
    game: Game[TableState], scope: Scope[TableState], statement: str
) -> tuple[str, str | None]:
    if not _is_forced(game, scope, statement):
        return statement, None
    line, why = _split_reason(scope, first_word(statement)[1])
    if not line or not why:
        raise unreadable(
            "A forced line needs a reason, which goes on record.",
            "force Ahmed: work because we gave him overtime",
        )
    clauses = game.grammar.clauses(scope, line)
    if clauses and clauses[0].verb.name == "adjust":  # it has a reason of its own
        own, forced = split_at("because", why)
        return f"{line} because {own}", forced or own
    return line, why


def _split_reason(scope: Scope[TableState], text: str) -> tuple[str, str]:
    """Split at the first `because` that is no part of a name."""
    names = [fold(name) for name in scope.state.names() if "because" in fold(name)]
    for found in re.finditer(r"(?i),? because(?= )", text):
        end = len(fold(text[: found.end()]))
        named = (it for name in names for it in re.finditer(re.escape(name), fold(text)))
        if not any(it.start() < end <= it.end() and it[0] != "because" for it in named):
            return text[: found.start()].strip(), text[found.end() :].strip()
    return text, ""


def _cut(game: Game[TableState], scope: Scope[TableState], line: str) -> tuple[str, str]:
    for found in re.finditer(";", line):
        head, rest = line[: found.start()].strip(), tidy(line[found.end() :].strip(" ;"))
        if not head or _inside_a_name(scope, head, line):
            continue
        if _is_forced(game, scope, head):
            break
        clauses = game.grammar.clauses(scope, head)
        if clauses and (clauses[0].is_free_text() or clauses[0].verb.name == "adjust"):
            break
        takes_a_name = clauses and clauses[0].rest and clauses[0].verb.words == "name"
        if not takes_a_name or (":" in head and not clauses[0].who) or not rest:
            return head, rest
        if game.grammar.looks_like_line(rest):
            return head, rest
    return line, ""


def _inside_a_name(scope: Scope[TableState], head: str, line: str) -> bool:
    names = [fold(name) for name in scope.state.names() if ";" in name]
    text, index = fold(line), head.count(";")
    return any(
        text.count(";", 0, found.start()) <= index < text.count(";", 0, found.end())
        for name in names
        for found in re.finditer(re.escape(name), text)
    )
