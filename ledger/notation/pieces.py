"""Cutting a loose line into everything that each of its words could be."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from string import capwords
from typing import NamedTuple

from ledger.notation.names import nearest
from ledger.notation.text import fold

FILLER, IDIOM, NEVER, PLAYER = "FILLER", "IDIOM", "NEVER", "player"
# Colour is passed over like filler. It, a garment and a nickname can all be part of a name.
COLOUR, GARMENT = "COLOUR", "GARMENT"
_IDLE = {"STRAY", "SMALL", COLOUR}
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
    return tuple(fold(it[0]).replace("tyre", "tire") for it in _TOKEN.finditer(text))


class Line:
    """Besides the vocabulary's and the names' kinds, and those of `_TOKEN`, a piece can be
    `new` (words that name nothing yet), `wordy` (any words but the `stops`' kinds), `label` (all
    before the colon) or `text` (all the rest)."""

    def __init__(
        self,
        text: str,
        vocabulary: Vocabulary,
        names: Mapping[str, Collection[str]],
        stops: Collection[str],
    ) -> None:
        self.text, self._tokens = text, list(_TOKEN.finditer(text))
        self.words = words_of(text)
        self._vocabulary = vocabulary
        self._kinds = [{kind for kind, _ in vocabulary.get((it,), ())} for it in self.words]
        # A word that means nothing by itself may be part of a name.
        self._plain = [
            not token.lastgroup and kinds <= {COLOUR, GARMENT, *names}
            for token, kinds in zip(self._tokens, self._kinds, strict=True)
        ]
        named = list(self._named(names))
        whole = [it for it in named if words_of(it.value) == self.words[it.start : it.end]]
        people = (it for it in named if it.kind == PLAYER)
        called = {it[:2] for it in people if self.words[it.start] in words_of(it.value)}
        spoken = [
            it
            for it in self._spoken()
            if it.value in names.get(it.kind, [it.value])
            and not (it.kind == COLOUR and (it[:2] in called or self._says_more(it)))
        ]
        # A known name beats a keyword, and the longest one wins. `All three` has no die in it.
        counts = [it for it in spoken if it.kind == "EVERYONE"]
        idioms = [*whole, *(it for it in spoken if it.kind in (NEVER, IDIOM))]
        self.pieces = [
            it
            for it in (*spoken, *named)
            if not any(_inside(it, name) for name in idioms)
            and not any(_inside(it, name) and it.value == name.value for name in named)
            and not (it.kind == "number" and any(_inside(it, count) for count in counts))
            and not any(it[:3] == name[:3] and it != name for name in whole)
        ]
        self._at: dict[tuple[int, str], list[Piece]] = defaultdict(list)
        for it in (*self.pieces, *self._new(whole, names.get(PLAYER, ()), stops), *self._raw()):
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

    def _spoken(self) -> Iterator[Piece]:
        for start, token in enumerate(self._tokens):
            if token.lastgroup:
                yield Piece(start, start + 1, token.lastgroup, token[0].strip("\"“”'‘’"))
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(self.words)) + 1):
                for kind, value in self._vocabulary.get(self.words[start:end], ()):
                    yield Piece(start, end, kind, value)

    def _named(self, names: Mapping[str, Iterable[str]]) -> Iterator[Piece]:
        plain, letters = self._plain, {it[:1] for it in self.words}
        for kind, known in names.items():
            for name, own in ((it, way) for it in known for way in _spellings(it)):
                if letters.isdisjoint(it[:1] for it in own):
                    continue
                initials = "".join(it[0] for it in own if it.isalnum())
                for start, word in enumerate(self.words):
                    if word == initials and own[1:] and plain[start]:
                        yield Piece(start, start + 1, kind, name)
                    for end in self._ends(start, own, kind):
                        enough = any(plain[start:end]) and (kind == PLAYER or len(word) > 2)
                        if kind == PLAYER and word == own[0] and end == start + 1:
                            enough = word.isalpha() and not self._kinds[start] & {FILLER, NEVER}
                        elif kind == PLAYER and self._is_initial(start):
                            enough = own[0].startswith(word)
                        elif kind == PLAYER and word[3:] and self._kinds[start] <= _IDLE:
                            enough = True  # as dinner is, of Late For Dinner
                        if enough or self.words[start:end] == own:
                            yield Piece(start, end, kind, name)

    def _ends(self, start: int, name: Sequence[str], kind: str) -> Iterator[int]:
        """Where a run of the name's words ends. The last of them may be cut short, or plural."""
        for first in (it for it, own in enumerate(name) if own[0] == self.words[start][0]):
            for end, own in enumerate(name[first:][: len(self.words) - start], start + 1):
                word = self.words[end - 1]
                # A hat is no Hatchback.
                may_be_cut = self._plain[end - 1] and (kind == PLAYER or not self._kinds[end - 1])
                may_be_cut |= kind == PLAYER and self._is_initial(end - 1)
                if word in (own, f"{own}s" * self._plain[end - 1]) or (
                    may_be_cut and own.startswith(word)
                ):
                    yield end
                if word != own:
                    break

    def _is_initial(self, index: int) -> bool:
        """A lone letter may be one, though it also stands for a leg or a suit."""
        word, kinds = self.words[index], self._kinds[index]
        return len(word) == 1 and word.isalpha() and not kinds & {FILLER, "STRAY", "VERSUS"}

    def _new(
        self, whole: Collection[Piece], players: Iterable[str], stops: Collection[str]
    ) -> Iterator[Piece]:
        strays = (it for it in self.of_kind("STRAY") if not self._is_proper(it.start))
        taken = [*whole, *strays, *self.of_kind(PLAYER), *self.of_kind(NEVER)]
        barred = {index for it in taken for index in range(it.start, it.end)}
        # "Waits tables" is no part of a name, though neither word means anything alone.
        phrases = (it for it in self.pieces if it.end - it.start > 1 and self._is_a_phrase(it))
        spoken = (index for it in phrases for index in range(it.start, it.end))
        barred |= {it for it in spoken if self._tokens[it][0].islower()}
        free = [it not in barred and self._may_name(it) for it in range(len(self.words))]
        wordy = [
            free[it] or (it not in barred and word.isalpha() and self._kinds[it].isdisjoint(stops))
            for it, word in enumerate(self.words)
        ]
        known = [word for name in players for word in (fold(name), *words_of(name)[:1])]
        for kind, fits in (("new", free), ("wordy", wordy)):
            for start, end in self._runs(fits):
                typed = self.typed(start, end)
                is_colour = typed.islower() and all(COLOUR in it for it in self._kinds[start:end])
                if not is_colour and not nearest(fold(typed), known):
                    yield Piece(start, end, kind, _as_a_name(typed))

    def _says_more(self, colour: Piece) -> bool:
        """As a name would, or `too tired to work`, or `off work` but not `off working`."""
        following = "".join(self.words[colour.end :][:1])
        if self.words[colour.start] in ("off", "out"):
            return not following.endswith("ing")
        return self._is_proper(colour.start) or following in ("to", "of")

    def _is_proper(self, index: int) -> bool:
        """Whether it has a capital in the middle of a sentence."""
        return (
            bool(index) and self._tokens[index][0].istitle() and self.words[index - 1] not in ".!"
        )

    def _is_a_phrase(self, piece: Piece) -> bool:
        return piece[2:] in self._vocabulary.get(self.words[piece.start : piece.end], ())

    def _may_name(self, index: int) -> bool:
        token, word, last = self._tokens[index], self.words[index], len(self.words) - 1
        if word == "'s":  # as in Danny's Diner
            return 0 < index < last and self._plain[index - 1] and self._plain[index + 1]
        if token.lastgroup or not token[0][0].isalpha():
            return False
        # A phone gives any first word a capital.
        telling = index or (word in ("a", "an", "the") and last and self._tokens[1][0].istitle())
        return self._plain[index] or bool(telling and token[0].istitle())

    def _runs(self, fits: Sequence[bool]) -> Iterator[tuple[int, int]]:
        """Each starts where it can, and leaves no colour behind."""
        for start in (it for it, ok in enumerate(fits) if ok and not (it and fits[it - 1])):
            for end in range(start + 1, min(start + _LONGEST_NEW_NAME, len(fits)) + 1):
                if not fits[end - 1]:
                    break
                goes_on = end < len(fits) and fits[end] and self._kinds[end] & {COLOUR, FILLER}
                if self.words[end - 1] != "'s" and not goes_on:
                    yield start, end

    def _raw(self) -> Iterator[Piece]:
        size = len(self.words)
        colon = self.words.index(":") if ":" in self.words else 0
        doubts = [it.start for it in self.of_kind(NEVER) if not self._is_proper(it.start)]
        for start in range(1, size):
            if self.words[start] not in ":,-":
                yield Piece(start, size, "text", self.typed(start, size).strip('"“”'))
            if start < colon <= start + _LONGEST_NEW_NAME and not doubts:
                yield Piece(start, colon, "label", _as_a_name(self.typed(start, colon)))


@lru_cache(maxsize=4096)
def _spellings(name: str) -> list[tuple[str, ...]]:
    """An Anti-Roll Bar is an anti roll bar, and an antiroll bar."""
    ways = (words_of(name.replace("-", it)) for it in ("-", " ", ""))
    return list(filter(None, dict.fromkeys(ways)))


def _as_a_name(typed: str) -> str:
    return capwords(typed) if typed.islower() else typed


def _inside(piece: Piece, other: Piece) -> bool:
    return other.start <= piece.start and piece.end <= other.end and piece[:2] != other[:2]
