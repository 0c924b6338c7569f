"""What a racer's phone offers. A place is chosen first, and its dice follow once it is open."""

from collections.abc import Iterator

from ledger.games.stride.content import STATS
from ledger.games.stride.features.actions import D3, D6
from ledger.games.stride.features.racing import D8
from ledger.games.stride.owed import open_places
from ledger.games.stride.state import Racer, StrideState, pair
from ledger.model.owed import OwedDie
from narrator.controls import BLANK, Button, Control, Field, rolling

_NAMES = {"attend": "The event", "rest": "The Dorms", "race": "The race"}


def place_name(place: str) -> str:
    return _NAMES.get(place, place.title())


def controls(state: StrideState, player: str, chosen: str) -> Iterator[Control]:
    racer = state.players[player]
    if not state.turn or racer.away:
        return
    if racer.catch_up:
        stat = Field("keys", "Stat", [(it.title(), it) for it in STATS])
        dice = rolling(
            f"late-{racer.catch_up}",
            "Your pre-season",
            f"{racer.name}: train {BLANK}",
            [OwedDie(D6)] * 2,
        )
        yield dice._replace(fields=[stat, *dice.fields])
        yield Control(
            "ready", "Skip the rest", [Button("I am ready", f"{racer.name}: ready")], pressing=False
        )
    elif not state.has_line(player) and not state.resolved:
        yield from _going(state, racer, chosen)
    if state.free_snacks and player not in state.snacks:
        snack = rolling(
            f"snack-{state.turn}", "Try the snacks", f"{racer.name}: snack", [OwedDie(D6)]
        )
        yield snack._replace(pressing=False)
    yield from _bonding(state, racer)


def _going(state: StrideState, racer: Racer, chosen: str) -> Iterator[Control]:
    places, is_out = open_places(state, racer.id), bool(state.card) or state.preseason
    if racer.injured:
        if is_out:
            yield _at(state, racer, "rest")._replace(title="Injured, so you rest")
        return
    if chosen in places and is_out:
        yield _at(state, racer, chosen)
    if chosen and chosen not in places:
        title, note = "Move", f"{place_name(chosen)} is closed: {state.event.title}."
    elif chosen:
        title, note = f"{place_name(chosen)} it is. Go somewhere else?", ""
    else:
        title, note = "Where to?", state.event.about if state.card else ""
    buttons = [Button(place_name(it), f"choose {it}") for it in places if it != chosen]
    id = f"place-{state.turn}-{chosen}"
    yield Control(id, title, buttons, pressing=chosen not in places, note=note)
    sit_out = Button("Sit this turn out", f"{racer.name}: pass")
    yield Control(f"pass-{state.turn}", "Pass", [sit_out], pressing=False)


def _at(state: StrideState, racer: Racer, place: str) -> Control:
    id, card, fixture = f"{place}-{state.turn}", state.event, state.fixture
    line, note = f"{racer.name}: {place}", card.about if card.offer or card.closes else ""
    if place in STATS:
        return rolling(
            id, f"Train {place.title()}", f"{racer.name}: train {place}", [OwedDie(D6)] * 2, note
        )
    if place == "race" and fixture:
        note = f"A {fixture.grade} {fixture.distance}. It takes {state.needed(fixture)} to win."
        return rolling(
            id, fixture.name, line, [OwedDie(D8, it, racer.stats[it]) for it in STATS], note
        )
    if place == "rest":
        if card.rest == "d3":
            return rolling(id, "Rest", line, [OwedDie(D3)], card.about)
        return Control(id, "The Dorms", [Button("Rest", line)], note=note)
    if card.die:
        against = racer.stats[card.stat] if card.stat else None
        return rolling(id, card.title, line, [OwedDie(card.die, card.stat or "", against)], note)
    lowest = [(it, it) for it, value in racer.stats.items() if value == min(racer.stats.values())]
    choices = lowest if card.offer == "blackout" else card.choices
    buttons = [Button(word.capitalize(), f"{line} {stat}") for word, stat in choices]
    return Control(id, card.title, buttons or [Button("Attend", line)], note=note)


def _bonding(state: StrideState, racer: Racer) -> Iterator[Control]:
    me, partners = racer.name, state.partners(racer.id)
    met = [it for it in state.players if pair(racer.id, it) in state.met and it not in partners]
    if buttons := [Button(f"Bond with {it}", f"bond {me}, {it}") for it in map(state.name, met)]:
        yield Control("bond", "Make a bond", buttons, pressing=False)
    for other in partners:
        name, words = state.name(other), Field("text", "As in “a rival”")
        button = Button("Record it", f"{me}: sees {name} as {BLANK}")
        yield Control(f"sees-{other}", f"How you see {name}", [button], [words], False, aside=True)
