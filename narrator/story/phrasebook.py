"""A voice: phrasings by the kind of fact, each a line of Jinja run in its sandbox.

[leg/overtake]
{{ who }} went by {{ rival }} on {{ card }}.
if last: With no road left after {{ card }}, {{ who }} went by.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ledger import LedgerError, files
from ledger.notation.text import CONTROL
from ledger.words import dollars
from narrator.document import BOLD
from narrator.story import grammar

BUILT_IN = files.shipped("narrator.templates") / "voices"
PLAIN = "plain"
_SECTION = re.compile(r"\[(\+?)([a-z/-]+)\]")
_CONDITION = re.compile(r"if (.+?): (.*)")


def _never_none(value: object) -> object:
    if value is None:
        raise ValueError("a value is None")
    return value


@cache
def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined, finalize=_never_none)
    # Facts arrive worked out, and a stray 9**9**9 must not hang the evening.
    environment.intercepted_binops = frozenset(("*", "**"))
    environment.binop_table = {}
    environment.globals.clear()
    helpers = (
        grammar.words,
        grammar.ordinal,
        grammar.count,
        grammar.times,
        grammar.the,
        grammar.a,
        grammar.stopped,
        dollars,
    )
    environment.filters |= {helper.__name__: helper for helper in helpers} | {
        "names": grammar.and_list
    }
    return environment


class Phrasing:
    def __init__(self, path: Path, line: int, text: str) -> None:
        self.place = f"{path}:{line}"
        found = _CONDITION.fullmatch(text)
        self.condition, self.text = (found[1], found[2]) if found else ("", text)

    @cached_property
    def _test(self) -> Callable[..., Any]:
        return _environment().compile_expression(self.condition, undefined_to_none=False)

    @cached_property
    def _template(self) -> Template:
        return _environment().from_string(self.text.replace("**", BOLD))

    def fits(self, values: Mapping[str, object]) -> bool:
        if not self.condition:
            return True
        with self._located():
            return bool(self._test(**values))

    def render(self, values: Mapping[str, object]) -> str:
        with self._located():
            text = grammar.finished(self._template.render(values))
        return CONTROL.sub(lambda found: found[0] * (found[0] == BOLD), text)

    def check(self) -> None:
        with self._located():
            _ = self._template, self.condition and self._test

    @contextmanager
    def _located(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A table's own template can fail in any way.
            reason = "templates do no arithmetic" if isinstance(error, KeyError) else error
            raise LedgerError(f"{self.place}: this template failed: {reason}.") from None


Phrasebook = dict[str, list[Phrasing]]


def voices(game: str, folder: Path | None = None) -> list[str]:
    found = [path.stem for place in _places(game, folder) for path in place.glob("*.jinja")]
    return sorted(set(found))


def load(game: str, voice: str, folder: Path | None = None) -> Phrasebook:
    """The voice, with the plain one wherever it is silent. A table's own files come last."""
    if folder and not folder.is_dir():
        raise LedgerError(
            f"There is no folder {folder}.", "--templates names a folder of .jinja files."
        )
    if voice not in (known := voices(game, folder)):
        raise LedgerError(f"No voice is called “{voice}”.", f"Choose from: {', '.join(known)}.")
    book: Phrasebook = {}
    for name in dict.fromkeys((PLAIN, voice)):
        for place in _places(game, folder):
            if (path := place / f"{name}.jinja").is_file():
                _read(path, book, own=BUILT_IN not in path.parents)
    return book


def _places(game: str, folder: Path | None) -> Sequence[Path]:
    return [BUILT_IN, BUILT_IN / game, *([folder, folder / game] if folder else [])]


def _read(path: Path, book: Phrasebook, own: bool) -> None:
    """A `[section]` replaces the phrasings so far, and a `[+section]` adds to them."""
    section: list[Phrasing] | None = None
    for number, line in enumerate(map(str.strip, files.read_text(path).splitlines()), 1):
        if found := _SECTION.fullmatch(line):
            if own and found[2] not in book:
                raise LedgerError(f"{path}:{number}: no kind of fact is called “{found[2]}”.")
            # What was there stays as a last resort, for facts that fit none of the new lines.
            if not found[1]:
                book[f"{found[2]} before"] = book.pop(found[2], [])
            section = book.setdefault(found[2], [])
        elif line and not line.startswith("#"):
            if section is None:
                raise LedgerError(f"{path}:{number}: a phrasing comes after a [section] line.")
            section.append(Phrasing(path, number, line))
            if own:
                section[-1].check()
