"""Reading the text files that players hand in."""

import re
from importlib import import_module
from itertools import islice
from pathlib import Path

from ledger.model import limits
from ledger.model.errors import LedgerError

_LINE = re.compile(r"^[^\S\n]*+[^\s#].*", re.MULTILINE)
_BREAK = re.compile("\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")
# How RTF begins, then .docx, .odt and .pages, then .doc.
_RICH_TEXT = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def shipped(package: str) -> Path:
    """The folder of packs or templates that was installed with the program."""
    return Path(import_module(package).__path__[0])


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise LedgerError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(_RICH_TEXT):
        hint = "Save or export it as plain text (.txt). In TextEdit: Format > Make Plain Text."
        raise LedgerError(f"{path} is rich text or an office document, not plain text.", hint)
    if len(data) > limit:
        raise LedgerError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    import webencodings

    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        message = f"{path}:{line}: this is not UTF-8 text, or UTF-16 with its mark."
        raise LedgerError(message, "Save it as plain text, encoded as UTF-8.") from None
    return text


def read_lines(
    path: Path,
    limit: int = limits.FILE_BYTES,
    most: int = limits.LINES,
    breaks: re.Pattern[str] = _BREAK,
) -> list[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    text = breaks.sub("\n", read_text(path, limit))
    found = list(islice(_LINE.finditer(text), most + 1))
    if len(found) > most:
        raise LedgerError(f"{path} is longer than the limit of {most:,} lines.")
    lines, number, position = [], 1, 0
    for line in found:
        number, position = number + text.count("\n", position, line.start()), line.start()
        lines.append((number, line[0]))
    return lines
