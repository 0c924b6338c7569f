"""Finding a thing by its name, or by the start of it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from ledger.language.text import CONTROL, fold, is_blank
from ledger.model.errors import Gap, Refusal, UnknownName
from ledger.model.words import listed


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)


class Found(NamedTuple, Generic[T]):
    """A piece of a line, understood. `exact` counts its words that were a name given in full."""

    value: T
    label: str
    exact: int = 0


class Names(Generic[T]):
    """The names of one kind. Those `likely` here settle a prefix that several names share."""

    def __init__(
        self,
        kind: str,
        named: Iterable[tuple[str, T]],
        hint: str = "",
        likely: Collection[T] = (),
    ) -> None:
        self.kind = kind
        self._by_key = {fold(name): (name, value) for name, value in named}
        self._hint = hint
        self._likely = likely
        self._lesson: Callable[[str], Gap] | None = None

    def teaching(self, lesson: Callable[[str], Gap] | None) -> Self:
        """For a line that may bring a new name in. `lesson` asks about it."""
        self._lesson = lesson
        return self

    def exact(self, text: str) -> T | None:
        found = self._by_key.get(fold(text))
        return found[1] if found else None

    def find(self, text: str) -> T:
        return self(text).value

    def __call__(self, text: str, _earlier: Mapping[str, str] | None = None) -> Found[T]:
        key = fold(text)
        if key in self._by_key:
            name, value = self._by_key[key]
            return Found(value, name, len(key.split()))
        if not key:
            raise Refusal("unreadable", f"The name of a {self.kind} is missing.", self._choices())
        matches = [
            match
            for known, match in self._by_key.items()
            if f" {key}" in f" {known}" or f"-{key}" in known
        ]
        if not matches:
            raise self._unknown(text.strip())
        # A name and a nickname may both fit.
        matches = [
            it for n, it in enumerate(matches) if all(it[1] != old for _, old in matches[:n])
        ]
        matches = [match for match in matches if match[1] in self._likely] or matches
        if len(matches) > 1:
            options = listed((name for name, _ in matches), "or")
            raise Refusal("ambiguous", f"“{text}” could be {options}.", "Type more of the name.")
        return Found(matches[0][1], matches[0][0])

    def _choices(self) -> str:
        names = [name for name, _ in self._by_key.values()]
        return f"Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""

    def _unknown(self, text: str) -> UnknownName:
        key = nearest(fold(text), self._by_key)
        name = self._by_key[key][0] if key else ""
        advice = f"Did you mean {name}?" if name else self._choices()
        hint = f"{advice} {self._hint.replace('NAME', text)}".strip()
        refusal = UnknownName(self.kind, text, hint, name)
        return refusal.asking(self._lesson(text) if self._lesson else None)


def by_id(
    kind: str, things: Mapping[str, N], hint: str = "", likely: Collection[str] = ()
) -> Names[str]:
    return Names(kind, ((thing.name, key) for key, thing in things.items()), hint, likely)


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that this one is probably a slip for, if any."""
    return _nearest(word, tuple(known)) if len(word) <= 60 else ""


@lru_cache(maxsize=1024)
def _nearest(word: str, known: tuple[str, ...]) -> str:
    from difflib import get_close_matches

    # Two swapped letters are too much of a short word for difflib.
    jumbled = [it for it in known if sorted(it) == sorted(word) and it != word]
    return "".join(jumbled[:1] or get_close_matches(word, known, 1, 0.7))


def is_slip(typed: str, word: str) -> bool:
    """Two letters swapped, one doubled or undoubled, or one missing from a long word."""
    places = range(1, len(word) if len(word) > 4 else 0)
    swapped = (word[:n] + word[n : n + 2][::-1] + word[n + 2 :] for n in places)
    doubled = (word[: n + 1] + word[n:] for n in places)
    cut = (word[:n] + word[n + 1 :] for n in places if len(word) > 6 or word[n] == word[n - 1])
    return typed != word and typed in (*swapped, *doubled, *cut)


def require_visible(text: str, what: str) -> str:
    if text and is_blank(text):
        raise Refusal(
            "bad-name", f"The {what} is only invisible characters.", "Type one that can be seen."
        )
    return text


def new_name(text: str, kind: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Refusal("bad-name", f"The {kind} needs a name.", "Put the name before the colon.")
    require_visible(name, f"{kind}'s name")
    if "," in name or ":" in name or name.startswith("#") or CONTROL.search(text):
        raise Refusal(
            "bad-name",
            f"“{name}” cannot be a name: commas, colons, control characters "
            "and a leading # are not allowed.",
            "A colon separates the name from its details.",
        )
    return name
