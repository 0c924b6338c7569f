"""Street's odds, in a line, a table and JSON."""

from collections.abc import Iterator

from ledger import Refusal
from ledger.games.street import odds
from ledger.games.street.odds import typical
from ledger.games.street.state import STRANGER, StreetState
from ledger.games.street.supposing import TRYING, supposing
from ledger.model.words import dollars, listed, percent
from narrator.document import Block, Grid, Heading, Report, paragraph

_FAVOURITES_STAKE = 100


def answer(state: StreetState, names: list[str], course: str) -> Report:
    real = state
    if names or course:
        try:
            state = supposing(state, ", ".join(names), course)
        except Refusal as refusal:
            # The shell may have split one name, or `Juniper in Roadster`, into several.
            try:
                state = supposing(state, " ".join(names), course)
            except Refusal as second:
                raise (second if TRYING.search(" ".join(names)) else refusal) from None
    elif not state.open_race:
        odds.require_race(state)
    found = typical.of_race(state)
    assert state.race
    rows = [
        [state.name(it), percent(found.win[it], 1, found.margin), percent(found.wreck[it], 1)]
        for it in found.win
    ]
    nobody = _nobody(found, 1)
    notes = [
        *_trials(real, state),
        nobody and f"{nobody.capitalize()}.",
        fair_wager(state, found),
        "No more rerolls are assumed.",
    ]
    course = ", ".join(map(state.leg_name, state.race.course))
    blocks: list[Block] = [
        Heading(f"Odds over {course or typical_course(state, len(state.race.drivers))}")
    ]
    blocks += [Grid(["Driver", "Wins", "Wrecks"], rows), paragraph(" ".join(filter(None, notes)))]
    data = {
        key: {state.name(it): chance for it, chance in chances.items()}
        for key, chances in (("win", found.win), ("wreck", found.wreck))
    }
    return Report(blocks, {**data, "margin": found.margin})


def typical_course(state: StreetState, drivers: int) -> str:
    return f"{typical.legs_for(drivers)} typical legs of the known cards"


def _trials(real: StreetState, supposed: StreetState) -> Iterator[str]:
    assert supposed.race
    for player in supposed.race.drivers:
        car = supposed.raced_car(player)
        if car != real.players[player].cars.get(car.id):
            mods = listed(supposed.mod_names(car.mods)) or "no mods"
            yield f"{real.name(player)} tries the {supposed.car_name(car)} with {mods}."


def one_line(state: StreetState) -> str:
    found = odds.of_race(state, 1e-4)
    wins = (
        f"{state.name(player)} {percent(chance, margin=found.margin)}"
        for player, chance in found.win.items()
    )
    chances = ", ".join(filter(None, (*wins, _nobody(found))))
    return f"Odds: {chances}. {fair_wager(state, found)}".strip()


def _nobody(found: odds.Odds, digits: int = 0) -> str:
    """The share that no driver has, where it is enough to be missed."""
    share = 1 - sum(found.win.values())
    if share < max(0.005 / 10**digits, found.margin):
        return ""
    return f"nobody finishes {percent(share, digits, found.margin)}"


def fair_wager(state: StreetState, found: odds.Odds) -> str:
    """Stakes in proportion to the chances leave nobody better off on average."""
    top = max(found.win.values())
    if not state.race or state.race.phase != "setup" or STRANGER in found.win or not top:
        return ""
    stakes = (
        f"{state.name(it)} {dollars(round(_FAVOURITES_STAKE * chance / top))}"
        for it, chance in found.win.items()
    )
    return f"A fair wager: {', '.join(stakes)}."
