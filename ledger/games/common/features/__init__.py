"""The lines that both games take, with its commands, readers, rules and spelling.

Importing a feature enters it in the rulebook.
"""

from ledger.games.common.features import campaign, careers, notes, players, sheet
from ledger.games.common.rulebook import decide, grammar, spell

STORED = (*campaign.STORED, *careers.STORED, *notes.STORED, *players.STORED, *sheet.STORED)

__all__ = ["STORED", "decide", "grammar", "spell"]
