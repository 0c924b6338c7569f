"""The charts that both games draw alike: the odds along a race, and the standings over time."""

from math import ceil

from ledger.history.view import GameView
from ledger.model.events import TurnStarted
from ledger.model.races import Race
from narrator.figures import Axis, Chart, Series
from narrator.presenter import Presenter

# The least that shows in a whole percentage.
_VISIBLE = 0.005


def odds(presenter: Presenter, race: Race) -> Chart:
    moments = presenter.view.moments(race)
    lines = [
        Series(player, race.state.name(player), [100 * it.win.get(player, 0) for it in moments])
        for player in race.totals
    ]
    sums, margin = [sum(it.win.values()) for it in moments], max(it.margin for it in moments)
    notes = {
        f"Where the chances fall short of 100%, the rest is the chance that "
        f"{presenter.terms.no_winner}, "
        "and nobody wins.": min(sums) < 1 - _VISIBLE,
        "The chances can add up to over 100%, as a tie is a win for each.": max(sums)
        > 1 + _VISIBLE + margin,
        f"Each is an estimate, good to {ceil(100 * margin)}%.": margin > _VISIBLE,
    }
    note = " ".join(text for text, applies in notes.items() if applies)
    axis = presenter.charts.moment_axis(race)
    return Chart("Chance to win", axis, lines, percent=True, note=note)


def standings(view: GameView, unit: str) -> Chart:
    tables = [
        view.game.standings(state)
        for _, event, state in view.game.walk(view.steps)
        if isinstance(event, TurnStarted)
    ]
    points = [{it.player: it.points for it in table} for table in (*tables, view.standings())]
    lines = [
        Series(player, view.state.name(player), [it.get(player) for it in points])
        for player in view.state.players
    ]
    return Chart(unit, Axis("After each turn", [str(it) for it in range(len(points))]), lines)
