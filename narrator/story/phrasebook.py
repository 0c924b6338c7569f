"""A voice: a section for each kind of anecdote, whose lines are Jinja run in its sandbox.

[comeback]
headline: {{ who }} comes from {{ deficit|words }} behind
payoff if last: {{ who }} went by on the very last leg.
payoff: {{ who }} went by on {{ where }}.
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
# The part that a line is, if it names none.
TEXT = "text"
# These join a headline in mid-sentence, so they take no capital.
_HALVES = ("deed", "fate")
_PARTS = "|".join(
    ("headline", "risk", *_HALVES, "tag", "setup", "story", "payoff", "after", "remark", "keepsake")
)
_SECTION = re.compile(r"\[(\+?)([a-z/-]+)\]")
_LINE = re.compile(
    rf"(?:(?P<part>{_PARTS})?(?:(?:^| )if (?P<condition>.+?))?:(?: |$))?(?P<text>.*)"
)


class Phrasing:
    def __init__(self, path: Path, line: int, text: str) -> None:
        self.place = f"{path}:{line}"
        found = _LINE.fullmatch(text)
        assert found
        self.part, self.condition, self.text = found.groups("")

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

    def render(self, values: Mapping[str, object]) -> str:
        with self._located():
            text = grammar.finished(
                sandbox.rendered(self._template, values), self.part not in _HALVES
            )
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


class Phrasebook:
    def __init__(self) -> None:
        # By section, a list of lines from each file that replaced it, the latest last.
        self.sections: dict[str, list[list[Phrasing]]] = {}

    def say(self, section: str, part: str, values: Mapping[str, object], turn: int) -> str:
        """The first line whose condition holds or, in turn, one with none. There may be neither."""
        for lines in reversed(self.sections[section]):
            own = [it for it in lines if (it.part or TEXT) == part]
            usual = [it for it in own if not it.condition]
            special = next((it for it in own if it.condition and it.fits(values)), None)
            if special or usual:
                return (special or usual[turn % len(usual)]).render(values)
        return ""

    def read(self, path: Path) -> None:
        """A `[section]` comes before the lines so far, and a `[+section]` joins them."""
        own, lines = BUILT_IN not in path.parents, None
        for number, line in files.read_lines(path, limits.VOICE_BYTES, limits.VOICE_LINES):
            if found := _SECTION.fullmatch(line.strip()):
                if own and found[2] not in self.sections:
                    hint = "If the file is from release 1, see “Have voice files” in CHANGELOG.md."
                    raise LedgerError(f"{path}:{number}: no section is called “{found[2]}”.", hint)
                layers = self.sections.setdefault(found[2], [])
                if not (found[1] and layers):
                    layers.append([])
                lines = layers[-1]
            elif lines is None:
                raise LedgerError(f"{path}:{number}: a phrasing comes after a [section] line.")
            else:
                lines.append(Phrasing(path, number, line.strip()))
                if own:
                    lines[-1].check()


def voices(game: str, folder: Path | None = None) -> list[str]:
    found = [path.stem for place in _places(game, folder) for path in place.glob("*.jinja")]
    return sorted({PLAIN, *found})


def load(game: str, voice: str, folder: Path | None = None) -> Phrasebook:
    """The voice, with the plain one wherever it is silent. A table's own files come last."""
    if folder and not folder.is_dir():
        raise LedgerError(
            f"There is no folder {folder}.", "--templates names a folder of .jinja files."
        )
    if voice not in (known := voices(game, folder)):
        raise LedgerError(f"No voice is called “{voice}”.", f"Choose from: {', '.join(known)}.")
    book = Phrasebook()
    for name in ("table", game):
        book.read(BUILT_IN / "patterns" / f"{name}.jinja")
    for name in dict.fromkeys((PLAIN, voice)):
        for place in _places(game, folder):
            if (path := place / f"{name}.jinja").is_file():
                book.read(path)
    return book


def _places(game: str, folder: Path | None) -> Sequence[Path]:
    return [BUILT_IN / game, *([folder, folder / game] if folder else [])]
