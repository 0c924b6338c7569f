"""Results in brief, shared by the chat message, the card and the page."""

from typing import NamedTuple, Protocol

from ledger.view import View
from narrator import games
from narrator.formats.charts import Chart


class Finisher(NamedTuple):
    player: str
    name: str
    total: int
    won: bool
    note: str


class Summary(NamedTuple):
    """Where and when a race was run, and its field in finishing order."""

    setting: str
    finishers: list[Finisher]


class Drawing(Protocol):
    """A game's module of functions on its own races."""

    UNIT: str

    def summary(self, race: object) -> Summary: ...

    def gaps(self, race: object) -> Chart: ...

    def moment_labels(self, race: object) -> list[str]: ...


def drawing(view: View) -> Drawing:
    module: Drawing = games.part("formats", view.game, "races")
    return module


def standings_name(view: View) -> str:
    if view.state.ended:
        return "Final standings"
    return f"Standings at turn {view.state.turn}" if view.state.turn else "Standings"


def holders(view: View) -> dict[str, list[str]]:
    """Each title with those who hold it or, before the end, are on course for it."""
    found: dict[str, list[str]] = {}
    for row in view.standings():
        for title in row.titles if view.state.ended else row.on_course:
            found.setdefault(title, []).append(row.name)
    return found


def seats(view: View) -> dict[str, int]:
    """A player keeps one colour everywhere. Anyone else in a race has none."""
    return {player: seat for seat, player in enumerate(view.state.players)}
