"""Where Stride's features enter their readers, rules and spellings, beside the shared ones."""

from ledger.games.common import features as shared
from ledger.games.stride.state import StrideState
from ledger.language.grammar import Grammar
from ledger.language.scope import Scope
from ledger.model.draft import Draft
from ledger.model.kinds import Dispatch

StrideScope = Scope[StrideState]
grammar: Grammar[StrideState] = Grammar(shared.grammar)
StrideDraft = Draft[StrideState]
decide: Dispatch[StrideDraft, None] = Dispatch(shared.decide)
spell: Dispatch[StrideState, str] = Dispatch(shared.spell)
