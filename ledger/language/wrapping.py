"""What a notes app, a chat or a keyboard puts round a line."""

import re
import string
from typing import NamedTuple

from ledger.language.text import tidy

_PLAIN = string.digits + string.punctuation
_NARROW = {ord(it) + 0xFEE0: it for it in _PLAIN} | {ord("、"): ",", ord("。"): "."}
# The words after which a line is the player's own: free text, a title or a file's name.
_FREE = re.compile(
    r"(?i)(?:^|(?<=[^\w ])|(?<=[^\w ] )|(?<=_))"
    r"(?:(?:note|aside|game|session|pack)(?![^\W_]):?|scene [^:]*:)"
    r"|(?<=[ :*])(?!(?-i:Said:))(?:says?|said|because)[ :,*]"
)

# Stamps are known by their shape, as each language has its own words for “at”, “pm” and “today”.
_CLOCK = r"(?<!\d)\d{1,2}(?:[:.：]| ?h ?)\d\d(?:[:.]\d\d)?(?!\d)"
_DAY = r"\d{1,4}(?:[-/]|\. ?|[^\W\d] ?)\d{1,2}(?:[-/]|\. ?|[^\W\d] ?)\d{1,4}"
_WORDS = r"[^\d:;\[\]()]{0,16}?"
_WHEN = rf"[^:;\[\]()]{{0,32}}?{_CLOCK}[^:;\[\]()]{{0,24}}?"
# An export dates every line. A chat's own notices are the ones with no sender.
_EXPORTED = re.compile(
    rf"\[(?=[^\]]*{_DAY}){_WHEN}\]:? ?|{_DAY}{_WORDS}{_CLOCK}{_WORDS} [-–—] "
    rf"|{_DAY}{_WORDS}{_CLOCK}, "
)
# With nothing to mark it off, `12.28` is a time only before a word: it may be dice.
_BARE_TIME = r"(?:\d{1,2}:\d\d(?::\d\d)?|[012]?\d\.[0-5]\d(?= \D))(?: ?[ap]\.? ?m\b\.?)?"
_DATE = r"(?:\d{1,4}(?:[-/.]\d{1,4}){1,2}\.?|[a-z]{3,9} \d{1,2}, \d{4}|today|yesterday)"
_STAMP = re.compile(
    rf"(?i)(?:\[{_WHEN}\]|\({_WHEN}\)(?=.)"
    rf"|(?:{_DATE}(?:,? (?:at )?|T))?{_BARE_TIME}(?:,? {_DAY})?(?= |$))(?: [-–—|])?:? ?"
)
_SENDER_FIRST = re.compile(rf"([^:\[(]{{1,40}}) [\[(]{_WHEN}[\])]:")
_SENDER = re.compile(r'<([^<>]{1,40})>(?=.)|([^:;"“„«]{1,40}):')
# Some chats put the sender and the time on a line above the message.
_HEADING = re.compile(rf"([^:]{{1,40}}?)(?:,? \[{_WHEN}\]| — {_WHEN})")
# What a chat adds to a message, such as that it was edited, or puts in the place of a picture.
_TAG = re.compile(r" ?(?:<[^\W\d][^<>]{1,60}>|\(edited\))$")
_MARK = re.compile(
    r"(?:\[[ xX✓✔]?\]|[>•◦▪‣●○☐☑☒□■✅✓✔⬜]\ufe0f?|[-+*·–—](?= |\[)"
    r"|\(?\d{1,5}[.)](?= |[^\W\d])|\(?[a-z][.)](?= )) ?"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)([^\s*](?:.*?\S)??)\1(?![\w*])")
_MOST_LAYERS = 12
_GAME = re.compile(r"(?i)game:? (\w+)(?:( by \1\b)[-–—:,. ]*)?(.*)")


def narrowed(line: str) -> str:
    """The line with plain digits and punctuation for full-width ones, up to any free text."""
    if line.isascii() or (plain := line.translate(_NARROW)) == line:
        return line
    end = free.end() if (free := _FREE.search(plain)) else len(line)
    return plain[:end] + line[end:]


class Peeled(NamedTuple):
    """`layers` are the other things that a line may be, least stripped first. The last may be
    empty. A chat's message has a `sender`, and may have lost a `tag` from its end."""

    layers: list[str]
    sender: str = ""
    tag: str = ""
    is_notice: bool = False


def peeled(line: str) -> Peeled:
    layers: list[str] = []
    sender = tag = ""
    stamped = exported = False
    for _ in range(_MOST_LAYERS):
        notation = line[: free.start()] if (free := _FREE.search(line)) else line
        if not sender and (found := _EXPORTED.match(line)):
            line, stamped, exported = line[found.end() :], True, True
        elif found := _STAMP.match(line):
            line, stamped = line[found.end() :], True
        elif found := _MARK.match(line):
            line = line[found.end() :]
        elif (found := _EMPHASIS.search(line)) and found.start() < len(notation):
            line = line[: found.start()] + found[2] + line[found.end() :]
        elif not stamped and (found := _SENDER_FIRST.match(notation)):
            line, stamped = f"{found[1]}:{line[found.end() :]}", True
        elif stamped and not sender and (found := _SENDER.match(line if exported else notation)):
            line, sender = line[found.end() :], (found[1] or found[2]).strip("~ ")
            if found := _TAG.search(line):
                tag = found[0].strip()
                line, layers = line[: found.start()], [_TAG.sub("", it) for it in layers]
        else:
            break
        layers.append(line := narrowed(tidy(line)))
    return Peeled(layers, sender, tag, exported and not sender)


def unwrapped(line: str) -> list[str]:
    """The other things that a tidied line may be, least stripped first."""
    return peeled(line).layers


def heading(line: str) -> str:
    """The sender, if a tidied line has the shape of a heading above their messages."""
    found = _HEADING.fullmatch(line)
    return found[1].strip("*_ ") if found else ""


def opening(line: str) -> tuple[str, str] | None:
    """If a tidied line is a `game` line: the game's name, and the line as it is recorded."""
    line = narrowed(line)
    for text in (line, *unwrapped(line)):
        if found := _GAME.fullmatch(text):
            name = found[1].lower()
            return name, f"game {name} {found[3]}".strip() if found[2] else text
    return None
