"""What is left to play for in a Stride season, in words."""

from collections.abc import Iterable, Iterator

from ledger.games.stride import reach, season
from ledger.games.stride.state import StrideState
from ledger.model.words import listed
from narrator.document import Grid
from narrator.figures import Outlook


def outlook(state: StrideState) -> Outlook:
    rows = [[it.name, it.vp, it.wins, ", ".join(it.racers)] for it in season.houses(state)]
    houses = Grid(["House", "VP", "Wins", "Racers"], rows) if rows else None
    if state.ended or not state.calendar:
        return Outlook({}, [], houses)
    notes = {it: f"can reach {reach.vp(state, it)}" for it in state.players}
    open_to_all = len(reach.contenders(state)) == len(state.players)
    return Outlook(notes, [] if open_to_all else [_title(state)], houses)


def prizes(state: StrideState) -> Iterator[str]:
    """Who can still be Champion, earn each series' bonus, and qualify."""
    if state.ended or not state.players:
        return
    yield _title(state)
    for it in season.series(state):
        if it.left:
            yield f"{it.name}: a bonus is open to {_names(state, it.open_to)}."
    for final in season.finals(state):
        parts = {"qualified": final.qualified, "can still qualify": final.hopeful}
        told = [f"{_names(state, who)} {how}" for how, who in parts.items() if who]
        yield f"{final.name}: {'; '.join(told) or 'nobody can qualify'}."


def _title(state: StrideState) -> str:
    if champion := reach.champion(state):
        return f"{state.name(champion)} cannot be caught, and will be Champion."
    return f"Champion: still open to {_names(state, reach.contenders(state))}."


def _names(state: StrideState, players: Iterable[str]) -> str:
    names = [state.name(it) for it in players]
    return "everyone" if len(names) == len(state.players) > 1 else listed(names) or "nobody"
