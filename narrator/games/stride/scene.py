"""The campus in the turn at hand, as the board and the phones draw it."""

from typing import NamedTuple

from ledger.games.stride import cards
from ledger.games.stride.content import GRADES, STATS
from ledger.games.stride.state import StrideState
from narrator.games.stride.controls import place_name


class Place(NamedTuple):
    name: str
    closed: bool
    # Each racer there, and whether their line is in.
    tokens: dict[str, bool]


class Campus(NamedTuple):
    fixture: str
    card: str
    event: cards.Card | None
    places: list[Place]


def of(state: StrideState) -> Campus | None:
    if not state.turn or state.ended:
        return None
    card, race = state.event, state.fixture
    where = {it: place for it, place in state.tokens.items() if not state.has_line(it)}
    for player, plan in state.plans.items():
        where[player] = plan.stat if plan.action == "train" and plan.stat else plan.action
    where = {it: "event" if place == "attend" else place for it, place in where.items()}
    shown = [*STATS, *(["race", "rest"] if race else []), *(["event"] if card.offer else [])]
    places = [
        Place(
            place_name(place),
            place in card.closes or (place, card.rest) == ("rest", "closed"),
            {it: it in state.plans for it in state.players if where.get(it) == place},
        )
        for place in shown
    ]
    fixture = ""
    if race:
        terms = f"{state.needed(race)} to win, for {GRADES[race.grade].vp + card.extra_vp} VP"
        fixture = f"{race.name}: {race.grade} {race.distance}, {terms}"
    label = cards.label(state.card) if state.card else ""
    return Campus(fixture, label, card if state.card else None, places)
