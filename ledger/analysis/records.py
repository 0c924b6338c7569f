"""One player's races, and their record against each of the others."""

from msgspec import Struct

from ledger.history.view import GameView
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
            ahead=sum(_beat(it, player, other) for it in races),
            behind=sum(_beat(it, other, player) for it in races),
        )
        for other in view.state.players
        if other != player and (races := _run(view, player, other))
    ]


def _run(view: GameView, *players: str) -> list[Race]:
    return [it for it in view.races if it.finished and it.totals.keys() >= set(players)]


def _place(race: Race, player: str) -> int | None:
    if player not in race.finishers:
        return None
    return 1 + sum(_beat(race, other, player) for other in race.finishers)


def _beat(race: Race, player: str, other: str) -> bool:
    """A tiebreak's winner may be level on points. Those who drop out are level with each other."""

    def rank(who: str) -> tuple[bool, bool, int]:
        finished = who in race.finishers
        return who in race.outcome(), finished, race.totals[who] if finished else 0

    return rank(player) > rank(other)
