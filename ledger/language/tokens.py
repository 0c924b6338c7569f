"""Cutting a loose line into everything that each of its words could be."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from ledger.language.names import nearest
from ledger.language.text import as_a_name, fold

FILLER, COLOUR, NEVER, PLAYER = "FILLER", "COLOUR", "NEVER", "player"
_THOUSANDS = r"\d{1,3}(?:,\d{3})+(?!\d)"
_TOKEN = re.compile(
    r"(?P<quote>[\"“][^\"“”]+[\"”]|(?<=[:,] )['‘].+['’]$)"
    r"|(?P<pronouns>\b(?:he|she|they|it|xe|ze|any)(?:/[a-z]+){1,2}\b)"
    rf"|(?P<money>\$ ?(?:{_THOUSANDS}|\d+)(?:\.00)?(?!\.?\w)|(?:{_THOUSANDS}|\d+)\$)"
    r"|(?P<signed>(?<!\w)[-+−–]\d+(?!\w))"
    r"|(?P<total>= ?\d+!*)"
    rf"|(?P<number>(?:{_THOUSANDS}|\d+)(?![\w?]|\.\d|-(?![\w>])))"
    r"|(?P<die>(?<!\S)\?(?![^\s,])|\d+(?:r\d+)*-?(?![\w?]|\.\d))"
    r"|\b(?:spd|sta|pow|pwr|tac|hdl|t|l|leg)(?=\d)|['’]s\b|\w+(?:\.\d+|['’](?!s\b)\w+)*|[^\s\ufe0e\ufe0f]",
    re.IGNORECASE,
)
_LONGEST_NEW_NAME, _LONGEST_PHRASE = 4, 5  # words
_SHORTEST_PREFIX = 3  # letters, of any name but a player's

# A phrase's words, and each (kind, value) that it can stand for.
Vocabulary = Mapping[tuple[str, ...], Sequence[tuple[str, str]]]
# How much of a name some words are: all of it, some of its words, or those with the last cut short.
_Fit = Literal["whole", "words", "prefix"]


class Piece(NamedTuple):
    """The words from `start` up to `end`, taken as a `value` of one `kind`."""

    start: int
    end: int
    kind: str
    value: str


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(fold(it[0]).replace("tyre", "tire") for it in _TOKEN.finditer(text))


class Utterance:
    """Besides the vocabulary's and the names' kinds, and those of `_TOKEN`, a piece can be
    `new` (words that name nothing yet), `label` (all before the colon) or `text` (all the rest)."""

    def __init__(
        self,
        text: str,
        vocabulary: Vocabulary,
        names: Mapping[str, Collection[str]],
        is_addressed: bool = False,
        nicknames: Mapping[str, str] = {},
    ) -> None:
        """What `is_addressed` to the program, such as an answer, cannot be mere conversation."""
        self.text, self._tokens = text, list(_TOKEN.finditer(text))
        self.words, self._vocabulary, self._is_addressed = words_of(text), vocabulary, is_addressed
        # A word that means nothing by itself may be part of a name.
        self._plain = [
            not token.lastgroup and all(kind in names for kind, _ in vocabulary.get((word,), ()))
            for token, word in zip(self._tokens, self.words, strict=True)
        ]
        named = list(self._named(names))
        whole = [it for it in named if words_of(it.value) == self.words[it.start : it.end]]
        spoken = [
            it for it in self._spoken(vocabulary) if it.value in names.get(it.kind, [it.value])
        ]
        self.whole_players = [it for it in whole if it.kind == PLAYER]
        if not is_addressed and not any(it.kind == PLAYER for it in named):
            # With nobody named, `okay, two` is conversation.
            spoken = [it for it in spoken if it.kind != COLOUR and not self._is_spelled_out(it)]
        # A known name beats a keyword, and the longest one wins. `All three` has no die in it.
        firm = [*whole, *(it for it in spoken if it.kind == NEVER)]
        counts = [it for it in spoken if it.kind == "EVERYONE"]
        self.pieces = [
            it
            for it in (*spoken, *named)
            if not any(_inside(it, other) for other in firm)
            and not any(_inside(it, name) and it.value == name.value for name in named)
            and not (it.kind == "number" and any(_inside(it, count) for count in counts))
            and not any(it[:3] == name[:3] and it != name for name in whole)
        ]
        if nicknames:
            self.pieces, self.whole_players = (
                _by_own_name(it, nicknames) for it in (self.pieces, self.whole_players)
            )
        self._at: dict[tuple[int, str], list[Piece]] = defaultdict(list)
        for it in (*self.pieces, *self._new(whole, names.get(PLAYER, ())), *self._raw()):
            self._at[it.start, it.kind].append(it)
        self.kinds = {kind for _, kind in self._at}

    def at(self, start: int, kind: str) -> Sequence[Piece]:
        return self._at.get((start, kind), ())

    def typed(self, start: int, end: int) -> str:
        return self.text[self._tokens[start].start() : self._tokens[end - 1].end()]

    def replaced(self, words: Mapping[int, str]) -> str:
        text = self.text
        for index in sorted(words, reverse=True):
            start, end = self._tokens[index].span()
            text = f"{text[:start]}{words[index]}{text[end:]}"
        return " ".join(text.split())

    def unknown(self) -> list[int]:
        known = {index for it in self.pieces for index in range(it.start, it.end)}
        return [index for index in range(len(self.words)) if index not in known]

    def is_only(self, *kinds: str) -> bool:
        own = (it for it in self.pieces if it.kind in kinds)
        return len({index for it in own for index in range(it.start, it.end)}) == len(self.words)

    def values(self, kind: str) -> set[str]:
        return {it.value for it in self.pieces if it.kind == kind}

    def of_kind(self, kind: str) -> list[Piece]:
        return sorted(it for it in self.pieces if it.kind == kind)

    @property
    def is_question(self) -> bool:
        return self.opens_a_question or (self.text.endswith("?") and not self.text.endswith(" ?"))

    @property
    def opens_a_question(self) -> bool:
        """A driver may be called Will: `will works` is none, and `will dana race` is one."""
        is_named = self.at(0, PLAYER) or self.at(1, "JOIN")
        return bool(self.at(0, "ASKING") and (self.at(1, PLAYER) or not is_named))

    def addresses_someone(self) -> bool:
        """Whether a name is set off as in `Bea, roll 3` or `rest, Bea`, outside a list."""
        named = self.of_kind(PLAYER)
        if not named:
            return False
        first, last = named[0], named[-1]
        opens = all(self._is_idle(it) for it in range(first.start))
        if opens and self.words[first.end : first.end + 1] in ((",",), ("!",), (".",)):
            following = self.at(first.end + 1, PLAYER)
            return not any(self.at(it.end, "AND") for it in following)
        closes = all(self._is_idle(it) for it in range(last.end, len(self.words)))
        is_listed = any(it.end == last.start - 1 for it in named)
        return closes and self.words[last.start - 1] == "," and not is_listed

    def _is_idle(self, index: int) -> bool:
        return any(self.at(index, kind) for kind in (FILLER, COLOUR, "OOPS"))

    def _is_spelled_out(self, piece: Piece) -> bool:
        """A number in words, other than in `turn two` or `two of clubs`."""
        before, after = self.words[: piece.start][-1:], self.words[piece.end :][:1]
        is_a_word = piece.kind == "number" and self.words[piece.start].isalpha()
        return is_a_word and before != ("turn",) and after != ("of",)

    def _spoken(self, vocabulary: Vocabulary) -> Iterator[Piece]:
        for start, token in enumerate(self._tokens):
            if token.lastgroup:
                yield Piece(start, start + 1, token.lastgroup, token[0].strip("\"“”'‘’"))
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(self.words)) + 1):
                for kind, value in vocabulary.get(self.words[start:end], ()):
                    is_progressive = kind == "BE" and self._is_ongoing(end)
                    yield Piece(start, end, FILLER if is_progressive else kind, value)

    def _is_ongoing(self, index: int) -> bool:
        verbs = [it for it in self.words[index:] if it not in ("both", "all", "just", "also")]
        return bool(verbs) and verbs[0].endswith("ing")

    def _named(self, names: Mapping[str, Iterable[str]]) -> Iterator[Piece]:
        for kind, known in names.items():
            ways = _ways_to_name(tuple(known))
            for start in range(len(self.words)):
                end = start + 1
                while end <= len(self.words) and (found := ways.get(self.words[start:end])):
                    for name, fit in found:
                        if self._is_enough(start, end, kind, fit):
                            yield Piece(start, end, kind, name)
                    end += 1

    def _is_enough(self, start: int, end: int, kind: str, fit: _Fit) -> bool:
        if fit == "whole":
            return True
        if fit == "words" and kind == PLAYER and self._is_addressed:
            return not any(
                it == FILLER for it, _ in self._vocabulary.get(self.words[start:end], ())
            )
        if fit == "words":
            return any(self._plain[start:end]) and self.words[start][0].isalnum()
        is_long = kind == PLAYER or len(self.words[start]) >= _SHORTEST_PREFIX
        return self._plain[end - 1] and is_long

    def _new(self, whole: Collection[Piece], players: Iterable[str]) -> Iterator[Piece]:
        """Runs of words that could be a name, and are no slip for a player's."""
        taken = [*whole, *self.of_kind(PLAYER), *self.of_kind(NEVER)]
        barred = {index for it in taken for index in range(it.start, it.end)}
        known = [word for name in players for word in (fold(name), *words_of(name)[:1])]
        places = range(len(self.words))
        for is_free, run in groupby(places, lambda it: it not in barred and self._may_name(it)):
            start, *rest = run
            if not is_free:
                continue
            for end in range(start + 1, start + min(len(rest) + 1, _LONGEST_NEW_NAME) + 1):
                typed = self.typed(start, end)
                if self.words[end - 1] != "'s" and not nearest(fold(typed), known):
                    yield Piece(start, end, "new", as_a_name(typed))

    def _may_name(self, index: int) -> bool:
        token, word, last = self._tokens[index], self.words[index], len(self.words) - 1
        if word == "'s":  # as in Danny's Diner
            return 0 < index < last and self._plain[index - 1] and self._plain[index + 1]
        if token.lastgroup or not token[0][0].isalpha():
            return False
        # A phone gives any first word a capital.
        telling = index or (word in ("a", "an", "the") and last and self._tokens[1][0].istitle())
        return self._plain[index] or bool(telling and token[0].istitle() and word != "i")

    def _raw(self) -> Iterator[Piece]:
        size = len(self.words)
        colon = self.words.index(":") if ":" in self.words else 0
        doubts = [it for it in self.of_kind(NEVER) if not self._tokens[it.start][0].istitle()]
        for start in range(1, size):
            if self.words[start] not in ":,-":
                yield Piece(start, size, "text", self.typed(start, size).strip('"“”'))
            if start < colon <= start + _LONGEST_NEW_NAME and not doubts:
                yield Piece(start, colon, "label", as_a_name(self.typed(start, colon)))


