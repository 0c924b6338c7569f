"""Choosing how much of a pasted line is wrapping."""

from ledger.core.errors import Readings, Refusal
from ledger.core.lines import Statement, cut, next_statements, resolve
from ledger.games.game import Game
from ledger.games.scope import Scope
from ledger.games.table.state import TableState
from ledger.notation import wrapping
from ledger.notation.text import first_word


def unwrapped(game: Game[TableState], scope: Scope[TableState], line: str) -> str:
    """A tidied line, less any wrapping that keeps it from being read."""
    # Table talk has no say here, as it would take a list's number for a die.
    if not (others := wrapping.unwrapped(line)) or _reads(game, scope, line, strictly=True):
        return line
    last = others[-1]
    # A message that is a whole line, such as `race Ahmed, Mei`, is not about its sender.
    whole = any(it.endswith(f": {last}") for it in others) and (
        first_word(last)[0] in game.grammar.table_verbs
        or game.grammar.is_a_players_line(scope, last)
    )
    layers = (*([last] if whole else []), *others[:-1])
    return next((it for it in layers if _reads(game, scope, it)), last)


def _reads(
    game: Game[TableState], scope: Scope[TableState], line: str, strictly: bool = False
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
