"""From one strict line to a judged command: `;`, `force`, the game's grammar and its rules."""

import re
from typing import NamedTuple

from ledger.language.game import SpokenGame
from ledger.language.scope import Scope
from ledger.language.text import first_word, fold, split_at, tidy, unreadable
from ledger.model import limits
from ledger.model.draft import Draft
from ledger.model.entries import Forced
from ledger.model.errors import Refusal
from ledger.model.game import Game
from ledger.model.kinds import Command
from ledger.model.state import GameState

AnyGame = SpokenGame[GameState]

# The refusals of a line's words, as against those of the rules.
UNREAD = (
    "unreadable",
    "unknown-name",
    "ambiguous",
    "bad-name",
    "bad-number",
    "bad-die",
    "dice-count",
)


class Resolved(NamedTuple):
    """`text` is what the entry will say: as typed, or spelled out if the program rolled."""

    text: str
    command: Command
    forced_because: str | None = None


class Judged(NamedTuple):
    draft: Draft[GameState]
    forced: Forced | None


def resolve(game: AnyGame, scope: Scope[GameState], text: str) -> Resolved:
    scope.rolled = 0
    line, why = unforced(game, scope, text)
    command = game.grammar.read(scope, line)
    return Resolved(
        spelled(game, scope.state, command, why) if scope.rolled else text, command, why
    )


def is_strict(game: AnyGame, scope: Scope[GameState], text: str) -> bool:
    """Whether it is in the notation, allowed or not."""
    try:
        resolve(game, scope, text)
    except Refusal:
        return False
    return True


def judge(game: Game[GameState], state: GameState, entry: int, line: Resolved) -> Judged:
    why = line.forced_because
    draft = game.decide(state, line.command, entry, None if why else ())
    require_spelling(game, state, line.command, why)
    if why and not draft.waived:
        draft.warnings.append("The rules allow this line, so nothing had to be forced.")
    return Judged(draft, Forced(why, tuple(draft.waived)) if why and draft.waived else None)


def spelled(
    game: Game[GameState], state: GameState, command: Command, forced_because: str | None
) -> str:
    line: str = game.spell(state, command)
    return f"force {line} because {forced_because}" if forced_because and line else line


def require_spelling(
    game: Game[GameState], state: GameState, command: Command, why: str | None
) -> None:
    """An export spells every line out in full, and must import again."""
    if max(map(len, spelled(game, state, command, why).split("\n"))) > limits.LINE_CHARACTERS:
        message = f"With its names in full, the line passes {limits.LINE_CHARACTERS:,} characters."
        raise Refusal("too-long", message, "Split it into several lines, or use shorter names.")


def _is_forced(game: AnyGame, scope: Scope[GameState], statement: str) -> bool:
    if first_word(statement)[0] not in ("force", "force:"):
        return False
    return not game.grammar.is_a_players_line(scope, statement)


def unforced(game: AnyGame, scope: Scope[GameState], statement: str) -> tuple[str, str | None]:
    if not _is_forced(game, scope, statement):
        return statement, None
    line, why = _split_reason(scope, first_word(statement)[1])
    if not line or not why:
        message = "A forced line needs a reason, which goes on record."
        raise unreadable(message, "force Ahmed: work because we gave him overtime")
    clauses = game.grammar.clauses(scope, line)
    if clauses and clauses[0].verb.name == "adjust":  # it has a reason of its own
        own, forced = split_at("because", why)
        return f"{line} because {own}", forced or own
    return line, why


def _split_reason(scope: Scope[GameState], text: str) -> tuple[str, str]:
    """Split at the first `because` that is no part of a name."""
    names = [fold(name) for name in scope.state.names() if "because" in fold(name)]
    for found in re.finditer(r"(?i),? because(?= )", text):
        end = len(fold(text[: found.end()]))
        named = (it for name in names for it in re.finditer(re.escape(name), fold(text)))
        if not any(it.start() < end <= it.end() and it[0] != "because" for it in named):
            return text[: found.start()].strip(), text[found.end() :].strip()
    return text, ""


def cut(game: AnyGame, scope: Scope[GameState], line: str) -> tuple[str, str]:
    for found in re.finditer(";", line):
        head, rest = line[: found.start()].strip(), tidy(line[found.end() :].strip(" ;"))
        if not head or (len(re.findall('["“”]', head)) % 2 and '"' in rest.replace("”", '"')):
            continue
        if _inside_a_name(scope, head, line):
            continue
        if _is_forced(game, scope, head):
            break
        clauses = game.grammar.clauses(scope, head)
        if clauses and clauses[0].verb.words == "free-until-repeated":
            following = game.grammar.clauses(scope, rest) if ":" in rest else []
            if following and following[0].verb == clauses[0].verb:
                return head, rest
        if clauses and (clauses[0].is_free_text() or clauses[0].verb.name == "adjust"):
            break
        takes_a_name = clauses and clauses[0].rest and clauses[0].verb.words == "name"
        if not takes_a_name or (":" in head and not clauses[0].who) or not rest:
            return head, rest
        if game.grammar.looks_like_line(rest):
            return head, rest
        if not scope.state.title and game.matcher(scope.state).matches(rest.partition(";")[0]):
            return head, rest
    return line, ""


def _inside_a_name(scope: Scope[GameState], head: str, line: str) -> bool:
    names = [fold(name) for name in scope.state.names() if ";" in name]
    text, index = fold(line), head.count(";")
    return any(
        text.count(";", 0, found.start()) <= index < text.count(";", 0, found.end())
        for name in names
        for found in re.finditer(re.escape(name), text)
    )
