"""A race that was run: the chances as it went, and the dice that mattered."""

from ledger.games.street import odds
from ledger.games.street.features.aftermath import reward
from ledger.games.street.odds.flips import flips
from ledger.games.street.odds.pivots import pivot
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.timeline import StreetRace, running_race
from ledger.model.chances import Moment, Prospect, Review

# Enough for a chance that is shown as a whole percentage, and far quicker.
ROUGH = 4e-3
# For all of a race's moments, and again for its pivotal die.
_STEPS = 120_000


def prospect(race: StreetRace) -> Prospect:
    pay = race.reward or reward(race.state, running_race(race.state))
    return Prospect(_moments(race, Tiebreaks(), 1)[0].win, pay.total)


def moments(race: StreetRace) -> list[Moment]:
    return _moments(race, Tiebreaks())


def review(race: StreetRace) -> Review:
    tiebreaks = Tiebreaks()
    along = _moments(race, tiebreaks)
    die = pivot(race, along, tiebreaks, ROUGH, _STEPS)
    return Review(along, die, list(flips(race)) if race.finished else [])


def _moments(race: StreetRace, tiebreaks: Tiebreaks, first: int | None = None) -> list[Moment]:
    places = [("the grid", race.rolls["course"], race.grid)]
    places += [(it.label, it.step.number, it.after) for it in race.rounds]
    found = []
    for n, (label, entry, state) in enumerate(places[:first]):
        # A hard moment must leave steps for those that follow.
        steps = 2 * (_STEPS - tiebreaks.spent) // (len(places) - n + 1)
        win, margin = odds.field_of(state).refine(tiebreaks, ROUGH, steps)
        everyone = {player: win.get(player, 0.0) for player in race.setup.entrants}
        found.append(Moment(label, entry, everyone, margin))
    return found
