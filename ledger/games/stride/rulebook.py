"""Where Stride's features enter their readers, rules and spellings, beside the shared ones."""

from ledger.core.kinds import Dispatch
from ledger.games.draft import Draft
from ledger.games.grammar import Grammar
from ledger.games.scope import Scope
from ledger.games.stride.state import StrideState
from ledger.games.table import features as shared

StrideScope = Scope[StrideState]
grammar: Grammar[StrideState] = Grammar(shared.grammar)
StrideDraft = Draft[StrideState]
decide: Dispatch[StrideDraft, None] = Dispatch(shared.decide)
spell: Dispatch[StrideState, str] = Dispatch(shared.spell)
