"""One module for each part of the rulebook, with its commands, readers, rules and spelling.

Importing a feature enters it in the rulebook.
"""

from ledger.games.common import features as shared
from ledger.games.stride.features import (  # noqa: F401
    actions,
    bonds,
    drawing,
    racers,
    setting,
    sheet,
    tokens,
    turns,
)
from ledger.games.stride.rulebook import decide, grammar, spell

STORED = (
    *shared.STORED,
    *actions.STORED,
    *bonds.STORED,
    *drawing.STORED,
    *racers.STORED,
    *setting.STORED,
    *tokens.STORED,
)

__all__ = ["STORED", "decide", "grammar", "spell"]
