"""Where Street's features enter their readers, rules and spellings, beside the shared ones."""

from ledger.games.common import features as shared
from ledger.games.street.state import StreetState
from ledger.language.grammar import Grammar
from ledger.language.scope import Scope
from ledger.model.draft import Draft
from ledger.model.kinds import Dispatch

StreetScope = Scope[StreetState]
grammar: Grammar[StreetState] = Grammar(shared.grammar)
StreetDraft = Draft[StreetState]
decide: Dispatch[StreetDraft, None] = Dispatch(shared.decide)
spell: Dispatch[StreetState, str] = Dispatch(shared.spell)
