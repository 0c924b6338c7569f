"""Stride's sheets, standings, status and calendar."""

from collections.abc import Iterator

from msgspec.structs import asdict

from ledger.games.stride import cards, reach, season, views
from ledger.games.stride.content import STATS
from ledger.games.stride.owed import must_rest
from ledger.games.stride.state import Racer, StrideState
from ledger.history.view import View
from ledger.model.words import listed
from narrator.document import Block, Bullets, Grid, Heading, Report, section
from narrator.figures import Summary
from narrator.games.stride.answers import card_words, fixture_words
from narrator.games.stride.outlook import outlook as outlook
from narrator.games.stride.outlook import prizes


def sheet(state: StrideState, player: str) -> Iterator[Block]:
    racer = state.players[player]
    away = "away" if racer.away else ""
    about = ", ".join(filter(None, (racer.pronouns, racer.house, racer.look, away)))
    yield Heading(f"{racer.name} ({about})")
    bonds = [
        state.name(it) + (f" (seen as {racer.regards[it]})" if it in racer.regards else "")
        for it in state.partners(player)
    ]
    lists = {
        "Titles": sorted(racer.titles),
        "Bonds": bonds,
        "Won": [state.calendar[it].name for it in racer.won],
    }
    lines = [", ".join(f"{stat.title()} {racer.stats[stat]}" for stat in STATS)]
    injured = ", injured" if racer.injured else ""
    lines.append(f"{racer.vp} VP, Exhaustion {racer.exhaustion}{injured}")
    yield Bullets(
        lines + [f"{label}: {', '.join(names)}" for label, names in lists.items() if names]
    )


def sheet_details(state: StrideState, player: str) -> dict[str, object]:
    racer = state.players[player]
    return {
        "sheet": views.sheet(state, racer),
        "bonds": views.bonds(state, racer),
        "won": [state.calendar[it].name for it in racer.won],
        "series": [it for it in season.series(state) if player in it.wins],
    }


def standings(view: View[StrideState]) -> Grid:
    state, rows = view.state, []
    for it in view.standings():
        ahead = [reach.vp(state, it.player), ", ".join(it.on_course)]
        rest = [", ".join(it.titles)] if state.ended else ahead
        rows.append([it.place, it.name, it.points, it.wins, *rest])
    last = ["Titles"] if state.ended else ["Can reach", "On course for"]
    return Grid(["#", "Racer", "VP", "Wins", *last], rows)


def standing_details(state: StrideState, player: str) -> dict[str, object]:
    return {
        "series": {it.name: state.series_wins(player, it) for it in state.series},
        "reach": reach.vp(state, player),
        "can_be_champion": player in reach.contenders(state),
        "house": state.players[player].house,
    }


def look(state: StrideState) -> str:
    voice = state.setting.voice if state.setting else ""
    return voice if voice in ("cyber", "horses", "patrons") else "plain"


def moment(state: StrideState) -> str:
    return f"turn {state.turn}, {state.date}" if state.turn else "before the pre-season"


def status(view: View[StrideState]) -> Iterator[Block]:
    state: StrideState = view.state
    lines = [fixture_words(state, state.fixture)] if state.fixture else []
    lines += [card_words(state.card)] if state.card else []
    for fixture in state.calendar:
        if fixture.qualifiers and (not state.fixture or fixture.date >= state.fixture.date):
            through = listed(
                it.name for it in state.players.values() if state.may_enter(it.id, fixture)
            )
            lines.append(f"Qualified for the {fixture.name}: {through or 'nobody yet'}.")
    if lines:
        yield Bullets(lines)
    if state.players:
        series = [it.name for it in state.series]
        rows = [_status_row(state, racer) for racer in state.players.values()]
        yield Grid(["Racer", "Spd", "Sta", "Pwr", "Tac", "Exh", "VP", *series], rows)


def _status_row(state: StrideState, racer: Racer) -> list[object]:
    name = racer.name
    if racer.injured:
        name += " (injured)"
    if racer.away:
        name += " (away)"
    wins = [f"{state.series_wins(racer.id, series)}/{len(series.dates)}" for series in state.series]
    return [name, *racer.stats.values(), racer.exhaustion, racer.vp, *wins]


def status_details(view: View[StrideState]) -> dict[str, object]:
    state: StrideState = view.state
    return {
        "turns": state.planned_turns,
        "date": state.date if state.turn else None,
        "race": views.calendar(state)[state.fixture.date] if state.fixture else None,
        "card": _card_data(state) if state.card else None,
        "must_rest": [state.name(player) for player in must_rest(state)],
        "series": {
            it.name: standing_details(state, it.id)["series"] for it in state.players.values()
        },
    }


def _card_data(state: StrideState) -> dict[str, object]:
    card, label = state.event, cards.label(state.card)
    return {"card": label, "title": card.title, "about": card.about, "closes": card.closes}


def race_at_hand(state: StrideState) -> Summary | None:
    runners = [state.name(who) for who, plan in state.plans.items() if plan.action == "race"]
    if state.resolved or not (state.fixture and runners):
        return None
    return Summary(f"{state.date} · {state.fixture.name} · entered so far: {listed(runners)}", [])


def season_details(view: View[StrideState]) -> dict[str, object]:
    state: StrideState = view.state
    if not state.calendar:
        return {}
    return {
        "meetings": season.meetings(state, view.races),
        "series": season.series(state),
        "prizes": list(prizes(state)),
    }


def calendar(view: View[StrideState]) -> Report:
    state: StrideState = view.state
    run = {race.turn for race in view.races}
    first = state.planned_turns - len(state.calendar) + 1
    rows, dates = [], views.calendar(state)
    for turn, race in enumerate(dates, first):
        if turn in run or race.winners:
            result = ", ".join(race.winners) or "no winner"
        elif turn < state.turn or (turn == state.turn and state.resolved):
            result = "-"
        else:
            result = "< now" if turn == state.turn else ""
        marks = [*race.series, "qualifier"] if race.qualifies_for else race.series
        name = f"{race.name} ({', '.join(marks)})" if marks else race.name
        half, month = race.date.split()
        rows.append([f"{half} {month[:3]}", name, race.type, race.grade, race.vp, result])
    title = Heading(f"Calendar: {state.setting.name if state.setting else 'no setting yet'}")
    grid = Grid(["Date", "Race", "Type", "Grade", "VP", "Winner"], rows)
    open_races = {it.name: reach.open_races(state, it.id) for it in state.players.values()}
    data = [
        asdict(it) | {"open_to": [name for name, races in open_races.items() if fixture in races]}
        for it, fixture in zip(dates, state.calendar, strict=True)
    ]
    left = section("Left to play for", prizes(state) if dates else ())
    return Report([title, grid, *left], data)
