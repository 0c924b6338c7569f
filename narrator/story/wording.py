"""Stage three: dealing each fact a phrasing, like cards from a shuffled deck."""

from random import Random
from typing import NamedTuple

from msgspec.structs import asdict

from ledger import LedgerError
from narrator.document import Sentence
from narrator.story.facts import Fact
from narrator.story.phrasebook import Phrasebook, Phrasing


class Worded(NamedTuple):
    fact: Fact
    phrasing: Phrasing

    def sentence(self) -> Sentence:
        return Sentence(self.phrasing.render(asdict(self.fact)), self.fact.entries)


class Dealer:
    """Remembers only what it has dealt, so later play never rewords an earlier story."""

    def __init__(self, book: Phrasebook, seed: str) -> None:
        self._book = book
        self._seed = seed
        self._decks: dict[str, list[Phrasing]] = {}

    def deal(self, fact: Fact) -> Worded:
        values = asdict(fact)
        for key in (fact.key, f"{fact.key} before"):
            deck = self._deck(key)
            if phrasing := next((it for it in deck if it.fits(values)), None):
                deck.remove(phrasing)
                deck.append(phrasing)
                return Worded(fact, phrasing)
        raise LedgerError(f"This voice has no phrasing that fits a fact of the kind [{fact.key}].")

    def _deck(self, key: str) -> list[Phrasing]:
        if key not in self._decks:
            random = Random(f"{self._seed} {key}")
            # A line with a condition was written for the occasion, so it tends to the top.
            self._decks[key] = sorted(
                self._book.get(key, ()),
                key=lambda it: random.random() * (0.4 if it.condition else 1),
            )
        return self._decks[key]
