"""Reading lists of cards: a course, a draw and a discard."""

import re
from collections import Counter

from ledger import limits
from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, cards, grammar
from ledger.games.street.notation.definitions import read_checks
from ledger.notation.text import unreadable

_COURSE = "course Straightaway, Chicane, Hairpin, speed/handling"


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
        elif checks := read_checks(part.removeprefix("checks:")):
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
