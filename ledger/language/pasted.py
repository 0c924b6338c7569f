"""Choosing how much of a pasted line is wrapping."""

from contextlib import suppress

from ledger.language import lines, wrapping
from ledger.language.interpreter import Interpreter
from ledger.language.scope import Scope
from ledger.language.text import first_word
from ledger.language.tokens import PLAYER
from ledger.model.errors import Readings, Refusal
from ledger.model.state import GameState


def unwrapped(interpreter: Interpreter, line: str) -> str:
    """A tidied line, less any wrapping that keeps it from being read."""
    grammar, scope = interpreter.game.grammar, interpreter.scope
    layers, sender, _, is_notice = wrapping.peeled(line)
    # Table talk has no say here, as it would take a list's number for a die.
    if not layers or is_notation(interpreter, line):
        return line
    last = layers[-1]
    is_tables = first_word(last)[0] in grammar.table_verbs
    if is_notice:
        return last if is_tables and is_notation(interpreter, last) else ""
    if not sender or not last:
        return next((it for it in layers[:-1] if last and reads(interpreter, it)), last)
    # A message that is a whole line, such as `race Ahmed, Mei`, is not about its sender.
    is_whole = is_tables or grammar.is_a_players_line(scope, last)
    player = _player_called(scope, sender)
    own = f"{player}: {last}" if player else last
    if is_whole and is_notation(interpreter, last):
        # But `race Mei` may be their challenge, or Mei's race alone.
        if player and first_word(last)[0] == "race" and is_notation(interpreter, own):
            named = interpreter.matcher.line(last).values(PLAYER)
            if len(named) == 1 and not named & interpreter.matcher.line(player).values(PLAYER):
                raise Readings([[own], [last]])
        return last
    # What looked like a sender may be the start of the line, as in `20:45 driver Mei: skill 4`.
    for text in (*layers[:-1], own):
        if is_notation(interpreter, text):
            return text
    if player and not is_whole and interpreter.matcher.line(last).of_kind("MYSELF"):
        return interpreter.matcher.said_by(player, last)[0]
    if is_whole or _has_a_subject(interpreter, last):
        return last
    # A player's own action never falls to another. Bare dice go to whoever owes them.
    is_action = grammar.player_verb(first_word(last)[0])
    return own if is_action or reads(interpreter, own) else last


def _has_a_subject(interpreter: Interpreter, message: str) -> bool:
    """`then mei works` is about Mei, and `racing mei` is about its sender too."""
    line = interpreter.matcher.line(message)
    start = min((it.start for it in line.of_kind(PLAYER)), default=None)
    if not start:
        return start == 0
    return reads(interpreter, line.replaced(dict.fromkeys(range(start), "")))


def _player_called(scope: Scope[GameState], sender: str) -> str:
    """A chat may show more of a name than the table uses, or less."""
    with suppress(Refusal):
        return scope.players(sender).label
    first = sender.partition(" ")[0]
    return first if scope.players.exact(first) else ""


def is_notation(interpreter: Interpreter, line: str) -> bool:
    game, scope = interpreter.game, interpreter.scope
    return lines.is_strict(game, scope, lines.cut(game, scope, line)[0])


def reads(interpreter: Interpreter, line: str) -> bool:
    """Whether its first statement means anything, allowed or not."""
    text = lines.cut(interpreter.game, interpreter.scope, line)[0]
    return is_notation(interpreter, line) or bool(interpreter.matcher.matches(text))
