"""Status, sheets and standings."""

from collections.abc import Iterator

from ledger.analysis.careers import totals
from ledger.history.view import GameView
from ledger.language.names import by_id
from narrator.document import Block, Bullets, Heading, Report, bold, paragraph
from narrator.presenter import TablePresenter
from narrator.reports import careers


def players_named(view: GameView, name: str) -> list[str]:
    """The one player of that name or, with none given, everyone."""
    state = view.state
    return [by_id(state.player_noun, state.players).find(name)] if name else list(state.players)


def sheets(presenter: TablePresenter, players: list[str]) -> Report:
    view, blocks = presenter.view, list[Block]()
    data = dict(zip(view.state.players, view.sheets(), strict=True))
    for player in players:
        data[player] |= {"career": totals(view, player)}
        data[player] |= {"player": view.state.players[player].person or None}
        blocks += presenter.sheet(player)
        if rows := careers.rows(view, player):
            blocks.append(Bullets([f"{label}: {text}" for label, text in rows]))
    return Report(blocks or [paragraph("Nobody has joined yet.")], [data[it] for it in players])


def standings(presenter: TablePresenter) -> Report:
    state = presenter.state
    when = "final" if state.ended else presenter.moment()
    data = [
        {"place": it.place, "name": it.name, presenter.points_key: it.points, "wins": it.wins}
        | presenter.standing_details(it.player)
        | {"titles": it.titles, "on_course": it.on_course}
        for it in presenter.view.standings()
    ]
    outlook = presenter.outlook()
    blocks: list[Block] = [Heading(f"Standings: {state.title}, {when}"), presenter.standings()]
    return Report([*blocks, *map(paragraph, outlook.lines), *filter(None, [outlook.houses])], data)


def scene(presenter: TablePresenter) -> Iterator[Block]:
    state = presenter.state
    yield Heading(f"{state.title}: session {state.session}, {presenter.moment()}")
    yield from presenter.status()


def status(presenter: TablePresenter) -> Report:
    state, game, askings = presenter.state, presenter.view.game, presenter.askings()
    first, *rest = askings
    lines = [bold(first.words), *(it.words for it in rest), f"For example: {first.example}"]
    if house_rules := ", ".join(f"{name} {value}" for name, value in state.rules.items()):
        lines.append(f"Switches set: {house_rules}")
    waiting = game.waiting_for(state) if state.turn and not state.ended else []
    data = {
        "game": game.name,
        "title": state.title,
        "session": state.session,
        "turn": state.turn,
        "ended": state.ended,
        "to_act": [state.name(player) for player in waiting],
        "owed": [it.words for it in askings],
        "switches": {name: state.rule(name) for name in state.switches},
        **presenter.status_details(),
    }
    return Report([*scene(presenter), Bullets(lines)], data)
