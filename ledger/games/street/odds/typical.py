"""The odds before anyone knows the course."""

from collections import Counter
from collections.abc import Iterable
from copy import copy

from msgspec.structs import replace

from ledger.games.street import odds
from ledger.games.street.content import RULEBOOK_CARDS, Card, Stat
from ledger.games.street.events import Leg
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.state import StreetState

Checks = tuple[Stat, ...]
# A tenth of a point.
TOLERANCE = 1e-3


def known_cards(state: StreetState) -> list[Card]:
    return list(state.catalog.cards.values() or RULEBOOK_CARDS)


def legs_for(drivers: int) -> int:
    """The shortest lawful course that is no shorter than a lone driver's."""
    return -(-LONE_LEGS // drivers) * drivers


def courses(state: StreetState, legs: int) -> dict[Checks, float]:
    """Up to three courses, weighted so that on average they have the known cards' mix of checks."""
    deck = [card for card in known_cards(state) for _ in range(card.copies or 1)]
    pool = sorted(stat for card in deck for stat in card.checks)
    size, dice = len(pool), round(legs * len(pool) / len(deck))
    found = Counter(
        tuple(pool[(offset + die * size) // dice] for die in range(dice)) for offset in range(size)
    )
    return {checks: count / size for checks, count in found.items()}


def over(
    state: StreetState, checks: Iterable[Stat], tiebreaks: Tiebreaks, tolerance: float = TOLERANCE
) -> odds.Odds:
    """The race that is set up, if these were all its checks."""
    assert state.race
    supposed = copy(state)
    supposed.race = replace(state.race, course=(Leg(checks=tuple(checks)),))
    return odds.of_cars(supposed, odds.runners(supposed), {}, tolerance, tiebreaks)


def of_race(state: StreetState) -> odds.Odds:
    """Over the race's own course, or a typical one if it has none."""
    assert state.race
    if state.race.course:
        return odds.of_race(state)
    cars, tiebreaks = state.race.entrants, Tiebreaks()
    weights = courses(state, legs_for(len(state.race.drivers)))
    each = [(over(state, checks, tiebreaks), weight) for checks, weight in weights.items()]
    return odds.Odds(
        {car: sum(it.win[car] * weight for it, weight in each) for car in cars},
        {car: sum(it.wreck[car] * weight for it, weight in each) for car in cars},
        sum(it.margin * weight for it, weight in each),
    )
