"""A file's lines as a chat has them: who sent each one, and which are the chat's own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from ledger.history.scribe import Scribe
from ledger.language import pasted, wrapping
from ledger.language.text import tidy
from ledger.model import limits
from ledger.model.errors import Refusal

# An iPhone's export gives its notices a sender, and sets them off with a direction mark.
_MARKED_NOTICE = re.compile("\u200e?\\[[^]]+\\] [^:]+: \u200e[^:]*")
# Chats with headings put their word for “edited” in brackets.
_EDITED = re.compile(r" ?[(（][^\W\d]{3,16}[)）]$")
# Little sets these headings off, so they count only with a player's name.
_BARE_HEADING = re.compile(
    r"([^:\[]{1,40}?)(?: \[\S{1,8}\],.* —.*)? \d{1,2}:\d\d(?: ?(?:[^\W\d]{1,3}|\w\. ?\w\.))?"
)
_ANY_STAMP = "[2000-01-01 0:00]"
_LONGEST_MESSAGE = limits.LINE_CHARACTERS - 100


class NoteLine(NamedTuple):
    """`text` is what to read, which for a message below a heading includes its sender."""

    number: int
    text: str
    sender: str = ""
    # What a chat added to the message.
    tag: str = ""
    is_heading: bool = False
    is_notice: bool = False


def sorted_out(scribe: Scribe, lines: Sequence[NoteLine]) -> Iterator[NoteLine]:
    """Each line is judged only when it is reached, by the names that the table has by then."""
    above = ""
    for line, below in zip_longest(lines, lines[1:]):
        try:
            text = tidy(line.text)
            peeled = wrapping.peeled(wrapping.narrowed(text))
        except Refusal:  # It will be refused again when it is recorded.
            yield line
            continue
        if not peeled.sender and (name := _heading(scribe, text, below)):
            above = name
            yield line._replace(sender=name, is_heading=True)
            continue
        if above and 0 < len(text) < _LONGEST_MESSAGE and not (peeled.sender or peeled.is_notice):
            if edited := _EDITED.search(text):
                text, line = text[: edited.start()], line._replace(tag=edited[0].strip())
            line = line._replace(text=f"{_ANY_STAMP} {above}: {text}")
            peeled = wrapping.peeled(line.text)
        is_marked = _MARKED_NOTICE.fullmatch(line.text) and peeled.sender
        is_notice = bool(is_marked) and not _is_notation(scribe, line.text)
        yield line._replace(sender=peeled.sender, tag=line.tag or peeled.tag, is_notice=is_notice)


def reads(scribe: Scribe, text: str) -> bool:
    return bool(scribe.history.steps) and pasted.reads(scribe.interpreter(), text)


def _is_notation(scribe: Scribe, text: str) -> bool:
    return not scribe.history.steps or pasted.is_notation(scribe.interpreter(), scribe.meant(text))


def _heading(scribe: Scribe, text: str, below: NoteLine | None) -> str:
    """Its sender. `Race Queen — 20:45` is a heading, and `ahmed works — 20:45` is not."""
    if name := wrapping.heading(text):
        return name if _is_player(scribe, name) or _is_no_line(scribe, name) else ""
    with_the_next = f"{text} {below.text.strip()}" if below else ""
    found = _BARE_HEADING.fullmatch(text) or _BARE_HEADING.fullmatch(with_the_next)
    return found[1] if found and _is_player(scribe, found[1]) else ""


def _is_player(scribe: Scribe, name: str) -> bool:
    with suppress(Refusal):
        return bool(scribe.history.steps and scribe.interpreter().scope.players.find(name))
    return False


def _is_no_line(scribe: Scribe, text: str) -> bool:
    if not scribe.history.steps:
        return not wrapping.opening(text)
    is_line = scribe.history.game.grammar.looks_like_line(text) or reads(scribe, text)
    return not is_line and any(map(str.isalpha, text))
