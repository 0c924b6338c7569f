"""A Street race as a finishing order and a chart of gaps."""

from ledger.games.street.timeline import Round, StreetRace, running_race
from narrator.figures import Chart, Finisher, Line, Summary

UNIT = "[R]"
_OUT = {"wrecked": "wrecked", "forfeit": "forfeited"}


def summary(race: StreetRace) -> Summary:
    state = race.state
    entrants = sorted(
        running_race(state).entrants.values(),
        key=lambda it: (it.player != race.winner, bool(it.out), -it.total),
    )
    finishers = []
    for it in entrants:
        won = it.player == race.winner
        car = race.grid.item_name(it.car) if it.player in state.players else ""
        pay = f"+{race.respect} {UNIT}" if it.player in race.winners else ""
        note = " · ".join(filter(None, (car, _OUT.get(it.out or ""), pay)))
        finishers.append(Finisher(it.player, state.name(it.player), it.total, won, note))
    course = ", ".join(map(state.leg_name, race.setup.course))
    setting = " · ".join(filter(None, (f"Turn {race.turn}", race.setup.place, course)))
    return Summary(setting, finishers)


def gaps(race: StreetRace) -> Chart:
    lines = [
        Line(
            player,
            race.state.name(player),
            [0, *(_gap(it, player) for it in race.rounds)],
            bool(entrant.out),
        )
        for player, entrant in running_race(race.state).entrants.items()
    ]
    return Chart("Gap to the front, leg by leg", moment_labels(race), lines)


def moment_labels(race: StreetRace) -> list[str]:
    short = {"leg": "", "tiebreak": "tie ", "forfeit": "out"}
    return ["grid", *(f"{short.get(it.kind, it.kind)}{it.number or ''}" for it in race.rounds)]


def _gap(current: Round, player: str) -> int | None:
    """A car is drawn up to the round in which it drops out."""
    on_road = [*current.order, *current.dropped_out]
    totals = current.totals
    return totals[player] - max(totals[it] for it in on_road) if player in on_road else None
