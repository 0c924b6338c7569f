"""From a typed line to a judged command: `;`, `force`, `others`, the game's grammar, table talk."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from ledger import games
from ledger.history.history import History
from ledger.language.details import unknown_word
from ledger.language.scope import Scope
from ledger.language.text import first_word, fold, split_at, tidy, unreadable
from ledger.model import limits
from ledger.model.draft import Draft
from ledger.model.entries import Forced
from ledger.model.errors import Refusal
from ledger.model.game import Game
from ledger.model.kinds import Command
from ledger.model.state import GameState
from ledger.model.words import listed

# Those who have yet to act, who are not the everyone that bets.
_OTHERS = re.compile(
    r"(?i)(?:(?:the |all )?others|every(?:one|body)(?: else)?):? (?!bet|wager)(.+)"
)


class Resolved(NamedTuple):
    """`text` is what the entry will say: as typed, or spelled out if the program rolled."""

    text: str
    command: Command
    forced_because: str | None = None


class Statement(NamedTuple):
    """One entry's worth, in the strict notation. It stands for all that was `typed`, if that is
    given, and may have been `resolved` already."""

    text: str
    typed: str = ""
    resolved: Resolved | None = None
    is_talk: bool = False


class Judged(NamedTuple):
    draft: Draft[GameState]
    forced: Forced | None


class Present(Scope[GameState]):
    """The scope of the next entry, where a line may refer to the past."""

    def __init__(self, history: History, random: Random, folder: Path | None) -> None:
        super().__init__(history.state, len(history.entries) + 1, random, folder)
        self.history = history


class Rehearsed(NamedTuple):
    """A command that restates an earlier line has no draft."""

    command: Command
    draft: Draft[GameState] | None


def game_named_in(line: str) -> Game[GameState]:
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
    game: Game[GameState], scope: Scope[GameState], line: str
) -> tuple[list[Statement], str]:
    """Cut the first statement off a line. `others work`, or table talk, may stand for several."""
    text, rest = cut(game, scope, line)
    found = _OTHERS.fullmatch(text)
    try:
        if not found or game.grammar.is_a_players_line(scope, text):
            resolved = resolve(game, scope, Statement(text))
            if ":" not in text and " sees " in text and _has_two_views(game, scope, text):
                raise unreadable("That is two views.", "Bea: sees Al as a pal")
            return [Statement(text, resolved=resolved)], rest
        if not (waiting := game.waiting_for(scope.state)):
            if not scope.state.turn:
                raise Refusal("no-turn", "The first turn has not begun.", "Type: turn")
            raise Refusal("no-change", "Everyone has acted this turn.", "Type: turn")
        each = [f"{scope.state.name(player)}: {found[1]}" for player in waiting]
        game.grammar.read(scope.scratch(), each[0])
        return [*map(Statement, game.matcher(scope.state).condensed(each))], rest
    except Refusal as refusal:
        if not scope.state.title:
            raise
        try:
            return _loosely(game, scope, text, refusal), rest
        except Refusal as unread:
            unread.part = text if text != line else ""
            raise


def _has_two_views(game: Game[GameState], scope: Scope[GameState], text: str) -> bool:
    """`Al sees Bea as a rival and Bea admires Al` is table talk, though it reads as one view."""
    return any(str(it).count(": sees ") > 1 for it in game.matcher(scope.state).readings(text))


def resolve(game: Game[GameState], scope: Scope[GameState], statement: Statement) -> Resolved:
    if statement.resolved:
        return statement.resolved
    scope.rolled = False
    line, why = _unforced(game, scope, statement.text)
    command = game.grammar.read(scope, line)
    if scope.rolled:
        return Resolved(spelled(game, scope.state, command, why), command, why)
    return Resolved(statement.typed or statement.text, command, why)


def rehearsed(
    game: Game[GameState], scope: Scope[GameState], line: str, seat: str = ""
) -> list[Rehearsed]:
    """What a line would do, with no dice really rolled. A `seat` may send only its own."""
    done, scope = [], scope.scratch()
    while line:
        statements, line = next_statements(game, scope, line)
        more, scope = _rehearsal(game, scope, statements, seat)
        done += more
    return done


def _rehearsal(
    game: Game[GameState],
    scope: Scope[GameState],
    statements: Iterable[Statement],
    seat: str = "",
) -> tuple[list[Rehearsed], Scope[GameState]]:
    done, scope = [], scope.scratch()
    for statement in statements:
        line, draft = resolve(game, scope, statement), None
        if seat:
            require_own(game, scope.state, line, seat)
        if type(line.command) in game.commands:
            draft = judge(game, scope.state, scope.entry, line).draft
            scope = Scope(draft.state, scope.entry + 1, Random(0), scope.folder)
        done.append(Rehearsed(line.command, draft))
    return done, scope


def _loosely(
    game: Game[GameState], scope: Scope[GameState], text: str, strict: Refusal
) -> list[Statement]:
    from ledger.language import interpreter

    line, why = _unforced(game, scope, text)

    def statements(reading: Sequence[str]) -> list[Statement]:
        texts = [f"force {it} because {why}" if why else it for it in reading]
        return [Statement(it, "" if texts[1:] else text, is_talk=True) for it in texts]

    def trial(reading: Sequence[str]) -> interpreter.Outcome | Refusal:
        try:
            done, after = _rehearsal(game, scope, statements(reading))
        except Refusal as refusal:
            return refusal
        events = [event for it in done if it.draft for event in it.draft.events]
        return interpreter.Outcome(after.state, events, [it.command for it in done if not it.draft])

    matcher = scope.history.matcher() if isinstance(scope, Present) else game.matcher(scope.state)
    return statements(interpreter.meant(matcher, line, trial, strict))


def require_own(game: Game[GameState], state: GameState, line: Resolved, player: str) -> None:
    if line.forced_because or not game.is_own(state, line.command, player):
        message = f"That line is not {state.name(player)}'s to send."
        raise Refusal("not-yours", message, "It can be typed at the laptop.")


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
        raise Refusal(
            "too-long",
            f"With its names in full, the line passes {limits.LINE_CHARACTERS:,} characters.",
            "Split it into several lines, or use shorter names.",
        )


def _is_forced(game: Game[GameState], scope: Scope[GameState], statement: str) -> bool:
    if first_word(statement)[0] not in ("force", "force:"):
        return False
    return not game.grammar.is_a_players_line(scope, statement)


def _unforced(
    game: Game[GameState], scope: Scope[GameState], statement: str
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


def _split_reason(scope: Scope[GameState], text: str) -> tuple[str, str]:
    """Split at the first `because` that is no part of a name."""
    names = [fold(name) for name in scope.state.names() if "because" in fold(name)]
    for found in re.finditer(r"(?i),? because(?= )", text):
        end = len(fold(text[: found.end()]))
        named = (it for name in names for it in re.finditer(re.escape(name), fold(text)))
        if not any(it.start() < end <= it.end() and it[0] != "because" for it in named):
            return text[: found.start()].strip(), text[found.end() :].strip()
    return text, ""


def cut(game: Game[GameState], scope: Scope[GameState], line: str) -> tuple[str, str]:
    for found in re.finditer(";", line):
        head, rest = line[: found.start()].strip(), tidy(line[found.end() :].strip(" ;"))
        if not head or (len(re.findall('["“”]', head)) % 2 and '"' in rest.replace("”", '"')):
            continue
        if _inside_a_name(scope, head, line):
            continue
        if _is_forced(game, scope, head):
            break
        clauses = game.grammar.clauses(scope, head)
        # How each of two sees the other is said in one breath.
        if clauses and clauses[0].verb.name == "sees" and re.match(r"[^:;]+: sees .+ as ", rest):
            return head, rest
        if clauses and (clauses[0].is_free_text() or clauses[0].verb.name == "adjust"):
            break
        takes_a_name = clauses and clauses[0].rest and clauses[0].verb.words == "name"
        if not takes_a_name or (":" in head and not clauses[0].who) or not rest:
            return head, rest
        if game.grammar.looks_like_line(rest):
            return head, rest
        if not scope.state.title and game.matcher(scope.state).readings(rest.partition(";")[0]):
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
