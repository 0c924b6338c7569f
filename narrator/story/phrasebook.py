"""A voice: phrasings by the kind of fact or beat, each a line of Jinja run in its sandbox.

[leg/overtake]
{{ who }} went by {{ rival }} on {{ card }}.
if last: With no road left after {{ card }}, {{ who }} went by.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from jinja2 import Template

from ledger import LedgerError
from ledger.language.text import CONTROL
from ledger.model import files, limits
from narrator.document import BOLD
from narrator.story import grammar, sandbox

BUILT_IN = files.shipped("narrator.templates") / "voices"
PLAIN = "plain"
_SECTION = re.compile(r"\[(\+?)([a-z/-]+)\]")
_CONDITION = re.compile(r"if (.+?): (.*)")


class Phrasing:
    def __init__(self, path: Path, line: int, text: str) -> None:
        self.own = BUILT_IN not in path.parents
        self.in_character = path.parent != BUILT_IN / "beats"
        self.place = f"{path}:{line}"
        found = _CONDITION.fullmatch(text)
        self.condition, self.text = (found[1], found[2]) if found else ("", text)

    @cached_property
    def _test(self) -> Callable[..., object]:
        return sandbox.environment().compile_expression(self.condition, undefined_to_none=False)

    @cached_property
    def _template(self) -> Template:
        return sandbox.template(self.text.replace("**", BOLD))

    def fits(self, values: Mapping[str, object]) -> bool:
        if not self.condition:
            return True
        with self._located():
            return bool(self._test(**values))

    def draft(self, values: Mapping[str, object]) -> str:
        """With its capitals and pronouns still open, so that it can be part of a sentence."""
        with self._located():
            return sandbox.rendered(self._template, values)

    def render(self, values: Mapping[str, object], refer: Callable[[str], str] = str) -> str:
        text = self.draft(values)
        with self._located():
            text = grammar.finished(refer(text))
        return CONTROL.sub(lambda found: found[0] * (found[0] == BOLD), text)

    def check(self) -> None:
        with self._located():
            if len(self.condition + self.text) > limits.LINE_CHARACTERS:
                raise ValueError(f"a line can have at most {limits.LINE_CHARACTERS:,} characters")
            _ = self._template, self.condition and self._test

    @contextmanager
    def _located(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A table's own template can fail in any way.
            raise LedgerError(f"{self.place}: this template failed: {error}.") from None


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
    for name in ("table", game):
        _read(BUILT_IN / "beats" / f"{name}.jinja", book, own=False)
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
    for number, line in files.read_lines(path, limits.VOICE_BYTES, limits.VOICE_LINES):
        line = line.strip()
        if found := _SECTION.fullmatch(line):
            if own and found[2] not in book:
                raise LedgerError(
                    f"{path}:{number}: no kind of fact or beat is called “{found[2]}”."
                )
            # What was there stays as a last resort, for facts that fit none of the new lines.
            if not found[1]:
                book[f"{found[2]} before"] = book.pop(found[2], [])
            section = book.setdefault(found[2], [])
        else:
            if section is None:
                raise LedgerError(f"{path}:{number}: a phrasing comes after a [section] line.")
            section.append(Phrasing(path, number, line))
            if own:
                section[-1].check()
