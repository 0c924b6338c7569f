"""Writing to the terminal, to standard error and to files."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ledger.corrections import Conflicts
from ledger.errors import LedgerError, Problems, Refusal
from ledger.notation.text import CONTROL
from ledger.store import file
from narrator.document import Block

if TYPE_CHECKING:
    from narrator.cli.overwriting import Holding

_LONGEST_QUOTE = 300


def harmless(text: str) -> str:
    """Control characters written out, so that a bad line cannot steer the terminal."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str, stream: TextIO | None = None, indent: str = "") -> None:
    """Print one line, wrapped only for a terminal: a pipe gets commands that can be copied."""
    stream = stream or sys.stdout
    text = indent + harmless(text)
    if stream.isatty():
        width = shutil.get_terminal_size().columns
        text = textwrap.fill(text, width, subsequent_indent=indent + "    ", break_on_hyphens=False)
    print(text, file=stream)


def tell(message: str, indent: str = "") -> None:
    sys.stdout.flush()  # so that the two streams stay in order in one log
    say(message, sys.stderr, indent)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"Warning: {warning}")


def report(error: LedgerError) -> None:
    if isinstance(error, Problems):
        for refusal in error.refusals:
            report(refusal)
            tell("")
    if isinstance(error, Conflicts):
        for step, refusal in error.conflicts:
            tell(f"Entry {step.number}: {step.text}")
            tell(refusal.message, "    ")
    if not isinstance(error, Refusal) or not error.line:
        place = error.place if isinstance(error, Refusal) else ""
        tell(f"{place or 'Error'}: {error.message} {error.hint}".strip())
        return
    line = error.line.strip()
    tell(f"{error.place}: {error.message}" if error.place else f"Refused: {error.message}")
    tell(line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}...", "  > ")
    if error.part:
        tell(f"The trouble is in “{error.part}”, and no part of the line was recorded.", "  ")
    if error.hint:
        tell(error.hint, "  ")
    if error.suggestion:
        tell(f"Try: {error.suggestion}", "  ")
    if error.forceable:
        how = "To overrule it, on a line of its own" if error.part else "To overrule it"
        tell(f"{how}: force {error.part or line.lstrip('- ')} because REASON", "  ")


def show(blocks: Iterable[Block]) -> None:
    from narrator.cli import terminal

    terminal.show(blocks)


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def deliver(content: str | bytes, path: Path | None = None, own: "Holding | None" = None) -> None:
    """Write a document, as UTF-8 whatever the console is, to a file or to standard output."""
    data = content.encode() if isinstance(content, str) else content
    if path is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    from narrator.cli.overwriting import require_replaceable

    require_replaceable(path, own)
    try:
        _write_whole(path, data)
    except OSError as error:
        raise LedgerError(f"Cannot write {path}: {error.strerror}.") from None
    file.written.add(path)
    tell(f"Wrote {path}.")


def show_or_deliver(blocks: Iterable[Block], path: Path | None) -> None:
    """Draw a document on the screen or, given a file, write it there as plain text."""
    from narrator.cli import terminal

    if path:
        deliver(terminal.as_text(blocks), path)
    else:
        show(blocks)


def _write_whole(path: Path, data: bytes) -> None:
    """Put the file in place only once it is complete, so that a full disk costs nothing."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".rivercity-{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            target.open("ab").close()  # a read-only file stays protected
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def at_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: str) -> str:
    try:
        return input(f"{harmless(question)} ").strip()
    except EOFError:
        raise LedgerError("Stopped, with nothing written.") from None


def confirmed(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")
