"""The campus in the turn at hand, as the board and the phones draw it."""

from typing import NamedTuple

from ledger.games.stride import cards
from ledger.games.stride import events as e
from ledger.games.stride.content import GRADES, STATS
from ledger.games.stride.game import STRIDE
from ledger.games.stride.state import StrideState
from ledger.history.scribe import Recorded
from ledger.model.words import listed
from narrator.games.stride.controls import place_name
from narrator.reports.answers import replayed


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


def announced(line: Recorded, so_far: list[str]) -> list[str]:
    if not any(isinstance(it, e.TurnResolving | e.TurnReopened) for it in line.events):
        return so_far
    hurt: list[str] = []
    for state, event in replayed(STRIDE, line):
        if isinstance(event, e.TurnResolving | e.TurnReopened):
            so_far, hurt = [], []
        elif isinstance(event, e.RaceRun) and event.runs:
            name, best = state.calendar[event.date].name, max(it.score for it in event.runs)
            nobody = f"Nobody wins the {name}: it took {event.needed}, and the best was {best}."
            so_far.append(_won(state, event, f"the {name}") or nobody)
        elif isinstance(event, e.ContestHeld) and event.runs:
            title = state.event.title
            so_far.append(
                _won(state, event, f"the contest, {title},") or f"{title}: {event.rival} wins."
            )
        elif isinstance(event, e.InjuryChanged) and event.injured:
            hurt.append(state.name(event.player))
    return [*so_far, f"Injured: {listed(hurt)}."] if hurt else so_far


def _won(state: StrideState, event: e.RaceRun | e.ContestHeld, what: str) -> str:
    if not event.winners:
        return ""
    verb, score = "share" if len(event.winners) > 1 else "wins", max(it.score for it in event.runs)
    return f"{listed(map(state.name, event.winners))} {verb} {what} with {score}."
