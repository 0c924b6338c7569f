"""Where Street's features enter their readers, rules and spellings, beside the shared ones."""

from ledger.core.kinds import Dispatch
from ledger.games.draft import Draft
from ledger.games.grammar import Grammar
from ledger.games.scope import Scope
from ledger.games.street.state import StreetState
from ledger.games.table import features as shared

StreetScope = Scope[StreetState]
grammar: Grammar[StreetState] = Grammar(shared.grammar)
StreetDraft = Draft[StreetState]
decide: Dispatch[StreetDraft, None] = Dispatch(shared.decide)
spell: Dispatch[StreetState, str] = Dispatch(shared.spell)
