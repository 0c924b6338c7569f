"""Cutting a loose line into everything that each of its words could be."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from string import capwords
from typing import NamedTuple

from ledger.notation.names import nearest
from ledger.notation.text import fold

FILLER, NEVER, PLAYER = "FILLER", "NEVER", "player"
_THOUSANDS = r"\d{1,3}(?:,\d{3})+(?!\d)"
_TOKEN = re.compile(
    r"(?P<quote>[\"“][^\"“”]+[\"”])"
    r"|(?P<pronouns>\b(?:he|she|they|it|xe|ze|any)(?:/[a-z]+){1,2}\b)"
    rf"|(?P<money>\$ ?(?:{_THOUSANDS}|\d+)(?:\.00)?(?!\.?\w)|(?:{_THOUSANDS}|\d+)\$)"
    r"|(?P<signed>(?<!\w)[-+−–]\d+(?!\w))"
    r"|(?P<total>= ?\d+!*)"
    rf"|(?P<number>(?:{_THOUSANDS}|\d+)(?![\w?]|\.\d|-(?!\w)))"
    r"|(?P<die>(?<!\S)\?(?![^\s,])|\d+(?:r\d+)*-?(?![\w?]|\.\d))"
    r"|\b(?:spd|sta|pow|pwr|tac|hdl|t)(?=\d)|['’]s\b|\w+(?:\.\d+|['’](?!s\b)\w+)*|[^\s\ufe0e\ufe0f]",
    re.IGNORECASE,
)
_LONGEST_NEW_NAME = 4  # words

# A phrase's words, and each (kind, value) that it can stand for.
Vocabulary = Mapping[tuple[str, ...], Sequence[tuple[str, str]]]


class Piece(NamedTuple):
    """The words from `start` up to `end`, taken as a `value` of one `kind`."""

    start: int
    end: int
    kind: str
    value: str


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(fold(it[0]) for it in _TOKEN.finditer(text))


class Line:
    """Besides the vocabulary's and the names' kinds, and those of `_TOKEN`, a piece can be
    `new` (words that name nothing yet), `label` (all before the colon) or `text` (all the rest)."""

    def __init__(
        self, text: str, vocabulary: Vocabulary, names: Mapping[str, Iterable[str]]
    ) -> None:
        self.text, self._tokens = text, list(_TOKEN.finditer(text))
        self.words = words_of(text)
        self._vocabulary = vocabulary
        named = list(self._named(names))
        whole = [it for it in named if words_of(it.value) == self.words[it.start : it.end]]
        # A known name beats a keyword, and the longest one wins.
        self.pieces = [
            it
            for it in (*self._spoken(), *named)
            if not any(_inside(it, name) for name in whole)
            and not any(_inside(it, name) and it.value == name.value for name in named)
            and not any(it[:3] == name[:3] and it != name for name in whole)
        ]
        self._at: dict[tuple[int, str], list[Piece]] = defaultdict(list)
        for it in (*self.pieces, *self._new(whole, names.get(PLAYER, ())), *self._raw()):
            self._at[it.start, it.kind].append(it)

        self.kinds = {kind for _, kind in self._at}

    def at(self, start: int, kind: str) -> Sequence[Piece]:
        return self._at.get((start, kind), ())

    def typed(self, start: int, end: int) -> str:
        return self.text[self._tokens[start].start() : self._tokens[end - 1].end()]

    def replaced(self, index: int, word: str) -> str:
        start, end = self._tokens[index].span()
        return " ".join(f"{self.text[:start]}{word}{self.text[end:]}".split())

    def unknown(self) -> list[int]:
        known = {index for it in self.pieces for index in range(it.start, it.end)}
        return [index for index in range(len(self.words)) if index not in known]

    def of_kind(self, kind: str) -> list[Piece]:
        return sorted(it for it in self.pieces if it.kind == kind)

    def _spoken(self) -> Iterator[Piece]:
        for start, token in enumerate(self._tokens):
            if token.lastgroup:
                yield Piece(start, start + 1, token.lastgroup, token[0].strip('"“”'))
            for end in range(start + 1, min(start + 5, len(self.words)) + 1):
                for kind, value in self._vocabulary.get(self.words[start:end], ()):
                    yield Piece(start, end, kind, value)

    def _is_plain(self, index: int) -> bool:
        """A word that means nothing by itself, and so may be part of a name."""
        word = self.words[index]
        return not self._tokens[index].lastgroup and (word,) not in self._vocabulary

    def _named(self, names: Mapping[str, Iterable[str]]) -> Iterator[Piece]:
        plain = [self._is_plain(index) for index in range(len(self.words))]
        for kind, known in names.items():
            for name in known:
                own = words_of(name)
                initials = "".join(it[0] for it in own if it.isalnum())
                for start, word in enumerate(self.words):
                    if word == initials and own[1:] and plain[start]:
                        yield Piece(start, start + 1, kind, name)
                    for end in self._ends(start, own):
                        enough = any(plain[start:end]) and (kind == PLAYER or len(word) > 2)
                        if kind == PLAYER and word == own[0] and end == start + 1:
                            meanings = {it for it, _ in self._vocabulary.get((word,), ())}
                            enough = word.isalpha() and not meanings & {FILLER, NEVER}
                        if enough or self.words[start:end] == own:
                            yield Piece(start, end, kind, name)

    def _ends(self, start: int, name: Sequence[str]) -> Iterator[int]:
        """Where a run of the name's words ends. The last of them may be cut short, or plural."""
        for first in (it for it, own in enumerate(name) if own[0] == self.words[start][0]):
            for end, own in enumerate(name[first:][: len(self.words) - start], start + 1):
                word = self.words[end - 1]
                if word == own or (self._is_plain(end - 1) and f"{own}s".startswith(word)):
                    yield end
                if word != own:
                    break

    def _new(self, whole: Collection[Piece], players: Iterable[str]) -> Iterator[Piece]:
        taken = [*whole, *(it for it in self.pieces if it.kind in (PLAYER, NEVER, "STRAY"))]
        barred = {index for it in taken for index in range(it.start, it.end)}
        # "Waits tables" is no part of a name, though neither word means anything alone.
        phrases = (it for it in self.pieces if it.kind.isupper() and it.end - it.start > 1)
        spoken = (index for it in phrases for index in range(it.start, it.end))
        barred |= {it for it in spoken if self._tokens[it][0].islower()}
        free = [
            index not in barred
            and (token[0][0].isalpha() or self.words[index] == "'s")
            and not token.lastgroup
            and (self._is_plain(index) or (index > 0 and token[0].istitle()) or self._owns(index))
            for index, token in enumerate(self._tokens)
        ]
        known = [word for name in players for word in (fold(name), *words_of(name)[:1])]
        for start in (it for it, ok in enumerate(free) if ok and not (it and free[it - 1])):
            for end in range(start + 1, min(start + _LONGEST_NEW_NAME, len(free)) + 1):
                if not free[end - 1]:
                    break
                typed = self.typed(start, end)
                if self.words[end - 1] != "'s" and not nearest(fold(typed), known):
                    yield Piece(start, end, "new", capwords(typed) if typed.islower() else typed)

    def _owns(self, index: int) -> bool:
        """Whether it is the 's in the middle of a name such as Danny's Diner."""
        inner = self.words[index] == "'s" and 0 < index < len(self.words) - 1
        return inner and self._is_plain(index - 1) and self._is_plain(index + 1)

    def _raw(self) -> Iterator[Piece]:
        size = len(self.words)
        colon = self.words.index(":") if ":" in self.words else 0
        for start in range(1, size):
            if self.words[start] not in ":,-":
                yield Piece(start, size, "text", self.typed(start, size).strip('"“”'))
            if start < colon <= start + _LONGEST_NEW_NAME:
                yield Piece(start, colon, "label", self.typed(start, colon))


def _inside(piece: Piece, other: Piece) -> bool:
    return other.start <= piece.start and piece.end <= other.end and piece[:2] != other[:2]
