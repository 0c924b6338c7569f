"""Table talk: a file of words and phrases that turns a loose line into strict ones.

    WORK ~ work, do a shift               verbs, whose other forms are implied
    stat speed = speed, spd               other words, and the value that they stand for
    PASS ~ take _ day|week off            `_` is any of the, a, his, her and their
    act: WORK job? die* -> work {job} {die: }
    clause if learn: player die -> {player}: learn {die}

A phrase is made of kinds of word, kinds of name and other phrases, each perhaps with `?`, `*` or
`+`, and renamed by `other=player`. Filler may stand anywhere, and nothing else is passed over.
In what it means, a list is joined by commas or by the `{die: }` given, `;` starts another line,
`for who:` repeats it for each, and `@name` calls a function.

A whole line is `talk`, a `command`, a `question` or a `change`.
"""

import re
from collections import ChainMap, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ledger.language.tokens import COLOUR, FILLER, Utterance, words_of

_WORDS = re.compile(r"([\w-]+)(?: (\S+))? ([=~]) (.+)")
_PHRASE = re.compile(r"([\w-]+)(?: if ([\w-]+))?: (.+?)(?: -> (?:for (\w+): )?(.*))?")
_ELEMENT = re.compile(r"(?:(\w+)=)?([\w-]+)([?*+]?)")
_APOSTROPHE = re.compile(r"(?<=\w)'")
_SLOT = re.compile(r"\{([\w-]+)(?::([^}]*))?\}")
_DETERMINERS = ("the", "a", "his", "her", "their")
_IRREGULAR = (
    "burn burnt, buy bought, choose chose, do did, draw drew, eat ate, get got, make made, "
    "run ran, say said, sell sold, sit sat, spend spent, take took, withdraw withdrew"
)
_ODD_FORMS = {verb: forms for verb, *forms in map(str.split, _IRREGULAR.split(", "))}
# A line with more ways to go than this is no line that anyone meant.
_MOST_WAYS = 200

Parts = Mapping[str, list[str]]
Function = Callable[[Parts], Iterable[str]]


_Held = tuple[tuple[str, str], ...]


class _Element(NamedTuple):
    slot: str
    kind: str
    repeat: str


class _Parts(dict[str, list[str]]):
    """What a phrase's slots caught. A meaning must look at all of it."""

    def __init__(self, held: _Held) -> None:
        self.held = held
        for slot, value in held:
            self.setdefault(slot, []).extend(value.split("\n"))
        self.unread = {slot for slot, values in self.items() if any(values)}

    def __getitem__(self, slot: str) -> list[str]:
        self.unread.discard(slot)
        return self.get(slot, [])


class _Phrase(NamedTuple):
    condition: str | None
    elements: list[_Element]
    each: str | None
    meaning: str


class Phrases:
    def __init__(self, *sources: str) -> None:
        self.vocabulary: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        self.by_kind: dict[str, list[_Phrase]] = defaultdict(list)
        for line in re.sub(r"\n +", " ", "\n".join(sources)).splitlines():
            if found := _WORDS.fullmatch(line):
                self._add_words(*found.groups())
            elif found := _PHRASE.fullmatch(line):
                parts = (it.groups() for it in _ELEMENT.finditer(found[3]))
                elements = [_Element(slot or kind, kind, repeat) for slot, kind, repeat in parts]
                slots = dict.fromkeys(it.slot for it in elements if it.kind.islower())
                whole = "\n".join(f"{{{it}:;}}" for it in slots)
                meaning = (found[5] or whole).replace("; ", "\n")
                self.by_kind[found[1]].append(_Phrase(found[2], elements, found[4], meaning))
            else:
                assert not line or line.startswith("#"), line

    def _add_words(self, kind: str, value: str | None, sign: str, phrases: str) -> None:
        for phrase in re.split(r"(?<=\S), ", phrases):
            # A hurried hand leaves the apostrophe out.
            for way in {*_ways_of(phrase), *_ways_of(_APOSTROPHE.sub("", phrase))}:
                first, *rest = words_of(way)
                for form in inflections(first) if sign == "~" else [first]:
                    self.vocabulary[form, *rest].append((kind, (value or phrase).replace("_", " ")))


def _ways_of(phrase: str) -> Iterator[str]:
    choices = (_DETERMINERS if it == "_" else re.split(r"(?<=.)\|", it) for it in phrase.split())
    return map(" ".join, product(*choices))


def inflections(verb: str) -> set[str]:
    stem = verb.removesuffix("e")
    doubled = verb + verb[-1] if re.search("[^aeiou][aeiou][bdgmnpt]$", verb) else stem
    third = re.sub(
        "(?<=[^aeiou])ys$", "ies", verb + ("es" if re.search("(ch|sh|[osx])$", verb) else "s")
    )
    past = re.sub("(?<=[^aeiou])yed$", "ied", f"{stem}ed")
    odd = _ODD_FORMS.get(verb, ())
    return {verb, third, past, f"{stem}ing", f"{doubled}ed", f"{doubled}ing", *odd}


