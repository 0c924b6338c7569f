"""The charts that both games draw alike: the odds along a race, and the standings over time."""

from ledger.games.table.events import TurnStarted
from ledger.games.table.races import Race
from ledger.view import View
from narrator.formats import results
from narrator.formats.charts import Chart, Line


def odds(view: View, race: Race) -> Chart:
    moments = view.moments(race)
    lines = [
        Line(player, race.state.name(player), [100 * it.win.get(player, 0) for it in moments])
        for player in race.totals
    ]
    return Chart("Chance to win", results.drawing(view).moment_labels(race), lines, percent=True)


def standings(view: View) -> Chart:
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
    title = f"{results.drawing(view).UNIT} after each turn"
    return Chart(title, [str(turn) for turn in range(len(points))], lines)
