"""One player's races, and their record against each of the others."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.history.revisions import is_late_line
from ledger.history.view import GameView
from ledger.model.entries import Correction
from ledger.model.kinds import Event
from ledger.model.races import Race


class Start(Struct):
    """`place` is None if they did not finish. First place wins nothing below a threshold."""

    race: int
    place: int | None
    won: bool


class HeadToHead(Struct):
    """Over the races that both ran: how many each won, and how often each finished ahead."""

    other: str
    name: str
    met: int
    wins: int
    losses: int
    ahead: int
    behind: int


def starts(view: GameView, player: str) -> list[Start]:
    return [Start(it.number, _place(it, player), player in it.winners) for it in _run(view, player)]


def head_to_head(view: GameView, player: str) -> list[HeadToHead]:
    return [
        HeadToHead(
            other,
            view.state.name(other),
            met=len(races),
            wins=sum(player in it.winners for it in races),
            losses=sum(other in it.winners for it in races),
            ahead=sum(it.is_ahead(player, other) for it in races),
            behind=sum(it.is_ahead(other, player) for it in races),
        )
        for other in view.state.players
        if other != player and (races := _run(view, player, other))
    ]


def first_winners(view: GameView, race: Race) -> list[str] | None:
    """Who had won before a correction first touched the finished race, if one has."""
    events: dict[int, Sequence[Event]] = {it: view.entries[it - 1].events for it in race.entries}
    for entry in (it for it in view.history.in_force if it.restated):
        restated = {it.entry: it.events for it in entry.restated if it.entry in events}
        if restated and isinstance(entry.command, Correction) and not is_late_line(entry):
            winners = race.winners_in(it for step in events.values() for it in step)
            if winners is not None:
                return winners
        events |= restated
    return None


def _run(view: GameView, *players: str) -> list[Race]:
    return [it for it in view.races if it.finished and it.totals.keys() >= set(players)]


def _place(race: Race, player: str) -> int | None:
    if player not in race.finishers:
        return None
    return 1 + sum(race.is_ahead(other, player) for other in race.finishers)
