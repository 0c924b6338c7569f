"""Status, sheets and standings, as documents and as JSON."""

from collections.abc import Iterator
from typing import Any

from ledger.notation.names import by_id
from ledger.view import View
from narrator import games
from narrator.document import Block, Bullets, Heading, bold, paragraph


def own(view: View) -> Any:
    return games.part("cli", view.game, "views")


def sheets_data(view: View, name: str | None) -> dict[str, dict[str, Any]]:
    sheets = dict(zip(view.state.players, view.sheets(), strict=True))
    if name:
        player = by_id(view.state.player_noun, view.state.players).find(name)
        return {player: sheets[player]}
    return sheets


def sheets(view: View, name: str | None = None) -> Iterator[Block]:
    if not view.state.players:
        yield paragraph("Nobody has joined yet.")
    for player, data in sheets_data(view, name).items():
        yield from own(view).sheet(view.state, player, data)


def standings(view: View) -> list[Block]:
    when = "final" if view.state.ended else own(view).moment(view.state)
    return [Heading(f"Standings: {view.state.title}, {when}"), own(view).standings(view)]


def standings_data(view: View) -> list[dict[str, object]]:
    return [
        {"place": it.place, "name": it.name, own(view).POINTS: it.points, "wins": it.wins}
        | own(view).standing_details(view.state, it.player)
        | {"titles": it.titles, "on_course": it.on_course}
        for it in view.standings()
    ]


def scene(view: View) -> Iterator[Block]:
    state = view.state
    yield Heading(f"{state.title}: session {state.session}, {own(view).moment(state)}")
    yield from own(view).status(view)


def status(view: View) -> Iterator[Block]:
    state = view.state
    yield from scene(view)
    first, *rest = view.game.owed(state)
    lines = [bold(first.words), *(it.words for it in rest), f"For example: {first.example}"]
    house_rules = ", ".join(f"{name} {value}" for name, value in state.rules.items())
    if house_rules:
        lines.append(f"Switches set: {house_rules}")
    yield Bullets(lines)


def status_data(view: View) -> dict[str, object]:
    state = view.state
    waiting = view.game.waiting_for(state) if state.turn and not state.ended else []
    return {
        "game": view.game.name,
        "title": state.title,
        "session": state.session,
        "turn": state.turn,
        "ended": state.ended,
        "to_act": [state.name(player) for player in waiting],
        "owed": [it.words for it in view.game.owed(state)],
        "switches": {name: state.rule(name) for name in state.switches},
        **own(view).status_details(view),
    }
