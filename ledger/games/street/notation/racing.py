"""Reading the lines around a race: the field, the course, scenes, hands and the aftermath."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ledger import limits
from ledger.errors import Refusal
from ledger.games.grammar import nothing_more
from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, cards, cars, current_car, grammar, mods
from ledger.games.street.notation.definitions import read_checks
from ledger.games.street.rules.aftermath import D4, prize_options
from ledger.notation.dice import read_face
from ledger.notation.forms import Slot, free_text, read_form
from ledger.notation.names import Found
from ledger.notation.text import fold, unreadable

_RACE = "race Ahmed, Juniper in Roadster at Lookout Point"
_SCENE = "scene Ahmed, Juniper at Danny's Diner: Words over cold waffles."
_COURSE = "course Straightaway, Chicane, Hairpin, speed/handling"
_JOINERS = ("vs", "versus", "and")


def _company(
    scope: StreetScope, text: str, forms: Sequence[str], example: str
) -> tuple[list[dict[str, Any]], str]:
    """A list of drivers, joined by commas, `vs` or `and`, and the place that may end it."""

    def car(name: str, earlier: Mapping[str, Any]) -> Found:
        return cars(scope, earlier["driver"])(name)

    endings = [f" {joiner} {{others}}" for joiner in _JOINERS] + [" at {place}", ""]
    all_forms = [form + ending for form in forms for ending in endings]
    company: list[dict[str, Any]] = []
    slots: dict[str, Slot] = {
        "driver": scope.players,
        "car": car,
        "place": free_text,
        "others": free_text,
    }
    pending = [part.strip() for part in text.split(",") if part.strip()]
    if not pending:
        raise unreadable("The drivers are missing.", example)
    while pending:
        parts = read_form(pending.pop(0), all_forms, example, **slots).values
        if any(parts["driver"] == earlier["driver"] for earlier in company):
            raise unreadable(f"{scope.state.name(parts['driver'])} is named twice.", example)
        company.append(parts)
        if "others" in parts:
            pending.insert(0, parts["others"])
        if "place" in parts:
            if stray := [part for part in pending if scope.players.exact(part)]:
                raise unreadable(f"The place comes after all the drivers, {stray[0]} too.", example)
            return company, ", ".join([parts["place"], *pending])
    return company, ""


@grammar.table("vs", "Ahmed vs Juniper")
def read_field(scope: StreetScope, text: str) -> c.OpenRace:
    field, place = _company(scope, text, ["{driver} in {car}", "{driver}"], _RACE)
    seats = []
    for parts in field:
        driver = parts["driver"]
        car = parts.get("car") or current_car(scope, driver, f"{scope.state.name(driver)} in")
        seats.append(c.Seat(driver, car))
    return c.OpenRace(tuple(seats), place)


@grammar.table("race", _RACE)
def read_race(scope: StreetScope, text: str) -> c.OpenRace:
    if scope.players.exact(f"race {text}") and not scope.players.exact(text):
        name = scope.players(f"race {text}").label
        raise unreadable(f"That is a driver's name. What does {name} do?", f"race {name}")
    return read_field(scope, text)


@grammar.player("race", "NAME: race Juniper")
def read_challenge(scope: StreetScope, player: str, text: str) -> c.OpenRace:
    own = not text or fold(text).startswith(("in ", "at ", "vs "))
    return read_field(scope, f"{scope.state.name(player)}{' ' if own else ', '}{text}")


@grammar.table("scene", _SCENE, "free-after-colon")
def read_scene(scope: StreetScope, text: str) -> c.PlayScene:
    head, _, words = text.partition(":")
    cast, place = _company(scope, head, ["{driver}"], _SCENE)
    return c.PlayScene(scope.new_id(), tuple(it["driver"] for it in cast), place, words.strip())


@grammar.table("course", _COURSE)
def read_course(scope: StreetScope, text: str) -> c.SetCourse:
    parts = _card_list(text)
    if not parts:
        raise unreadable("The course needs its cards.", _COURSE)
    if len(parts) > limits.LEGS:
        raise Refusal(
            "too-many-legs", f"A course can have at most {limits.LEGS} legs.", "Name fewer cards."
        )
    known = cards(scope)
    legs: list[c.Leg | None] = []
    for part in parts:
        if card := known.exact(part):
            legs.append(c.Leg(card))
        elif checks := read_checks(part):
            legs.append(c.Leg(checks=checks))
        else:
            name = part.removeprefix("?")
            legs.append(c.Leg(known.find(name), dealt=name != part) if name else None)
    dealt = _deal(scope, legs.count(None), [leg.card for leg in legs if leg and leg.card])
    return c.SetCourse(tuple(leg or c.Leg(dealt.pop(), dealt=True) for leg in legs))


def _card_list(text: str) -> list[str]:
    """Items, where a run of ? needs no commas."""
    names: list[str] = []
    for part in map(str.strip, text.split(",")):
        if re.fullmatch(r"[? ]*", part):
            names += ["?"] * part.count("?")
        else:
            names.append(part)
    return names


def _deal(scope: StreetScope, count: int, on_table: list[str]) -> list[str]:
    state = scope.state
    held = [card for driver in state.players.values() for card in driver.hand]
    deck = Counter({card.id: card.copies for card in state.catalog.cards.values()})
    left = list((deck - Counter(held + on_table)).elements())
    if len(left) < count:
        message = (
            "The deck has too few cards left." if deck.total() else "There is no deck to deal from."
        )
        raise Refusal("no-deck", message, "Name the cards, or first load a deck with: pack starter")
    return [left.pop(scope.roll(len(left)) - 1) for _ in range(count)]


@grammar.player("draw", "NAME: draw Hairpin, Chicane")
def read_draw(scope: StreetScope, player: str, text: str) -> c.Draw:
    parts = _card_list(text)
    if not parts:
        raise unreadable("The cards are missing.", "Ahmed: draw Hairpin, Chicane")
    named = [cards(scope).find(part) for part in parts if part != "?"]
    return c.Draw(player, tuple(named + _deal(scope, parts.count("?"), named)))


@grammar.player("discard", "NAME: discard Hairpin")
def read_discard(scope: StreetScope, player: str, text: str) -> c.Discard:
    return c.Discard(player, cards(scope).find(text))


@grammar.player("forfeit", "NAME: forfeit")
def read_forfeit(scope: StreetScope, player: str, text: str) -> c.Forfeit:
    nothing_more(text, "Ahmed: forfeit")
    return c.Forfeit(player)


@grammar.table("cancel", "cancel")
def read_cancel(scope: StreetScope, text: str) -> c.Cancel:
    nothing_more(text, "cancel")
    return c.Cancel()


@grammar.table("prize", "prize Sticky Tires")
def read_prize(scope: StreetScope, text: str) -> c.ClaimPrize:
    on_course = prize_options(scope.state) if scope.state.race else None
    forms = ["mod {mod}", "{mod}"]
    return c.ClaimPrize(
        read_form(text, forms, "prize Sticky Tires", mod=mods(scope, on_course or ())).values["mod"]
    )


@grammar.player("prize", "NAME: prize Sticky Tires")
def read_own_prize(scope: StreetScope, player: str, text: str) -> c.ClaimPrize:
    return c.ClaimPrize(read_prize(scope, text).mod, player)


@grammar.table("take", "take Sway Bar from Mei")
def read_take(scope: StreetScope, text: str) -> c.Take:
    losers = [debt.loser for debt in scope.state.debts if debt.loser]
    theirs = [mod for loser in losers for mod in scope.state.players[loser].all_mods()]
    forms = ["mod {mod} from {loser}", "{mod} from {loser}"]
    if len(set(losers)) == 1:
        forms.append("{mod}")
    parts = read_form(
        text, forms, "take Sway Bar from Mei", mod=mods(scope, theirs), loser=scope.players
    ).values
    return c.Take(parts["mod"], parts.get("loser") or losers[0])


@grammar.player("learn", "NAME: learn 4")
def read_learn(scope: StreetScope, player: str, text: str) -> c.Learn:
    return c.Learn(player, read_face(fold(text), D4, scope.roll))
