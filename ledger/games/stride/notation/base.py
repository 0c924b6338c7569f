"""The names that Stride lines look up."""

from ledger.games.grammar import Grammar
from ledger.games.scope import Scope
from ledger.games.stride.content import STATS, Stat
from ledger.games.stride.state import StrideState
from ledger.games.table import notation as table
from ledger.notation.names import Names

StrideScope = Scope[StrideState]
grammar: Grammar[StrideState] = Grammar(table.grammar)
stats: Names[Stat] = Names("stat", ((stat, stat) for stat in STATS))
