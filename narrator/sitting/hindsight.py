"""Corrections in plain words: `oops marcus rolled 4 2`, `tom worked last turn, rolled 3`."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ledger import LedgerError, Refusal, Request
from ledger.core import lines
from ledger.core.kinds import Command
from ledger.core.scribe import Scribe
from ledger.core.view import TableView
from ledger.games.scope import Scope
from ledger.games.table.events import DieRolled, TotalClaimed, TurnStarted
from ledger.notation.dice import tokens
from ledger.notation.pieces import FILLER, PLAYER
from ledger.notation.text import items
from narrator.reports import previews

_SORRY = re.compile(
    r"(?i)(?:(?:oh|oops|whoops|wait|no|nope|sorry|actually|correction|my bad|typo|i meant|i mean"
    r"|make that|(?:that|it) (?:was|should be|should have been))\b[ ,:.!-]*)+(.+)"
)
_EARLIER = re.compile(
    r"(?i),? ?\b(?:(?:back )?(?:in|on|during|for) )?"
    r"(?:(?:the )?(?:last|previous) (?:turn|week|round)"
    r"|(?:in|on|during) (?:turn|week) (\d{1,4}))\b"
)
_FORGOT = re.compile(r"(?i)^(?:(?:i|we) )?forgot(?: that)?[ ,:]*|\b(?:actually|really|instead)\b")
_NOT_THAT = re.compile(r"(?i)(.*[0-9]),? not (?:an? )?[0-9][0-9 ]*")
_FURTHEST_BACK = 12  # entries


def request(view: TableView, text: str) -> Request | None:
    """None if the line is no correction, or has nothing to correct."""
    if mended := _NOT_THAT.fullmatch(text):
        text = f"oops {mended[1]}"
    sorry, earlier = _SORRY.fullmatch(text), _EARLIER.search(text)
    said = " ".join(_FORGOT.sub("", _EARLIER.sub("", sorry[1] if sorry else text)).split())
    if earlier:
        turn = int(earlier[1] or view.state.turn - 1)
        return _in_turn(view, turn, said.strip(" ,:")) if 0 < turn < view.state.turn else None
    if not sorry and "actually" not in text.lower().split():
        return None
    return _other_dice(view, said) or next(_restating(view, said), None)


def details(view: TableView, text: str) -> Request | None:
    """`ana has the roadster`, of one who joined without it, mends the line that she joined by."""
    text, noun = _FORGOT.sub("", text), view.state.player_noun
    heard = view.game.listener(view.state).line(text)
    named = heard.of_kind(PLAYER)
    who = [it for it in view.state.players.values() if [it.name] == [name.value for name in named]]
    position = view.history.position(int(who[0].id)) if who else None
    if not position:
        return None
    listener = view.game.listener(view.history.state_after(position))
    before, after = named[0].start, named[0].end
    if after == len(heard.words) or not set(heard.words[:before]) <= {
        noun,
        "and",
        "oh",
        "so",
        "ok",
    }:
        return None
    readings = listener.readings(
        listener.line(f"{noun} Newcomer: {heard.typed(after, len(heard.words))}")
    )
    if len(readings) != 1:
        return None
    step = view.steps[position]
    head, _, old = view.game.spell(listener.state, step.command).partition(": ")
    given, had = (
        {it.split()[0]: it for it in items(each)}
        for each in (readings[0][0].partition(": ")[2], old)
    )
    # A second car, or a sum of money, is more likely news than an oversight.
    if not given or any(
        it in had and it not in ("pronouns", "look") and view.state.turn for it in given
    ):
        return None
    return Request("amend", step.number, f"{head}: {', '.join((had | given).values())}")


def _read(view: TableView, position: int, text: str) -> tuple[str, Command] | None:
    """The one strict line that the text would have been, just before this step."""
    game, state = view.history.game, view.history.state_after(position)
    scope = Scope(state, view.steps[position].number, Random(0), Path())
    try:
        statements, rest = lines.next_statements(game, scope, text)
        command = lines.resolve(game, scope, statements[0]).command
    except Refusal:
        return None
    return None if rest or statements[1:] else (statements[0].text, command)


def _player(command: Command) -> object:
    return getattr(command, "player", None)


def _in_turn(view: TableView, turn: int, text: str) -> Request | None:
    """Their action in that turn is replaced. If they had none, the line goes in at its end."""
    first, end = (
        next(index for index, step in enumerate(view.steps) if TurnStarted(it) in step.events)
        for it in (turn, turn + 1)
    )
    if not (read := _read(view, end, text)):
        return None
    line, command = read
    own = [
        it
        for it in view.steps[first:end]
        if _player(command) and _player(it.command) == _player(command)
    ]
    for wish in (
        Request("insert", view.steps[end].number, line),
        *(Request("amend", it.number, line) for it in own),
    ):
        replaces = wish.action == "insert" and any(type(it.command) is type(command) for it in own)
        if not replaces and _is_allowed(view, wish):
            return wish
    return Request("insert", view.steps[end].number, line)


def _is_allowed(view: TableView, wish: Request) -> bool:
    try:
        Scribe(view.history, Random(0)).plan([wish])
    except LedgerError:
        return False
    return True


def _restating(view: TableView, text: str) -> Iterator[Request]:
    """The latest line of the same kind, by the same player."""
    for position in reversed(range(1, len(view.steps))[-_FURTHEST_BACK:]):
        step, read = view.steps[position], _read(view, position, text)
        if read and (type(read[1]), _player(read[1])) == (
            type(step.command),
            _player(step.command),
        ):
            yield Request("amend", step.number, read[0])
        if any(isinstance(it, TurnStarted) for it in step.events):
            return


def _other_dice(view: TableView, text: str) -> Request | None:
    """New faces for the latest roll, or for one player's part in their latest."""
    line = view.game.listener(view.state).line(text)
    named = line.of_kind(PLAYER)
    dice = sorted(it for kind in ("number", "die", "total") for it in line.of_kind(kind))
    used = (*named, *dice, *line.of_kind(FILLER), *line.of_kind("ROLL"))
    if (
        named[1:]
        or not dice
        or len({n for it in used for n in range(it.start, it.end)}) < len(line.words)
    ):
        return None
    who = [it.id for it in view.state.players.values() if it.name in [it.value for it in named]]
    faces = " ".join(it.value for it in dice)
    for position in reversed(range(len(view.steps))[-_FURTHEST_BACK:]):
        step = view.steps[position]
        rolled = (it.player for it in step.events if isinstance(it, DieRolled | TotalClaimed))
        rollers = [_player(step.command)] if _player(step.command) else list(dict.fromkeys(rolled))
        words = view.game.spell(view.history.state_after(position), step.command).split()
        if not (rollers and set(who) <= set(rollers) and words and tokens(words[-1])):
            continue
        if not (who and rollers[1:]):
            return Request("amend", step.number, previews.amended_line(view, step.number, faces))
        # A line for several has one word of dice for each, in the order in which they rolled.
        words[rollers.index(who[0]) - len(rollers)] = faces.replace(" ", "")
        return Request("amend", step.number, " ".join(words))
    return None
