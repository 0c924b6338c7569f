"""What a notes app, a chat or a keyboard puts round a line."""

import re
import string

from ledger.notation.text import tidy

_PLAIN = string.digits + string.punctuation
_NARROW = {ord(it) + 0xFEE0: it for it in _PLAIN} | {ord("、"): ",", ord("。"): "."}
# The words after which a line is the player's own: free text, a title or a file's name.
_FREE = re.compile(
    r"(?i)(?:^|(?<=[^\w ])|(?<=[^\w ] )|(?<=_))"
    r"(?:(?:note|aside|game|session|pack)(?![^\W_]):?|scene [^:]*:)"
    r"|(?<=[ :*])(?!(?-i:Said:))(?:says?|said|because)[ :,*]"
)

_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\b\.?)?"
_DATE = r"(?:\d{1,4}(?:[-/.]\d{1,4}){1,2}\.?|[a-z]{3,9} \d{1,2}(?:, \d{4})?|today|yesterday)"
_DATED = rf"{_DATE}(?:,? (?:at )?|T){_TIME}"
_WHEN = rf"(?:{_DATED}|{_TIME}(?:,? {_DATE})?)"
_STAMP = re.compile(rf"(?i)(?:\[{_WHEN}\]|\({_WHEN}\)|{_WHEN}(?= |$))(?: [-–—|])?:? ?")
_SENDER_FIRST = re.compile(rf"(?i)([^:\[(]{{1,40}}) [\[(]{_WHEN}[\])]:")
_SENDER = re.compile(r"<[^<>]{1,40}>|[^:;]{1,40}:")
# Some chats put the sender and the time on a line above the message.
_HEADING = re.compile(rf"(?i)[^:]{{1,40}}(?:, \[{_DATED}\]| — {_DATED})")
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


def unwrapped(line: str) -> list[str]:
    """The other things that a tidied line may be, least stripped first. The last may be empty."""
    if _HEADING.fullmatch(line):
        return [""]
    layers: list[str] = []
    stamped = False
    for _ in range(_MOST_LAYERS):
        notation = line[: free.start()] if (free := _FREE.search(line)) else line
        if found := _STAMP.match(line):
            line, stamped = line[found.end() :], True
        elif found := _MARK.match(line):
            line = line[found.end() :]
        elif (found := _EMPHASIS.search(line)) and found.start() < len(notation):
            line = line[: found.start()] + found[2] + line[found.end() :]
        elif not stamped and (found := _SENDER_FIRST.match(notation)):
            line, stamped = f"{found[1]}:{line[found.end() :]}", True
        elif stamped and (found := _SENDER.match(notation)):
            # In `Dana: work` the sender may be the player. In `Dana: Mei: work` she is not.
            if notation.partition(";")[0].count(":") > 1:
                layers.clear()
            line, stamped = line[found.end() :], False
        else:
            break
        layers.append(line := narrowed(tidy(line)))
    return layers


def opening(line: str) -> tuple[str, str] | None:
    """If a tidied line is a `game` line: the game's name, and the line as it is recorded."""
    line = narrowed(line)
    for text in (line, *unwrapped(line)):
        if found := _GAME.fullmatch(text):
            name = found[1].lower()
            return name, f"game {name} {found[3]}".strip() if found[2] else text
    return None
