"""The charts that both games draw alike: the odds along a race, and the standings over time."""

from ledger.core.view import TableView
from ledger.games.table.events import TurnStarted
from ledger.games.table.races import Race
from narrator.figures import Chart, Line
from narrator.presenter import TablePresenter


def odds(presenter: TablePresenter, race: Race) -> Chart:
    moments = presenter.view.moments(race)
    lines = [
        Line(player, race.state.name(player), [100 * it.win.get(player, 0) for it in moments])
        for player in race.totals
    ]
    return Chart("Chance to win", presenter.moment_labels(race.number), lines, percent=True)


def standings(view: TableView, unit: str) -> Chart:
    tables = [
        view.game.standings(state)
        for _, event, state in view.game.walk(view.steps)
        if isinstance(event, TurnStarted)
    ]
    points = [{it.player: it.points for it in table} for table in (*tables, view.standings())]
    lines = [
        Line(player, view.state.name(player), [it.get(player) for it in points])
        for player in view.state.players
    ]
    title = f"{unit} after each turn"
    return Chart(title, [str(turn) for turn in range(len(points))], lines)
