"""Writing to the terminal, to standard error and to files."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path

import typer

from ledger import LedgerError
from ledger.language.text import CONTROL
from ledger.store import file
from narrator.conversation.outcomes import Form
from narrator.document import Block
from narrator.messages import Message
from narrator.shown import Code, Delivery, Pause, Shown

KEYPRESS = "Press a key for the next, or q for all the rest."


def harmless(text: str) -> str:
    """Control characters written out, so that a bad line cannot steer the terminal."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def show(items: Iterable[Shown], colours: Mapping[str, str] | None = None) -> None:
    """`colours` are those of the players' names."""
    pausing = at_terminal()
    kept = (it for it in items if pausing or not isinstance(it, Pause))
    for _, group in groupby(kept, lambda it: isinstance(it, Block)):
        run = list(group)
        if blocks := [it for it in run if isinstance(it, Block)]:
            from narrator.formats import terminal

            terminal.show(blocks, terminal.screen(colours))
        for item in run:
            if isinstance(item, Message):
                _say(item, colours)
            elif isinstance(item, Delivery):
                _deliver(item)
            elif isinstance(item, Code):
                from narrator.formats import terminal

                terminal.show_code(item.link)
            elif isinstance(item, Pause):
                print()
                pausing = pausing and _key() not in ("q", "Q")


def _say(message: Message, colours: Mapping[str, str] | None = None) -> None:
    """Wrapped only for a terminal: a pipe gets commands that can be copied."""
    stream, text = sys.stdout, message.indent + harmless(message.text)
    if message.remark:
        sys.stdout.flush()  # so that the two streams stay in order in one log
        stream = sys.stderr
    if stream.isatty():
        width, hanging = shutil.get_terminal_size().columns, message.indent + "    "
        text = textwrap.fill(text, width, subsequent_indent=hanging, break_on_hyphens=False)
    if colours and not message.remark:
        from narrator.formats import terminal

        terminal.say(text, terminal.screen(colours))
    else:
        print(text, file=stream)


def _key() -> str:
    print(KEYPRESS, end="", flush=True)
    try:
        return typer.getchar()
    except EOFError:
        return "q"
    finally:
        print("\r" + " " * len(KEYPRESS), end="\r", flush=True)


def _deliver(delivery: Delivery) -> None:
    """As UTF-8, whatever the console is."""
    content, path, own, unless_piped = delivery
    data = content.encode() if isinstance(content, str) else content
    if not (path := path or (unless_piped if sys.stdout.isatty() else None)):
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    from ledger.transfer.overwriting import require_replaceable

    require_replaceable(path, own)
    try:
        _write_whole(path, data)
    except OSError as error:
        raise LedgerError(f"Cannot write {path}: {error.strerror}.") from None
    file.written.add(path)
    _say(Message(f"Wrote {path}.", remark=True))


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


def asking(form: Form) -> list[Message]:
    """The last of them is the question."""
    listed = form.options if form.kind == "choice" else ()
    ways = ["y/n"] if form.kind == "yes-no" else []
    if form.options and not listed:
        ways.append(", ".join(form.options))
    if form.kind == "dice":
        ways.append("? rolls for you")
    if form.if_blank:
        ways.append(f"Enter {form.if_blank}")
    question = f"{form.question} ({'; '.join(ways)})" if ways else form.question
    options = [Message(f"{number}. {it}", "  ") for number, it in enumerate(listed, 1)]
    return [*options, Message(f"{question} [{form.default}]" if form.default else question)]


def at_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: str) -> str:
    try:
        return input(f"{harmless(question)} ").strip()
    except EOFError:
        raise LedgerError("Stopped, with nothing written.") from None
