"""Drawing the turn's card."""

import re

from ledger.games.common.rules import require_running
from ledger.games.stride import cards
from ledger.games.stride import events as e
from ledger.games.stride.features import resolution, tokens
from ledger.games.stride.features.actions import reopen, ruled_out
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar, spell
from ledger.games.stride.state import StrideState
from ledger.language.text import fold, unreadable
from ledger.model.errors import Refusal
from ledger.model.kinds import Command

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {"t": "10", "1": "A"} | {rank.lower(): rank for rank in cards.RANKS}
_RANKS |= dict(zip(_RANK_WORDS.split(), cards.RANKS, strict=True))
_SUITS = {
    spelling: word[0].upper()
    for word, signs in {"heart": "♥♡❤", "diamond": "♦♢", "spade": "♠♤", "club": "♣♧"}.items()
    for spelling in (word, f"{word}s", word[0], *signs)
}
_CODES = {
    spelling: rank + suit
    for rank_word, rank in _RANKS.items()
    for suit_word, suit in _SUITS.items()
    for spelling in (rank_word + suit_word, suit_word + rank_word)
}


class DrawCard(Command, frozen=True, tag="card/1"):
    """`code` is rank then suit, such as 10D, or just "black"."""

    code: str
    dealt: bool = False


STORED = (DrawCard,)


@grammar.table("card", "card 6H")
def read_card(scope: StrideScope, text: str) -> DrawCard:
    words = re.sub(r"\b(of|the)\b|[ \ufe0e\ufe0f]", "", fold(text))
    if words == "?":
        deck = [it for it in dict.fromkeys(_CODES.values()) if it not in scope.state.drawn]
        return DrawCard(deck[scope.roll(len(deck)) - 1], dealt=True)
    code = cards.BLACK if words == cards.BLACK else _CODES.get(words.removeprefix("?"))
    if not code:
        raise unreadable(
            f"“{text}” is not a playing card.", "card 6H, card queen of spades or card black"
        )
    return DrawCard(code, words.startswith("?"))


@decide.on(DrawCard)
def draw_card(draft: StrideDraft, command: DrawCard) -> None:
    state = draft.state
    require_running(state)
    if state.preseason:
        raise Refusal(
            "preseason",
            "No card is drawn in the pre-season.",
            "Everyone trains: NAME: train speed 3 4",
        )
    if state.card:
        message = f"A turn has one card, and this one's is {cards.label(state.card)}."
        draft.object("second-card", message, "Start the next turn first, or `amend` the card.")
    if command.code in state.drawn - {cards.BLACK}:
        draft.warnings.append(
            f"{cards.label(command.code)} was already drawn this season. It stands."
        )
    reopen(draft)
    replacing = bool(state.card)
    draft.emit(e.CardDrawn(command.code))
    for player, plan in list(state.plans.items()):
        if ruled_out(state, state.players[player], plan) or (replacing and plan.action == "attend"):
            draft.emit(e.Withdrawn(player, "card"))
            draft.warnings.append(
                f"The card rules out {state.name(player)}'s line, so a new one is owed."
            )
    tokens.settle(draft)
    resolution.resolve_if_complete(draft)


@spell.on(DrawCard)
def spell_card(state: StrideState, command: DrawCard) -> str:
    return f"card ?{command.code}" if command.dealt else f"card {command.code}"
