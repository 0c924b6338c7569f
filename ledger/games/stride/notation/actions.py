"""Reading the turn's card and each racer's line."""

import re

from ledger.errors import Refusal
from ledger.games.grammar import nothing_more
from ledger.games.stride import cards
from ledger.games.stride import commands as c
from ledger.games.stride.content import STATS, Stat
from ledger.games.stride.notation.base import StrideScope, grammar, stats
from ledger.games.stride.rules.actions import D3, D6
from ledger.games.stride.rules.racing import D8
from ledger.notation import dice
from ledger.notation.details import keyword
from ledger.notation.names import Names
from ledger.notation.text import fold, unreadable

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip(_RANK_WORDS.split(), cards.RANKS, strict=True)) | {"t": "10", "1": "A"}
_RANKS |= {rank.lower(): rank for rank in cards.RANKS}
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
_WORDS_THEN_DICE = re.compile(r"([^0-9=?]*)(.*)")


@grammar.table("card", "card 6H")
def read_card(scope: StrideScope, text: str) -> c.DrawCard:
    words = re.sub(r"\b(of|the)\b|[ \ufe0e\ufe0f]", "", fold(text))
    if words == "?":
        deck = [it for it in dict.fromkeys(_CODES.values()) if it not in scope.state.drawn]
        return c.DrawCard(deck[scope.roll(len(deck)) - 1], dealt=True)
    code = cards.BLACK if words == cards.BLACK else _CODES.get(words.removeprefix("?"))
    if not code:
        raise unreadable(
            f"“{text}” is not a playing card.", "card 6H, card queen of spades or card black"
        )
    return c.DrawCard(code, words.startswith("?"))


def _words_and_dice(text: str) -> tuple[str, str]:
    found = _WORDS_THEN_DICE.fullmatch(text)
    assert found
    return found[1].strip(" ,:"), found[2].strip()


@grammar.player("train", "NAME: train speed 3 4")
def read_train(scope: StrideScope, player: str, text: str) -> c.Go:
    word, roll = _words_and_dice(text)
    if not word or not roll:
        raise unreadable(
            "Training takes a stat and 2d6.", f"{scope.state.name(player)}: train speed 3 4"
        )
    return c.Go(
        player, c.Plan("train", stats.find(keyword(word)), *dice.read_sum(roll, 2, D6, scope.roll))
    )


@grammar.player("race", "NAME: race 1 5 2 8")
def read_race(scope: StrideScope, player: str, text: str) -> c.Go:
    tokens = ["?"] * len(STATS) if text == "?" else dice.tokens(text) or []
    if len(tokens) == 1 and dice.is_total(tokens[0]) and "!" not in tokens[0]:
        return c.Go(player, c.Plan("race", total=dice.read_total(tokens[0]).score))
    if len(tokens) != len(STATS) or any(re.search("[r=-]", token) for token in tokens):
        name = scope.state.name(player)
        message = "A race is four d8, with no rerolls: Speed, Stamina, Power, Tactics."
        raise Refusal(
            "dice-count", message, f"Type `{name}: race 1 5 2 8`, or the score: `{name}: race =11`."
        )
    return c.Go(
        player, c.Plan("race", dice=tuple(dice.read_face(it, D8, scope.roll) for it in tokens))
    )


@grammar.player("rest relax", "NAME: rest")
def read_rest(scope: StrideScope, player: str, text: str) -> c.Go:
    return c.Go(
        player, c.Plan("rest", dice=(dice.read_face(text, D3, scope.roll),) if text else ())
    )


@grammar.player("attend", "NAME: attend power")
def read_attend(scope: StrideScope, player: str, text: str) -> c.Go:
    words, roll = _words_and_dice(text)
    card = scope.state.event
    faces = (dice.read_face(roll, card.die or D8, scope.roll),) if roll else ()
    return c.Go(
        player, c.Plan("attend", _choice(card, words) if words and card.offer else None, faces)
    )


def _choice(card: cards.Card, words: str) -> Stat | None:
    """A stat by its name or by the card's word for it. The event's own name chooses nothing."""
    word = keyword(re.sub(r"^(the|on|play) ", "", fold(words))).replace("fence", "fense")
    if word in STATS:
        return word
    choices = [
        *card.choices,
        *((f"{name}s", stat) for name, stat in card.choices if name.endswith("n")),
    ]
    if chosen := [stat for name, stat in choices if f" {word}" in f" {name}"]:
        return chosen[0]
    if f" {word}" in fold(f" {card.title} {card.guest} {card.offer} lecture event photo shoot"):
        return None
    return Names("choice on this card", [*card.choices, *((stat, stat) for stat in STATS)]).find(
        word
    )


@grammar.player("ready", "NAME: ready")
def read_ready(scope: StrideScope, player: str, text: str) -> c.Ready:
    nothing_more(text, "Sand Shark: ready")
    return c.Ready(player)
