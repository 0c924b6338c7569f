"""Results in brief, shared by the chat message, the card and the page."""

from ledger.history.view import GameView


def standings_name(view: GameView) -> str:
    if view.state.ended:
        return "Final standings"
    return f"Standings at turn {view.state.turn}" if view.state.turn else "Standings"


def in_full(unit: str) -> str:
    """What the standings count, as it reads where it is first met."""
    return "Respect [R]" if unit == "[R]" else unit


def holders(view: GameView) -> dict[str, list[str]]:
    """Each title with those who hold it or, before the end, are on course for it."""
    found: dict[str, list[str]] = {}
    for row in view.standings():
        for title in row.titles if view.state.ended else row.on_course:
            found.setdefault(title, []).append(row.name)
    return found


def seats(view: GameView) -> dict[str, int]:
    """A player keeps one colour everywhere. Anyone else in a race has none."""
    return {player: seat for seat, player in enumerate(view.state.players)}
