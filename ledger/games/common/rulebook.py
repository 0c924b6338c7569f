"""Where the shared features enter their readers, rules and spellings."""

from ledger.language.grammar import Grammar
from ledger.language.scope import Scope
from ledger.model.draft import Draft
from ledger.model.kinds import Dispatch
from ledger.model.state import GameState

CommonScope = Scope[GameState]
grammar: Grammar[GameState] = Grammar()
CommonDraft = Draft[GameState]
decide: Dispatch[CommonDraft, None] = Dispatch()
spell: Dispatch[GameState, str] = Dispatch()


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word not in (None, ""))


def headed(head: str, details: list[str]) -> str:
    return f"{head}: {', '.join(details)}" if details else head


def closed(line: str) -> str:
    """A closing full stop is dropped on reading, so one that belongs to a name needs a twin."""
    return f"{line}." if line.endswith(".") else line
