"""A race that was run: the chances as it went, and the dice that mattered."""

from ledger.games.street import odds
from ledger.games.street.odds.flips import flips
from ledger.games.street.odds.pivots import pivot
from ledger.games.street.rules.aftermath import reward
from ledger.games.street.timeline import StreetRace, running_race
from ledger.games.table.chances import Moment, Prospect, Review

# Enough for a chance that is shown as a whole percentage, and far quicker.
ROUGH = 1e-3
# Enough to rank dice by.
_FINE = 1e-6


def prospect(race: StreetRace) -> Prospect:
    pay = race.reward or reward(race.state, running_race(race.state))
    return Prospect(odds.of_race(race.grid, ROUGH).win, pay.total)


def moments(race: StreetRace, tolerance: float = ROUGH) -> list[Moment]:
    found = [Moment("the grid", race.rolls["course"], odds.of_race(race.grid, tolerance).win)]
    return found + [
        Moment(it.label, it.step.number, odds.of_race(it.after, tolerance).win)
        for it in race.rounds
    ]


def review(race: StreetRace) -> Review:
    """A small race gets every digit; a large one is worked out as far as it is shown."""
    small = len(race.totals) <= 4 and len(race.rounds) <= 16
    along = moments(race, odds.TOLERANCE if small else ROUGH)
    die = pivot(race, along, _FINE if small else ROUGH)
    return Review(along, die, list(flips(race)) if race.finished else [])
