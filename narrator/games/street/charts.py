"""A Street race as a finishing order and a chart of gaps."""

from ledger.games.street.timeline import Round, StreetRace, running_race
from narrator.figures import Axis, Chart, Finisher, Series, Summary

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
        pay = f"+{race.respect} Respect [R]" if it.player in race.winners else ""
        note = " · ".join(filter(None, (car, _OUT.get(it.out or ""), pay)))
        finishers.append(Finisher(it.player, state.name(it.player), it.total, won, note))
    course = ", ".join(map(state.leg_name, race.setup.course))
    setting = " · ".join(filter(None, (f"Turn {race.turn}", race.setup.place, course)))
    return Summary(setting, finishers)


def gaps(race: StreetRace) -> Chart:
    lines = [
        Series(
            player,
            race.state.name(player),
            [0, *(_gap(it, player) for it in race.rounds)],
            bool(entrant.out),
        )
        for player, entrant in running_race(race.state).entrants.items()
    ]
    note = "A cross marks where a car dropped out. The leader is the best car still running."
    note *= any(it.out for it in lines)
    return Chart("Gap to the leader, in points", moment_axis(race), lines, note=note)


def progress(race: StreetRace) -> Chart:
    rounds = [it for it in race.rounds if it.kind in ("start", "leg")]
    lines = [
        Series(
            player,
            race.state.name(player),
            [it.totals[player] if player in it.scores else None for it in rounds],
            bool(entrant.out),
        )
        for player, entrant in running_race(race.state).entrants.items()
    ]
    return Chart(
        f"Race {race.number}, leg by leg", Axis("", [it.card or "Start" for it in rounds]), lines
    )


def moment_axis(race: StreetRace) -> Axis:
    short = {"leg": "", "tiebreak": "tie ", "forfeit": "out"}
    rounds = (f"{short.get(it.kind, it.kind)}{it.number or ''}" for it in race.rounds)
    return Axis("After each leg", ["grid", *rounds])


def _gap(current: Round, player: str) -> int | None:
    """A car is drawn up to the round in which it drops out."""
    if player not in (*current.order, *current.dropped_out):
        return None
    totals = current.totals
    return totals[player] - max(totals[it] for it in current.order or current.dropped_out)
