"""Choosing how much of a pasted line is wrapping."""

from contextlib import suppress

from ledger.language import wrapping
from ledger.language.lines import Statement, cut, next_statements, resolve
from ledger.language.scope import Scope
from ledger.language.text import first_word
from ledger.language.tokens import PLAYER
from ledger.model.errors import Readings, Refusal
from ledger.model.game import Game
from ledger.model.state import GameState


def unwrapped(game: Game[GameState], scope: Scope[GameState], line: str) -> str:
    """A tidied line, less any wrapping that keeps it from being read."""
    layers, sender, _, is_notice = wrapping.peeled(line)
    # Table talk has no say here, as it would take a list's number for a die.
    if not layers or reads(game, scope, line, strictly=True):
        return line
    last = layers[-1]
    is_tables = first_word(last)[0] in game.grammar.table_verbs
    if is_notice:
        return last if is_tables and reads(game, scope, last, strictly=True) else ""
    if not sender or not last:
        return next((it for it in layers[:-1] if last and reads(game, scope, it)), last)
    # A message that is a whole line, such as `race Ahmed, Mei`, is not about its sender.
    is_whole = is_tables or game.grammar.is_a_players_line(scope, last)
    if is_whole and reads(game, scope, last, strictly=True):
        return last
    player = _player_called(scope, sender)
    own = f"{player}: {last}" if player else last
    # What looked like a sender may be the start of the line, as in `20:45 driver Mei: skill 4`.
    for text in (*layers[:-1], own):
        if reads(game, scope, text, strictly=True):
            return text
    if is_whole or _has_a_subject(game, scope, last):
        return last
    # A player's own action never falls to another. Bare dice go to whoever owes them.
    is_action = game.grammar.player_verb(first_word(last)[0])
    return own if is_action or reads(game, scope, own) else last


def _has_a_subject(game: Game[GameState], scope: Scope[GameState], message: str) -> bool:
    """`then mei works` is about Mei, and `racing mei` is about its sender too."""
    line = game.matcher(scope.state).line(message)
    start = min((it.start for it in line.of_kind(PLAYER)), default=None)
    if not start:
        return start == 0
    return reads(game, scope, line.replaced(dict.fromkeys(range(start), "")))


def _player_called(scope: Scope[GameState], sender: str) -> str:
    """A chat may show more of a name than the table uses, or less."""
    with suppress(Refusal):
        return scope.players(sender).label
    first = sender.partition(" ")[0]
    return first if scope.players.exact(first) else ""


def reads(
    game: Game[GameState], scope: Scope[GameState], line: str, strictly: bool = False
) -> bool:
    """Whether its first statement means anything, allowed or not."""
    scratch = scope.scratch()
    try:
        if strictly:
            resolve(game, scratch, Statement(cut(game, scratch, line)[0]))
        else:
            resolve(game, scratch, next_statements(game, scratch, line)[0][0])
    except Refusal as refusal:
        return isinstance(refusal, Readings)
    return True
