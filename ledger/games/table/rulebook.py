"""Where the shared features enter their readers, rules and spellings."""

from ledger.core.kinds import Dispatch
from ledger.games.draft import Draft
from ledger.games.grammar import Grammar
from ledger.games.scope import Scope
from ledger.games.table.state import TableState

TableScope = Scope[TableState]
grammar: Grammar[TableState] = Grammar()
TableDraft = Draft[TableState]
decide: Dispatch[TableDraft, None] = Dispatch()
spell: Dispatch[TableState, str] = Dispatch()


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word not in (None, ""))


def headed(head: str, details: list[str]) -> str:
    return f"{head}: {', '.join(details)}" if details else head


def closed(line: str) -> str:
    """A closing full stop is dropped on reading, so one that belongs to a name needs a twin."""
    return f"{line}." if line.endswith(".") else line
