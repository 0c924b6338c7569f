"""The same line in plainer order, for when it does not read as it stands."""

import re
from collections.abc import Callable, Iterator

from ledger.notation.pieces import PLAYER, Line

# After one of these, a name is not that of whoever acts.
_POINTING = {"TO", "ON", "FROM", "WITH", "AT", "OF", "AS", "VERSUS", "AGAINST", "ALONGSIDE"}
_POINTING |= {"GIVE", "BET", "RACE", "CHALLENGE", "ENTER", "JOIN", "JOINS", "PASS", "TRAIN"}
_POINTING |= {"SHOUT", "RENAMED", "LEAVE", "RETURN", "OOPS"}


def rewordings(text: str, heard: Callable[[str], Line]) -> Iterator[str]:
    yield text
    for reword in (_spaced, _unbidden, _as_done, _name_first):
        if plainer := reword(heard(text)):
            yield (text := plainer)


def _spaced(line: Line) -> str:
    """Initials run into their dice, as in `k2 m5`."""
    found = {it: re.fullmatch(r"([^\W\d]+)(\d+)", line.words[it]) for it in line.unknown()}
    spaced = {index: f"{it[1]} {it[2]}" for index, it in found.items() if it}
    return line.replaced(spaced) if spaced else ""


def _unbidden(line: Line) -> str:
    """Less the `log` or `record` that it opens with."""
    end = 0 if line.at(0, PLAYER) else max((it.end for it in line.at(0, "BIDDING")), default=0)
    return line.typed(end, len(line.words)) if 0 < end < len(line.words) else ""


def _as_done(line: Line) -> str:
    """A wish has come true if its dice were rolled, as in `wants to train. She got a 7`."""
    wishes = line.of_kind("WISH")
    wish = max(wishes, key=lambda it: it.end, default=None)
    if not wish or len({it.start for it in wishes}) > 1:
        return ""
    pauses = [it.end for it in line.of_kind("PAUSE") if it.start > wish.end]
    rolls = [it.end for it in line.of_kind("ROLL") if pauses and it.start >= pauses[0]]
    if rolls and any(it.start >= rolls[0] for it in line.of_kind("number")):
        return line.replaced(dict.fromkeys(range(wish.start, wish.end), ""))
    return ""


def _name_first(line: Line) -> str:
    """Of a line about one player: `rest Bea`, `11 for Bea on tactics`, `fix Bea's coupe`."""
    named = line.of_kind(PLAYER)
    if len(named) != 1 or not named[0].start or line.unknown():
        return ""
    start, end = named[0][:2]
    before = {it.kind for it in line.pieces if it.end == start}
    is_owner = line.words[end : end + 1] == ("'s",)
    if before & _POINTING and not is_owner:
        return ""
    moved = range(start - (line.words[start - 1] == "for"), end + is_owner)
    return f"{line.typed(start, end)} {line.replaced(dict.fromkeys(moved, ''))}"
