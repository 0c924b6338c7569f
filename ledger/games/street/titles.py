"""The six titles, and who would hold them if the game ended now."""

from ledger.games.common.rules import best
from ledger.games.street.content import Model
from ledger.games.street.state import StreetState
from ledger.language.text import fold

MONEYBAGS, LEGEND = "Moneybags", "Legend"
SLEEPER, RHINO, PHOENIX, CURSED = "Sleeper", "Rhino Enthusiast", "Phoenix", "Cursed"
FEATS = (SLEEPER, RHINO, PHOENIX, CURSED)
MONEYBAGS_RESPECT = 5
SLEEPER_SLOTS = 5
WRECKS_FOR_A_CURSE = 2


def richest(state: StreetState) -> list[str]:
    return best({driver.id: driver.cash for driver in state.players.values()})


def final_respect(state: StreetState) -> dict[str, int]:
    """Everyone's [R] once Moneybags is paid. For a game that has not ended."""
    paid = richest(state)
    return {
        it.id: it.respect + MONEYBAGS_RESPECT * (it.id in paid) for it in state.players.values()
    }


def holders(state: StreetState) -> dict[str, list[str]]:
    """By title, in the order of the ceremony. For a game that has not ended."""
    feats = {feat: [it.id for it in state.players.values() if feat in it.feats] for feat in FEATS}
    return {**feats, MONEYBAGS: richest(state), LEGEND: best(final_respect(state))}


def is_junker(model: Model) -> bool:
    return fold(model.name) == "junker"


def is_tank(model: Model) -> bool:
    return fold(model.name) == "main battle tank"
