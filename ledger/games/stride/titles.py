"""The one title, and who would hold it if the season ended now."""

from ledger.games.common.rules import best
from ledger.games.stride.state import StrideState

CHAMPION = "Champion"


def holders(state: StrideState) -> dict[str, list[str]]:
    return {CHAMPION: best({racer.id: racer.vp for racer in state.players.values()})}
