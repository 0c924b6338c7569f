"""Street's sheets, standings and status."""

from collections.abc import Iterator

from ledger import LedgerError
from ledger.games.common.rules import best
from ledger.games.street import titles, views
from ledger.games.street.content import STATS
from ledger.games.street.state import LiveRace, StreetState
from ledger.history.view import View
from ledger.model.words import dollars, listed
from narrator.document import Block, Bullets, Grid, Heading, Report, paragraph
from narrator.figures import Finisher, Outlook, Summary
from narrator.games.street.answers import things
from narrator.games.street.packs import described

_LONGEST_ROAD, _SHORTEST_ROAD = 20, 6
_NARROW_SCREEN = 60
_MOST_PIPS = 8


def sheet(state: StreetState, player: str) -> Iterator[Block]:
    driver = state.players[player]
    data = views.sheet(state, driver)
    about = ", ".join(filter(None, (driver.pronouns, driver.look, "away" if driver.away else "")))
    yield Heading(f"{driver.name} ({about})")
    lines = [f"{dollars(driver.cash)} cash, {driver.respect} [R], Skill {driver.skill}"]
    lists = {"Titles": data.titles, "Jobs": data.jobs, "Spare mods": _mods(state, driver.spares)}
    lists["Hand"] = [state.catalog.cards[card].name for card in driver.hand]
    each = " a point" * (state.rule("repair") == "per-point")
    lists["To repair"] = [
        f"{vehicle.name} {dollars(cost)}{each}"
        for car, vehicle in zip(driver.cars.values(), data.vehicles, strict=True)
        if vehicle.durability < vehicle.max_durability
        and (cost := state.catalog.models[car.model].repair) is not None
    ]
    yield Bullets(
        lines + [f"{label}: {', '.join(names)}" for label, names in lists.items() if names]
    )
    rows = []
    for car, vehicle in zip(driver.cars.values(), data.vehicles, strict=True):
        name = vehicle.name
        if len(driver.cars) > 1 and car is driver.current_car:
            name += " (current)"
        durability = f"{vehicle.durability}/{vehicle.max_durability}"
        if car.wrecked:
            durability += " Wrecked"
        slots = f"{len(car.mods)}/{'?' if state.slots(car) is None else state.slots(car)}"
        stats = [getattr(vehicle, stat) for stat in STATS]
        rows.append([name, *stats, durability, slots, ", ".join(_mods(state, car.mods))])
    if rows:
        yield Grid(["Car", "Spd", "Pwr", "Hdl", "Dur", "Slots", "Mods"], rows)
    else:
        yield paragraph("No car.")


def _mods(state: StreetState, mods: list[str]) -> list[str]:
    return sorted(described(state.catalog.mods[it]) for it in mods)


def sheet_details(state: StreetState, player: str) -> dict[str, object]:
    driver = state.players[player]
    return {
        "sheet": views.sheet(state, driver),
        "garage": views.garage(state, driver),
        "spares": views.fittings(state, driver.spares),
    }


def standings(view: View[StreetState]) -> Grid:
    state = view.state
    honours = "Titles" if state.ended else "On course for"
    rows = [
        [
            it.place,
            it.name,
            it.points,
            it.wins,
            dollars(state.players[it.player].cash),
            ", ".join(it.titles if state.ended else it.on_course),
        ]
        for it in view.standings()
    ]
    return Grid(["#", "Driver", "[R]", "Wins", "Cash", honours], rows)


def standing_details(state: StreetState, player: str) -> dict[str, object]:
    driver = state.players[player]
    final = driver.respect if state.ended else titles.final_respect(state)[player]
    return {"cash": driver.cash, "with_moneybags": final}


def outlook(state: StreetState) -> Outlook:
    """What Moneybags would do to the lead, which is nothing while all would share it."""
    richest = titles.richest(state)
    if state.ended or len(richest) == len(state.players):
        return Outlook({}, [])
    final, legends = titles.final_respect(state), titles.holders(state)[titles.LEGEND]
    leaders = best({it.id: it.respect for it in state.players.values()})
    paid, top = (listed(map(state.name, it)) for it in (richest, legends))
    line = (
        f"If it ended now, Moneybags would give {paid} {titles.MONEYBAGS_RESPECT} [R]"
        f"{' each' if richest[1:] else ''}, and {top} would {'still ' * (legends == leaders)}"
        f"{'share the lead' if legends[1:] else 'lead' if legends == leaders else 'take the lead'}"
        f" on {final[legends[0]]}."
    )
    return Outlook({it: f"{final[it]} with Moneybags" for it in richest}, [line])


def look(state: StreetState) -> str:
    return "street"


def calendar(view: View[StreetState]) -> Report:
    raise LedgerError("Street by Street has no calendar.", "Try `rivercity standings`.")


def season_details(view: View[StreetState]) -> dict[str, object]:
    return {}


def moment(state: StreetState) -> str:
    return f"turn {state.turn} of {max(state.planned_turns, state.turn)}"


def status(view: View[StreetState]) -> Iterator[Block]:
    state: StreetState = view.state
    if race := state.open_race:
        lines = [f"Course: {', '.join(map(state.leg_name, race.course))}"] if race.course else []
        lines += [
            f"{state.name(it.player)} stakes {things(state, it.stakes)}"
            for it in race.entrants.values()
            if it.stakes
        ]
        yield from track(state, race)
        if lines:
            yield Bullets(lines)


def status_details(view: View[StreetState]) -> dict[str, object]:
    state, race = view.state, view.state.open_race
    totals = {state.name(it.player): it.total for it in race.entrants.values()} if race else None
    return {
        "turns": state.planned_turns,
        "race": race and {"next": race.next_round, "legs_run": race.legs_run, "totals": totals},
    }


def race_at_hand(state: StreetState) -> Summary | None:
    if not (race := state.open_race):
        return None
    course = ", ".join(map(state.leg_name, race.course))
    setting = (f"Turn {race.turn}", race.place, course, f"waiting for {race.round_name}")
    lanes = [
        Finisher(it.player, it.name, it.total, False, it.out or "")
        for it in views.board(state, race)
    ]
    return Summary(" · ".join(filter(None, setting)), lanes)


def track(state: StreetState, race: LiveRace) -> Iterator[Block]:
    """The front car is as far along the road as the race is, and the rest in proportion."""
    lanes, columns = views.board(state, race), ["Driver", "Total", "Gap", "Dur", "Skill"]
    rows = [
        [
            it.name,
            it.total,
            it.out or it.gap or "lead",
            _pips(it.durability, it.max_durability),
            it.skill,
        ]
        for it in lanes
    ]
    taken = sum(max(len(str(it)) for it in cells) + 2 for cells in zip(columns, *rows, strict=True))
    length = max(min(_NARROW_SCREEN - taken - 2, _LONGEST_ROAD), _SHORTEST_ROAD)
    reach = length * (race.legs_run + 1) // (len(race.course) + 1)
    top = max(1, *race.totals.values())
    for row, it in zip(rows, lanes, strict=True):
        road = "━" * (reach * it.total // top) + ("×" if it.out else "►")
        row.insert(1, road.ljust(length + 1, "·") + "│")
    yield Grid([columns[0], "Road", *columns[1:]], rows)


def _pips(left: int, most: int) -> str:
    pips = ("●" * left).ljust(most, "○") if most <= _MOST_PIPS else ""
    return f"{pips} {left}/{most}".strip()
