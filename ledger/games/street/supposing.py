"""A race that nobody has recorded, to ask the odds of."""

from pathlib import Path
from random import Random

from ledger.core.errors import LedgerError, Remedy, quoting
from ledger.core.kinds import clone
from ledger.games.scope import Scope
from ledger.games.street.game import STREET
from ledger.games.street.state import StreetState
from ledger.notation.text import tidy


def supposing(state: StreetState, drivers: str, course: str) -> StreetState:
    """What is left out is taken from the race that is set up."""
    race = state.open_race
    if not race and not (drivers and course):
        raise LedgerError(
            "Name both the drivers and the course.",
            Remedy("", "suppose"),
        )
    if race:
        drivers = drivers or ", ".join(
            f"{state.name(it)} in {state.car_name(state.raced_car(it))}" for it in race.drivers
        )
        course = course or ", ".join(map(state.leg_name, race.course))
    state = clone(state)
    state.race, state.ended, state.turn = None, False, state.turn or 1
    for line in (f"race {drivers}", f"course {course}"):
        with quoting(line):
            command = STREET.grammar.read(Scope(state, 0, Random(), Path()), tidy(line))
            state = STREET.decide(state, command, 0, None).state
    return state
