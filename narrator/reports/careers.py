"""The part of a sheet that outlasts a run."""

from ledger.analysis import careers
from ledger.history.view import GameView
from ledger.model.words import counted


def rows(view: GameView, player: str, with_races: bool = True) -> list[tuple[str, str]]:
    """Labels and their text. Without this run's races, which take time to read, only the past."""
    state, own = view.state, view.state.players[player]
    found = [("Played by", own.person)] if own.person else []
    noun = state.run_noun
    if own.runs and with_races and state.turn:
        all_runs = view.career(player)
        record = _record(all_runs["wins"], all_runs["races"])
        found.append(("Career", f"{record}, over {counted(all_runs['runs'], noun)}"))
    for it in own.runs:
        parts = (_record(it.wins, it.races), ", ".join(it.titles), it.best)
        found.append((f"{noun.title()} {it.run}", "; ".join(filter(None, parts))))
    if own.meetings:
        meetings = careers.meetings(view, player) if with_races else own.meetings
        scores = (f"{it.wins}–{it.losses} with {state.name(it.other)}" for it in meetings)
        found.append((f"Wins, {'all' if with_races else 'past'} {noun}s", ", ".join(scores)))
    if own.old_bonds:
        bonds = (
            f"{state.name(it.other)} ({noun} {it.run}{it.regard and ', seen as '}{it.regard})"
            for it in own.old_bonds
        )
        found.append(("Old bonds", ", ".join(bonds)))
    return found


def _record(wins: int, races: int) -> str:
    return f"{counted(wins, 'win')} in {counted(races, 'race')}" if races else "no races"
