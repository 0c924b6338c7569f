"""Filled a phrase whose names may contain its keywords: `swap Built for Speed for Nitrous`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.language.names import Found
from ledger.language.text import fold, unreadable
from ledger.model.errors import Refusal

Slot = Callable[[str, Mapping[str, str]], Found[str]]

# Places tried for the end of one name, so that a line of nothing but keywords is refused at once.
_MOST_CUTS = 12


class Filled(NamedTuple):
    form: str
    parts: dict[str, Found[str]]

    @property
    def values(self) -> dict[str, str]:
        return {slot: found.value for slot, found in self.parts.items()}

    @property
    def exact(self) -> int:
        return sum(found.exact for found in self.parts.values())

    @property
    def rank(self) -> tuple[int, int]:
        """More words inside whole names is better, then one long name over several short."""
        return self.exact, max((found.exact for found in self.parts.values()), default=0)

    @property
    def label(self) -> str:
        return self.form.format_map({slot: f"“{it.label}”" for slot, it in self.parts.items()})


def free_text(text: str, _earlier: Mapping[str, str]) -> Found[str]:
    return Found(text, text)


def read_slots(text: str, forms: Sequence[str], example: str, **slots: Slot) -> Filled:
    """The best reading among forms such as "{mod} on {car}". List the fullest form first."""
    words = text.split()
    failures: list[tuple[int, Refusal]] = []
    readings = [
        Filled(form, parts)
        for form in forms
        for parts in _matches(words, form.split(), slots, {}, failures)
    ]
    doubts = [refusal for _, refusal in failures if refusal.code == "ambiguous"]
    if not readings:
        if not failures:
            raise unreadable(f"“{text}” is not complete." if text else "More is needed.", example)
        raise doubts[0] if doubts else max(failures, key=lambda failure: failure[0])[1]
    best = max(readings, key=lambda reading: reading.rank)
    if doubts and not best.exact:
        raise doubts[0]
    for other in readings:
        if other.rank == best.rank and other.values != best.values:
            message = f"“{text}” has two readings: {_told(best)}, or {_told(other)}."
            hint = f"Spell out the one you mean, or rename one. For example: {example}"
            raise Refusal("ambiguous", message, hint)
    return best


def _told(reading: Filled) -> str:
    return f"the {reading.form[1:-1]} {reading.label}" if " " not in reading.form else reading.label


def _matches(
    words: list[str],
    form: list[str],
    slots: Mapping[str, Slot],
    parts: dict[str, Found[str]],
    failures: list[tuple[int, Refusal]],
) -> Iterator[dict[str, Found[str]]]:
    if not form or not words:
        if not form and not words:
            yield parts
        return
    token, rest = form[0], form[1:]
    if not token.startswith("{"):
        if fold(words[0]) == token:
            yield from _matches(words[1:], rest, slots, parts, failures)
        return
    earlier = {slot: found.value for slot, found in parts.items()}
    ends = (
        end
        for end in range(1, len(words))
        if rest[0].startswith("{") or fold(words[end]) == rest[0]
    )
    for end in islice(ends, _MOST_CUTS) if rest else [len(words)]:
        try:
            found = slots[token[1:-1]](" ".join(words[:end]).rstrip(","), earlier)
        except Refusal as refusal:
            failures.append((len(parts), refusal))
            continue
        yield from _matches(words[end:], rest, slots, {**parts, token[1:-1]: found}, failures)