@lru_cache(maxsize=1024)
def _fitting(
    phrases: Phrases, kinds: frozenset[str], holds: frozenset[str]
) -> dict[str, list[_Phrase]]:
    """For each kind that a line of these kinds of word could hold, its phrases that might fit.
    Most phrases need a kind of word that is nowhere in the line."""
    fitting: dict[str, list[_Phrase]] = {}

    @cache
    def occurs(kind: str) -> bool:
        found = [
            it._replace(elements=[each for each in it.elements if occurs(each.kind)])
            for it in phrases.by_kind.get(kind, ())
            if (not it.condition or it.condition in holds)
            and all(occurs(each.kind) for each in it.elements if each.repeat in "+")
        ]
        if found or kind in kinds:
            fitting[kind] = found
        return kind in fitting

    for kind in (*kinds, *phrases.by_kind):
        occurs(kind)
    return fitting


class Parser:
    """Every way to account for all of one line. Only phrases whose condition `holds` are used."""

    def __init__(
        self,
        phrases: Phrases,
        line: Utterance,
        holds: Collection[str],
        function: Callable[[str], Function],
    ) -> None:
        self._line, self._function = line, function
        self._phrases = _fitting(phrases, frozenset(line.kinds), frozenset(holds))
        # What each function was asked, and its answer. Nothing else depends on the moment.
        self._calls: list[tuple[str, _Held, list[str]]] = []
        self._found: dict[tuple[str, int], list[tuple[int, str]]] = {}
        size = len(line.words)
        # From each place, the places that passing over filler can reach.
        self._onward = {size: {size}}
        for start in reversed(range(size)):
            passed = (it for kind in (FILLER, COLOUR) for it in line.at(start, kind))
            reached = (it for piece in passed for it in self._onward[piece.end])
            self._onward[start] = {start, *reached}

    def meanings(self, kind: str) -> list[str]:
        """Of the whole line."""
        return list(dict.fromkeys(it for end, it in self.ways(kind, 0) if self._is_all(end)))

    def matches(self, kind: str) -> Iterator[tuple[str, Parts]]:
        """For each phrase that is the whole line, what it means and what its slots caught."""
        for phrase in self._phrases.get(kind, ()):
            for end, parts in self._matches(phrase.elements, 0):
                if self._is_all(end):
                    caught = {slot: list(filter(None, it)) for slot, it in parts.items() if any(it)}
                    yield _filled(phrase.meaning, parts), caught

    def _is_all(self, end: int) -> bool:
        return len(self._line.words) in self._onward[end]

    def ways(self, kind: str, start: int) -> list[tuple[int, str]]:
        """Each place where one of this kind could end, with what it means."""
        if kind not in self._phrases:
            return []
        if (kind, start) not in self._found:
            # Free text keeps its first word, filler or not.
            starts = sorted(self._onward[start])
            pieces = [it for at in starts for it in self._line.at(at, kind)]
            ways = [(it.end, it.value) for it in pieces[: 1 if kind in ("text", "label") else None]]
            for phrase in self._phrases[kind]:
                for end, parts in self._matches(phrase.elements, start):
                    ways += [(end, it) for it in self._meanings(phrase, parts)]
            ways = list(dict.fromkeys(ways))
            self._found[kind, start] = ways if len(ways) <= _MOST_WAYS else []
        return self._found[kind, start]

    def _matches(self, elements: list[_Element], start: int) -> Iterator[tuple[int, _Parts]]:
        reached: list[tuple[int, _Held]] = [(start, ())]
        for slot, kind, repeat in elements:
            latest, reached = reached, list(reached) if repeat in ("?", "*") else []
            while latest and len(reached) <= _MOST_WAYS:
                latest = list(
                    dict.fromkeys(
                        (end, (*held, (slot, value)) if slot.islower() else held)
                        for at, held in latest
                        for end, value in self.ways(kind, at)
                    )
                )
                reached += latest
                if repeat not in ("*", "+"):
                    break
            if not reached or len(reached) > _MOST_WAYS:
                return
        yield from ((end, _Parts(held)) for end, held in reached)

    def still_holds(self, function: Callable[[str], Function]) -> bool:
        """Whether it would read the same at another moment, so that it need not be parsed again."""
        self._function = function
        return all(self._called(name, _Parts(held)) == found for name, held, found in self._calls)

    def _called(self, name: str, parts: _Parts) -> list[str]:
        found = list(filter(None, self._function(name[1:])(parts)))
        return [] if parts.unread else found

    def _meanings(self, phrase: _Phrase, parts: _Parts) -> list[str]:
        if phrase.meaning.startswith("@"):
            self._calls.append((phrase.meaning, parts.held, self._called(phrase.meaning, parts)))
            return self._calls[-1][-1]
        if not phrase.each:
            found = [_filled(phrase.meaning, parts)]
        else:
            each, slot = parts[phrase.each], phrase.each
            lines = (_filled(phrase.meaning, ChainMap({slot: [it]}, parts)) for it in each)
            found = ["\n".join(lines)] if len(set(each)) == len(each) else []
        return [] if parts.unread else found


def _filled(meaning: str, parts: Parts) -> str:
    def joined(slot: re.Match[str]) -> str:
        return {None: ", ", ";": "\n"}.get(slot[2], slot[2]).join(filter(None, parts[slot[1]]))

    return re.sub(" +", " ", _SLOT.sub(joined, meaning)).strip()
