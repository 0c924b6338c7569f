"""The deck, and hands of cards for tables that play with `rule hands on`."""

import re
from collections import Counter

from ledger.games.street import events as e
from ledger.games.street import lessons
from ledger.games.street.events import Leg
from ledger.games.street.features.common import defined, driver_of
from ledger.games.street.features.lookups import cards
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import Driver, LiveRace, StreetState
from ledger.language.text import unreadable
from ledger.model.errors import Refusal
from ledger.model.kinds import Command

HAND_SIZE = 6


class Draw(Command, frozen=True, tag="draw/1"):
    player: str
    cards: tuple[str, ...]


class Discard(Command, frozen=True, tag="discard/1"):
    player: str
    card: str


class Deal(Command, frozen=True, tag="deal/1"):
    draws: tuple[Draw, ...]


STORED = (Draw, Discard, Deal)


def card_list(text: str) -> list[str]:
    """Items, where a run of ? needs no commas."""
    names: list[str] = []
    for part in map(str.strip, text.split(",")):
        if re.fullmatch(r"[? ]*", part):
            names += ["?"] * part.count("?")
        else:
            names.append(part)
    return names


def deal(scope: StreetScope, count: int, on_table: list[str]) -> list[str]:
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


def dealt_mods(scope: StreetScope, dealt: list[str | None]) -> list[str]:
    """The mod on each dealt copy, for the cards whose copies differ."""
    left = {card: list(scope.state.catalog.cards[card].mods) for card in dealt if card}
    differ = {card for card, mods in left.items() if len(set(mods)) > 1}
    printed = []
    for card in dealt:
        if card in differ:
            mods = left[card] or list(scope.state.catalog.cards[card].mods)
            printed.append(mods.pop(scope.roll(len(mods)) - 1))
        else:
            printed.append("")
    return printed


@grammar.player("draw", "NAME: draw Hairpin, Chicane")
def read_draw(scope: StreetScope, player: str, text: str) -> Draw:
    parts = card_list(text)
    if not parts:
        raise unreadable("The cards are missing.", "Ahmed: draw Hairpin, Chicane")
    known = cards(scope).teaching(lessons.about("card"))
    named = [known.find(part) for part in parts if part != "?"]
    return Draw(player, tuple(named + deal(scope, parts.count("?"), named)))


def dealt_to(scope: StreetScope, player: str) -> Draw:
    return Draw(player, tuple(deal(scope, 1, [])))


@grammar.table("deal", "deal")
def read_deal(scope: StreetScope, text: str) -> Deal:
    state = scope.state
    _require_hands(state)
    hands: dict[str, list[str]] = {}
    player = None
    for part in card_list(text):  # As the entry keeps it: `deal Ahmed: Hairpin, Uphill, Mei: …`
        name, colon, card = part.rpartition(":")
        if not (player := scope.players.find(name) if colon else player):
            raise unreadable(f"“{text}” does not belong on this line.", "deal")
        hands.setdefault(player, []).append(cards(scope).find(card))
    if not hands:
        short = [
            it for it in state.present() for _ in range(len(state.players[it].hand), HAND_SIZE)
        ]
        for player, card in zip(short, deal(scope, len(short), []), strict=True):
            hands.setdefault(player, []).append(card)
    if not hands:
        raise Refusal("no-change", "Nobody is short of cards.", f"A hand is {HAND_SIZE}.")
    return Deal(tuple(Draw(player, tuple(drawn)) for player, drawn in hands.items()))


@grammar.player("discard", "NAME: discard Hairpin")
def read_discard(scope: StreetScope, player: str, text: str) -> Discard:
    return Discard(player, cards(scope).find(text))


def _require_hands(state: StreetState) -> None:
    if state.rule("hands") == "off":
        raise Refusal("hands-off", "Hands are not being tracked.", "First type: rule hands on")


def _player_of_cards(state: StreetState, player: str) -> Driver:
    driver = driver_of(state, player)
    _require_hands(state)
    return driver


@decide.on(Deal)
def deal_hands(draft: StreetDraft, command: Deal) -> None:
    for each in command.draws:
        draw(draft, each)


@decide.on(Draw)
def draw(draft: StreetDraft, command: Draw) -> None:
    driver = _player_of_cards(draft.state, command.player)
    for card in command.cards:
        defined(draft.state.catalog.cards, card)
    if len(driver.hand) + len(command.cards) > HAND_SIZE:
        message = f"{driver.name} holds {len(driver.hand)} cards, and a hand is {HAND_SIZE}."
        draft.object("hand-full", message, f"Draw at most {max(HAND_SIZE - len(driver.hand), 0)}.")
    if "played" in driver.card_moves:
        draft.object("late-draw", "Hands are refilled at the start of a turn.", "First type: turn")
    draft.emit(e.CardsDrawn(driver.id, command.cards))


@decide.on(Discard)
def discard(draft: StreetDraft, command: Discard) -> None:
    state = draft.state
    driver = _player_of_cards(state, command.player)
    if command.card not in driver.hand:
        raise Refusal(
            "not-in-hand", f"{driver.name} does not hold that card.", _hand(state, driver)
        )
    if "discarded" in driver.card_moves:
        message = f"{driver.name} has had this turn's one discard."
        draft.object("second-discard", message, "First type: turn")
    draft.emit(e.CardDiscarded(driver.id, command.card))


def drafted(draft: StreetDraft, race: LiveRace, legs: tuple[Leg, ...]) -> dict[str, list[str]]:
    """The cards that each driver plays. They take turns, and any of them may go first."""
    state = draft.state
    if state.rule("hands") == "off":
        return {}
    # A lone driver alternates with the top of the deck, which sits in the Stranger's seat.
    seats = list(race.entrants)

    def played_by(player: str, first: int) -> list[str]:
        place = (seats.index(player) - first) % len(seats)
        return [leg.card or "" for leg in legs[place :: len(seats)]]

    drafts = [
        {player: played_by(player, first) for player in race.drivers} for first in range(len(seats))
    ]

    def lacking(player: str, cards: list[str]) -> Counter[str]:
        return Counter(cards) - Counter(state.players[player].hand)

    plays = min(drafts, key=lambda it: sum(lacking(*play).total() for play in it.items()))
    for player, played in plays.items():
        for card in lacking(player, played).elements():
            name = state.catalog.cards[card].name if card else "a card with no name"
            message = f"Drivers play cards in turn, and {state.name(player)} does not hold {name}."
            draft.object("not-in-hand", message, _hand(state, state.players[player]))
            played.remove(card)
    return plays


def _hand(state: StreetState, driver: Driver) -> str:
    cards = ", ".join(state.catalog.cards[card].name for card in driver.hand)
    return f"{driver.name} holds: {cards}." if cards else f"First type: {driver.name}: draw CARDS"


@spell.on(Draw)
def spell_draw(state: StreetState, command: Draw) -> str:
    cards = ", ".join(state.catalog.cards[card].name for card in command.cards)
    return f"{state.name(command.player)}: draw {cards}"


@spell.on(Discard)
def spell_discard(state: StreetState, command: Discard) -> str:
    return f"{state.name(command.player)}: discard {state.catalog.cards[command.card].name}"


@spell.on(Deal)
def spell_deal(state: StreetState, command: Deal) -> str:
    hands = (spell_draw(state, it).replace(": draw ", ": ", 1) for it in command.draws)
    return f"deal {', '.join(hands)}"