@lru_cache(maxsize=64)
def _ways_to_name(names: tuple[str, ...]) -> dict[tuple[str, ...], list[tuple[str, _Fit]]]:
    ways = defaultdict(list)
    for name in names:
        for words, fit in dict(_shortenings(name)).items():
            ways[words].append((name, fit))
    return ways


def _shortenings(name: str) -> Iterator[tuple[tuple[str, ...], _Fit]]:
    """The best fits come last. An Anti-Roll Bar is an anti roll bar, and an antiroll bar."""
    spellings = dict.fromkeys(words_of(name.replace("-", it)) for it in ("-", " ", ""))
    runs = [own[a:b] for own in spellings for b in range(len(own) + 1) for a in range(b)]
    for *first, last in runs:
        yield from (((*first, last[:size]), "prefix") for size in range(1, len(last)))
        yield (*first, f"{last}s"), "prefix"
    for own in spellings:
        if len(own) > 1:
            yield ("".join(it[0] for it in own if it.isalnum()),), "prefix"
    yield from ((run, "words") for run in runs)
    yield from ((own, "whole") for own in spellings)


def _by_own_name(pieces: Iterable[Piece], nicknames: Mapping[str, str]) -> list[Piece]:
    named = (
        it._replace(value=nicknames.get(it.value, it.value)) if it.kind == PLAYER else it
        for it in pieces
    )
    return list(dict.fromkeys(named))


def _inside(piece: Piece, other: Piece) -> bool:
    return other.start <= piece.start and piece.end <= other.end and piece[:2] != other[:2]
