"""Hands of cards, for tables that play with `rule hands on`."""

from collections import Counter

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street.rules.base import StreetDraft, decide, defined, driver_of
from ledger.games.street.state import Driver, Race, StreetState

HAND_SIZE = 6


def _player_of_cards(state: StreetState, player: str) -> Driver:
    driver = driver_of(state, player)
    if state.rule("hands") == "off":
        raise Refusal("hands-off", "Hands are not being tracked.", "First type: rule hands on")
    return driver


@decide.on(c.Draw)
def draw(draft: StreetDraft, command: c.Draw) -> None:
    driver = _player_of_cards(draft.state, command.player)
    for card in command.cards:
        defined(draft.state.catalog.cards, card)
    if len(driver.hand) + len(command.cards) > HAND_SIZE:
        draft.object(
            "hand-full",
            f"{driver.name} holds {len(driver.hand)} cards, and a hand is {HAND_SIZE}.",
            f"Draw at most {max(HAND_SIZE - len(driver.hand), 0)}.",
        )
    if "played" in driver.card_moves:
        draft.object("late-draw", "Hands are refilled at the start of a turn.", "First type: turn")
    draft.emit(e.CardsDrawn(driver.id, command.cards))


@decide.on(c.Discard)
def discard(draft: StreetDraft, command: c.Discard) -> None:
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


def drafted(draft: StreetDraft, race: Race, legs: tuple[c.Leg, ...]) -> dict[str, list[str]]:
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
    for player, cards in plays.items():
        for card in lacking(player, cards).elements():
            name = state.catalog.cards[card].name if card else "a card with no name"
            draft.object(
                "not-in-hand",
                f"Drivers play cards in turn, and {state.name(player)} does not hold {name}.",
                _hand(state, state.players[player]),
            )
            cards.remove(card)
    return plays


def _hand(state: StreetState, driver: Driver) -> str:
    cards = ", ".join(state.catalog.cards[card].name for card in driver.hand)
    return f"{driver.name} holds: {cards}." if cards else f"First type: {driver.name}: draw CARDS"
