"""Status, sheets and standings."""

from collections.abc import Iterator

from ledger import Refusal
from ledger.history.view import GameView
from ledger.language.names import Names
from narrator.document import Block, Bullets, Heading, Report, bold, paragraph
from narrator.presenter import Presenter
from narrator.reports import careers


def players_named(view: GameView, name: str) -> list[str]:
    """The one player of that name or, with none given, everyone."""
    state = view.state
    return [Names(state.player_noun, state.callings()).find(name)] if name else list(state.players)


def sheets(presenter: Presenter, players: list[str]) -> Report:
    view, blocks = presenter.view, list[Block]()
    data = dict(zip(view.state.players, view.sheets(), strict=True))
    for player in players:
        blocks += presenter.views.sheet(view.state, player)
        if rows := careers.rows(view, player):
            blocks.append(Bullets([f"{label}: {text}" for label, text in rows]))
    return Report(blocks or [paragraph("Nobody has joined yet.")], [data[it] for it in players])


def standings(presenter: Presenter) -> Report:
    state = presenter.state
    when = "final" if state.ended else presenter.moment()
    data = [
        {"place": it.place, "name": it.name, presenter.terms.points_key: it.points, "wins": it.wins}
        | presenter.views.standing_details(state, it.player)
        | {"titles": it.titles, "on_course": it.on_course}
        for it in presenter.view.standings()
    ]
    outlook = presenter.views.outlook(state)
    blocks: list[Block] = [
        Heading(f"Standings: {state.title}, {when}"),
        presenter.views.standings(presenter.view),
    ]
    return Report([*blocks, *map(paragraph, outlook.lines), *filter(None, [outlook.houses])], data)


def scene(presenter: Presenter) -> Iterator[Block]:
    state = presenter.state
    yield Heading(f"{state.title}: session {state.session}, {presenter.moment()}")
    yield from presenter.views.status(presenter.view)


def status(presenter: Presenter) -> Report:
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
        **presenter.views.status_details(presenter.view),
    }
    return Report([*scene(presenter), Bullets(lines)], data)


def luck(presenter: Presenter) -> Report:
    from ledger.analysis import luck
    from narrator.reports import chances

    view, players = presenter.view, luck.luck(presenter.view)
    blocks = list(chances.luck(view, players, presenter.terms.unit))
    return Report(blocks, chances.luck_data(view, players))


def require_advice(presenter: Presenter) -> None:
    """The ban in force now counts, or looking back one entry would get round it."""
    if presenter.view.history.state.rule("advice") == "off":
        message = "This table plays without advice."
        raise Refusal("advice-off", message, "To allow it: rule advice on")


def advice(presenter: Presenter, player: str) -> Report:
    require_advice(presenter)
    return presenter.advice.report(presenter.view, player)
