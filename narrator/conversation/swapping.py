"""Changing one thing in a recent line: `that was mari`, `stamina, not speed`, `the 5 was a 3`."""

import re
from collections.abc import Iterator

from ledger import Request
from ledger.history.view import GameView
from ledger.language.matcher import Matcher
from ledger.language.tokens import COLOUR, FILLER, NEVER, PLAYER, Utterance
from ledger.model.events import DieRolled, TurnStarted
from ledger.model.state import GameState

# A line that has several of these is about the last, and the others say where to look.
_KINDS = (PLAYER, "job", "model", "mod", "card", "code", "stat", "nth", "number", "money")
# Beside these, a name says whose the line was. Any other word says what they did.
_IDLE = (FILLER, COLOUR, "SMALL", "STRAY", "ROLL", "OOPS")
_SAME_DICE = re.compile(r"(?i)(?:with |keep )?(?:the )?same (?:roll|dice|die|numbers)")


def recent(view: GameView, beyond_turn: bool = False, most: int = 12) -> Iterator[int]:
    """The places of the latest steps, newest first."""
    for position in reversed(range(1, len(view.steps))[-most:]):
        yield position
        if not beyond_turn and any(
            isinstance(it, TurnStarted) for it in view.steps[position].events
        ):
            return


def swapped(view: GameView, new: str, old: str = "") -> Request | None:
    matcher = view.history.matcher()
    wanted, unwanted = (_things(matcher.line(it)) for it in (new, old))
    if not wanted or unwanted is None:
        return None
    kind = max(wanted, key=_KINDS.index)
    value, was, hints = wanted.pop(kind), unwanted.pop(kind, ""), wanted | unwanted
    is_placed = was or hints.keys() & {"nth", "stat"}
    if kind == PLAYER and not matcher.line(new).is_only(PLAYER, *_IDLE):
        return None
    if bool(old) != bool(was) or (kind == "number" and not is_placed):
        return None
    for position in recent(view, beyond_turn=True):
        step, before = view.steps[position], view.history.state_after(position)
        line = view.game.spell(before, step.command)
        if "\n" in line or (kind == PLAYER and line.startswith(before.player_noun)):
            return None
        heard = matcher.line(line)
        dice = [it for it in step.events if isinstance(it, DieRolled)]
        people = heard.values(PLAYER) | {before.name(it.player) for it in dice}
        if PLAYER in hints and hints[PLAYER] not in people:
            continue
        if not hints and _has_turned_since(view, position):
            return None
        if kind == "number":
            places = _numbers(line, was, [(before.name(it.player), it.stat) for it in dice], hints)
        else:
            own = (it for it in heard.of_kind(kind) if was in ("", it.value))
            places = [
                found.span() for it in own for found in re.finditer(re.escape(it.value), line)
            ]
            seat = f"{hints.get(PLAYER)} in "
            places = [it for it in places if line[: it[0]].endswith(seat)] or places
        if len(set(places)) == 1 and line[slice(*places[0])] != value:
            return Request(
                "amend", step.number, line[: places[0][0]] + value + line[places[0][1] :]
            )
        if places:
            return None
    return None


def _has_turned_since(view: GameView, position: int) -> bool:
    """More than once: a line that old has to be pointed at."""
    events = (it for step in view.steps[position:] for it in step.events)
    return sum(isinstance(it, TurnStarted) for it in events) > 1


def retried(matcher: Matcher[GameState], refused: str, text: str) -> str:
    """Its dice go with it only if the text says so."""
    heard, old = matcher.line(_SAME_DICE.sub("", text)), matcher.line(refused)
    wanted = _things(heard) or {}
    whose = {wanted.pop(PLAYER, "")} - {"", *(it.value for it in old.of_kind(PLAYER))}
    if whose or len(wanted) != 1 or not {"then", "instead"}.intersection(heard.words):
        return ""
    ((kind, value),) = wanted.items()
    own = {it[:2] for it in old.of_kind(kind)}
    if len(own) != 1 or kind in ("nth", "number"):
        return ""
    ((start, end),) = own
    line = old.replaced(dict.fromkeys(range(start, end), "") | {start: value})
    return line if _SAME_DICE.search(text) else re.sub("[ 0-9=]+$", "", line)


def _things(line: Utterance) -> dict[str, str] | None:
    """The one thing of each kind that it names; None if it has two, or words that it cannot use."""
    found = {(kind, it.value) for kind in _KINDS for it in line.of_kind(kind)}
    found |= {("nth", "last") for _ in line.of_kind("LAST")}
    things = {kind.replace("money", "number"): value.lstrip("$") for kind, value in found}
    return None if len(things) < len(found) or line.unknown() or line.of_kind(NEVER) else things


def _numbers(
    line: str, was: str, dice: list[tuple[str, str]], hints: dict[str, str]
) -> list[tuple[int, int]]:
    """Where the number stands: among the dice, each of a name and a stat, that the hints allow."""
    digits = list(re.finditer("[0-9]", line))[-len(dice) :] if dice else []
    if len(digits) != len(dice) or not dice:
        whole = [it for it in re.finditer("[0-9][0-9,]*(?<!,)", line) if it[0] == was]
        single = re.finditer(was, line) if was and ": roll " in line else ()
        return [it.span() for it in whole or single]
    own = [
        (digit, name, stat)
        for digit, (name, stat) in zip(digits, dice, strict=True)
        if hints.get(PLAYER, name) == name and hints.get("stat", stat) == stat
    ]
    # Of two like dice for the same thing, either will do.
    places = {
        (digit[0], name, stat): digit.span()
        for nth, (digit, name, stat) in enumerate(own, 1)
        if was in ("", digit[0])
        and hints.get("nth", str(nth)).replace("last", str(len(own))) == str(nth)
    }
    return list(places.values())
