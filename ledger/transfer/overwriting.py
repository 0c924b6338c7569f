"""What a file holds, so that no document is written over something that the table made."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal

from ledger import games
from ledger.history.view import View
from ledger.language.text import tidy
from ledger.language.wrapping import narrowed, unwrapped
from ledger.model import limits
from ledger.model.errors import LedgerError, Refusal
from ledger.store import file
from ledger.store.chain import Row
from ledger.transfer import exports

Holding = Literal["a ledger", "a pack", "an export", "campaign notes"]

_LINES_SAMPLED = 200
_VERSIONS_TRIED = 50
_GAMES = "|".join(games.NAMES)


def require_replaceable(path: Path, own: Holding | None = None) -> None:
    """A document may take the place of a report, or of its `own` kind."""
    if (held := _holding(path)) and held != own:
        what = f"holds {held}" if held == "campaign notes" else f"is {held}"
        raise LedgerError(f"{path} {what}, and is never overwritten.", "Pick another name.")


def is_notes_export(path: Path, rows: list[Row]) -> bool:
    """Whether this campaign once exported just these lines. One line added by hand says no."""
    lines = _text(path).splitlines()
    if not lines or not lines[0].startswith("game "):
        return False
    # Between corrections, an export only grows.
    ends = [len(rows), *(it.number - 1 for it in reversed(rows) if it.kind != b"line")]
    for end in ends[:_VERSIONS_TRIED]:
        with suppress(LedgerError):
            then = exports.notes(View(exports.history_of(rows[:end])))
            if then.splitlines()[: len(lines)] == lines:
                return True
    return False


def _holding(path: Path) -> Holding | None:
    if file.is_database(path):
        return "a ledger"
    text = _text(path)
    if re.match(r'\{"format": ?\d+, ?"entry":', text):
        return "an export"
    if re.match(r'(?i)\s*(<!doctype|\{|\[\s*[]{"])|.PNG|entry,turn,', text):
        return None
    if re.search(rf"""(?im)^[ \t]*["']?game["']? *= *["']({_GAMES})""", text):
        return "a pack"
    if re.search(rf"(?im)^[^\w\n#]*game:? +({_GAMES})\b", text):
        return "campaign notes"
    sealed = re.search(r"(?m)^Seal: [0-9a-f]{16}", text)
    return "campaign notes" if not sealed and _reads_as_notes(text) else None


def _reads_as_notes(text: str) -> bool:
    """A later evening's notes have no `game` line, and may have slips and chatter."""
    lines = []
    for line in islice(filter(str.strip, text.splitlines()), _LINES_SAMPLED):
        with suppress(Refusal):
            line = narrowed(tidy(line))
            if re.search(r"[^\W\d]", line := [line, *unwrapped(line)][-1]):
                lines.append(re.sub(r"^[\W\d]+", "", line))
    grammars = [games.load(name).grammar for name in games.NAMES] if lines else []
    return any(3 * sum(map(it.looks_like_line, lines)) >= len(lines) for it in grammars)


def _text(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as stream:
        data = stream.read(limits.FILE_BYTES)
    return data.decode(
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace"
    )
