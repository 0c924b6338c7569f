"""The six titles, and who would hold them if the game ended now."""

from ledger.games.street.state import StreetState
from ledger.games.table.rules import best

MONEYBAGS, LEGEND = "Moneybags", "Legend"
SLEEPER, RHINO, PHOENIX, CURSED = "Sleeper", "Rhino Enthusiast", "Phoenix", "Cursed"
FEATS = (SLEEPER, RHINO, PHOENIX, CURSED)
MONEYBAGS_RESPECT = 5


def holders(state: StreetState) -> dict[str, list[str]]:
    """By title, in the order of the ceremony. For a game that has not ended."""
    drivers = state.players.values()
    richest = best({driver.id: driver.cash for driver in drivers})
    respect = {driver.id: driver.respect for driver in drivers}
    for player in richest:
        respect[player] += MONEYBAGS_RESPECT
    feats = {feat: [driver.id for driver in drivers if feat in driver.feats] for feat in FEATS}
    return {**feats, MONEYBAGS: richest, LEGEND: best(respect)}
