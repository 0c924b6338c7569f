"""One module for each part of the rulebook, with its commands, readers, rules and spelling.

Importing a feature enters it in the rulebook.
"""

from ledger.games.common import features as shared
from ledger.games.street.features import (  # noqa: F401
    aftermath,
    car_by_car,
    dealing,
    definitions,
    drafting,
    drivers,
    forfeits,
    hands,
    lineup,
    packs,
    repairs,
    rerolls,
    rolls,
    scenes,
    sheet,
    tuning,
    turns,
    wagers,
    work,
)
from ledger.games.street.rulebook import decide, grammar, spell

STORED = (
    *shared.STORED,
    *aftermath.STORED,
    *car_by_car.STORED,
    *dealing.STORED,
    *definitions.STORED,
    *drafting.STORED,
    *drivers.STORED,
    *forfeits.STORED,
    *hands.STORED,
    *lineup.STORED,
    *packs.STORED,
    *repairs.STORED,
    *rolls.STORED,
    *scenes.STORED,
    *tuning.STORED,
    *wagers.STORED,
    *work.STORED,
)

__all__ = ["STORED", "decide", "grammar", "spell"]
