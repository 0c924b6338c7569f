"""A character's record over all runs, and the lines that carry it into the next."""

from collections.abc import Iterator

from ledger.analysis import records
from ledger.games.common.features.careers import Recall
from ledger.games.common.features.players import Nickname
from ledger.history.view import GameView
from ledger.model.careers import PastMeetings, PastRun
from ledger.model.races import Race


def runs(view: GameView, player: str) -> list[PastRun]:
    """With this one last, as far as it has gone."""
    own = view.state.players[player]
    races = [it for it in view.races if it.finished and player in it.totals]
    wins = sum(player in it.winners for it in races)
    this = PastRun(view.state.run, len(races), wins, tuple(own.awarded), _best(races, player))
    return [*own.runs, this]


def meetings(view: GameView, player: str) -> list[PastMeetings]:
    """With this run's races added."""
    found = {it.other: it for it in view.state.players[player].meetings}
    for now in records.head_to_head(view, player):
        old = found.get(now.other, PastMeetings(now.other, 0, 0, 0, 0, 0))
        found[now.other] = PastMeetings(
            now.other,
            *(old.met + now.met, old.wins + now.wins, old.losses + now.losses),
            *(old.ahead + now.ahead, old.behind + now.behind),
        )
    return [found[it] for it in view.state.players if it in found]


def next_run(view: GameView) -> Iterator[str]:
    """All of a next run's ledger but its first line."""
    state, seats = view.state, list(view.state.players)
    yield from view.game.next_run(state)
    for seat, player in enumerate(seats):
        nicknames = (Nickname(player, it) for it in state.players[player].nicknames)
        yield from (view.game.spell(state, it) for it in nicknames)
        past = [Recall(player, it) for it in runs(view, player)]
        # One line serves both of a pair.
        past += [
            Recall(player, meetings=it) for it in meetings(view, player) if it.other in seats[seat:]
        ]
        past += [Recall(player, bond=it) for it in state.players[player].old_bonds]
        yield from (view.game.spell(state, it) for it in past)


def _best(races: list[Race], player: str) -> str:
    """The win that paid most or, with none, the nearest miss. It names nobody, as names change."""

    def lead(race: Race) -> int:
        others = [race.totals[it] for it in race.finishers if it != player]
        return race.totals[player] - max(others, default=race.totals[player])

    if wins := [it for it in races if player in it.winners]:
        race = max(wins, key=lambda it: (it.outcome()[player], lead(it)))
        return f"won {race.label}" + f" by {lead(race)}" * (lead(race) > 0)
    finished = [it for it in races if player in it.finishers]
    if beaten := [it for it in finished if it.winners and lead(it) < 0]:
        race = max(beaten, key=lead)
        return f"came within {-lead(race)} of the winner of {race.label}"
    if finished:
        race = max(finished, key=lambda it: it.totals[player])
        return f"scored {race.totals[player]} in {race.label}"
    return ""
