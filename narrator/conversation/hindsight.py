"""Corrections in plain words: `oops marcus rolled 4 2`, `tom worked last turn, rolled 3`."""

import re
from pathlib import Path
from random import Random
from string import capwords

from ledger import LedgerError, Refusal, Request
from ledger.history.scribe import Scribe
from ledger.history.view import GameView
from ledger.language import lines
from ledger.language.dice import tokens
from ledger.language.scope import Scope
from ledger.language.text import items
from ledger.language.tokens import FILLER, PLAYER
from ledger.model.events import DieRolled, TotalClaimed, TurnStarted
from ledger.model.kinds import Command
from narrator.conversation.swapping import recent, swapped
from narrator.reports import previews

_SORRY = re.compile(
    r"(?i)(?:(?:oh|oops|whoops|wait|no|nope|sorry|actually|correction|my bad|typo|i meant|i mean"
    r"|sry|soz|go back|redo|i mistyped(?: that)?|fat fingers"
    r"|fix|hang on|hold on|scratch that|(?:i )?misread(?: that| it| the \w+)?|make (?:that|it)"
    r"|change(?: that| it)?|wrong(?: (?:card|one|stat|name|person|roll|die|dice))?"
    r"|i (?:typed|got|said|read) (?:that|it) wrong|my mistake"
    r"|i (?:got (?:them|it) )?mixed (?:(?:them|it) )?up|i(?:'ve)? got \w+ the wrong way a?round"
    r"|(?:that|it)(?:'s| is| was| should be| should have been))\b[ ,:.!-]*)+(.+)"
)
EARLIER = re.compile(
    r"(?i),? ?\b(?:(?:back )?(?:in|on|during|for) )?"
    r"(?:(?:the )?(?:last|previous) (?:turn|week|round)"
    r"|(?:in|on|during) (?:(?:turn|week) (\d{1,4})|the (first) (?:turn|week)))\b"
)
FORGOT = re.compile(
    r"(?i)^(?:(?:i|we) )?forgot(?: that| to (?:say|mention|add|record|enter|log|type|put in)"
    r"| (?:the|about) [\w ]+[,.:!])?[ ,:]*|,? ?\b(?:before (?:the|that) (?:race|start)|earlier)\b"
    r"|,? (?:but )?(?:i|we|it) (?:forgot|missed|didn'?t|never)\b[^,]*$"
)
_REALLY = re.compile(r"(?i)\b(?:actually|really|instead|meant(?: to)?)\b")
_NOT_THAT = re.compile(r"(?i)(.+?),? (?:not|rather than|instead of) (.+)")
_WAS = re.compile(r"(?i)(.*\b[0-9]+\b.*?) (?:was|is) (.+)")
_NAME_IS = re.compile(
    r"(?i)(?:(?:his|her|their|the|my|(.+)['’]s) name(?: is|['’]s| was)|spel(?:led|t))"
    r"(?: just| only| spelled| spelt)? ([^,:]+)"
)
_HAS_NONE = re.compile(
    r"(?i)(.+?) (?:has no|doesn'?t have an?) (house|stable|sponsor|look)\b.*"
    r"|(?:remove|clear|delete) (.+?)(?:'?s)? (house|stable|sponsor|look)"
)
_DICE = ("number", "die", "total")
_FURTHEST_FORGOTTEN = 30  # entries


def request(view: GameView, text: str) -> Request | None:
    """None if the line is no correction, or has nothing to correct."""
    wish = _request(view, text)
    return wish._replace(line=_legible(view, wish)) if wish and wish.action == "amend" else wish


def _legible(view: GameView, wish: Request) -> str:
    """`leg 16 28` as `leg Noor 1 6, Bea 2 8`."""
    if found := re.fullmatch("(.+: roll) ([0-9r]+)", wish.line):
        return " ".join([found[1], *(tokens(found[2]) or ())])
    verb, *shares = wish.line.split()
    events = view.steps[view.history.position(wish.entry) or 0].events
    rollers = dict.fromkeys(it.player for it in events if isinstance(it, DieRolled | TotalClaimed))
    if verb != "leg" or len(shares) != len(rollers) or not all(map(tokens, shares)):
        return wish.line
    named = zip(map(view.state.name, rollers), shares, strict=True)
    return "leg " + ", ".join(" ".join([name, *(tokens(it) or ())]) for name, it in named)


def _request(view: GameView, text: str) -> Request | None:
    sorry, earlier = _SORRY.fullmatch(text), EARLIER.search(text)
    plain = " ".join(_REALLY.sub("", sorry[1] if sorry else text).split()).rstrip(".!")
    plain = plain.replace(" ,", ",")
    said = FORGOT.sub("", EARLIER.sub("", plain)).strip(" ,:")
    if re.match(r"(?i)(?:change|fix)\b", text):
        said = re.sub(r"(?i)\bto\b", "was", said)
    said = re.sub(r"(?i),? (?:my (?:mistake|bad)|sorry|i misread.*)$", "", said)
    said = re.sub(r"(?i)^i (?:mixed|messed) up (.+?), (?:it|they)\b", r"\1", said)
    said = re.sub(r"(?i)\bshould (?:be|have been)\b", "was", said)
    if text.endswith("?"):
        return None
    if earlier:
        turn = 1 if earlier[2] else int(earlier[1] or view.state.turn - 1)
        return _in_turn(view, turn, said) if 0 < turn < view.state.turn else None
    if FORGOT.search(plain):
        return forgotten(view, said)
    if named := _NAME_IS.fullmatch(said):
        return _respelled(view, named[1], named[2])
    if found := _NOT_THAT.fullmatch(said):
        new, old = found.groups()
        return swapped(view, new, old) or _other_dice(view, new) or _restated(view, new)
    if found := _WAS.fullmatch(said):
        return swapped(view, found[2], found[1])
    if not sorry and not re.search(r"(?i)\b(?:actually|meant|should be|should have been)\b", text):
        return None
    is_late = sorry and view.history.matcher().line(said).kinds & {"BET", "SCENE", "QUARREL"}
    is_of_a_die = re.search(r"(?i)\b(?:die|roll)\b", said) and swapped(view, said)
    mended = is_of_a_die or _other_dice(view, said) or _restated(view, said) or swapped(view, said)
    return mended or (forgotten(view, said) if is_late else None)


def _respelled(view: GameView, whose: str | None, name: str) -> Request | None:
    """Of whoever is named, or else of the last to join."""
    named = view.history.matcher().line(whose or "").of_kind(PLAYER)
    players = [
        it for it in view.state.players.values() if not whose or it.name in {n.value for n in named}
    ]
    position = view.history.position(int(players[-1].id)) if players else None
    if not position:
        return None
    step = view.steps[position]
    _, colon, rest = view.game.spell(view.history.state_after(position), step.command).partition(
        ":"
    )
    name = capwords(name) if name.islower() else name
    return Request("amend", step.number, f"{view.state.player_noun} {name}{colon}{rest}")


def forgotten(view: GameView, text: str) -> Request | None:
    """It goes in as late as it can. A scene counts only before its race."""
    for position in recent(view, beyond_turn=True, most=_FURTHEST_FORGOTTEN):
        if not (read := _read(view, position, text)):
            continue
        matcher = view.game.matcher(view.history.state_after(position))
        if read[0].startswith("scene") and "setup" not in matcher.conditions():
            continue
        if _is_allowed(view, wish := Request("insert", view.steps[position].number, read[0])):
            return wish
    return None


def details(view: GameView, text: str) -> Request | None:
    """`ana has the roadster`, of one who joined without it, mends the line that she joined by."""
    sorry, noun = _SORRY.fullmatch(text), view.state.player_noun
    said = FORGOT.sub("", _REALLY.sub("", sorry[1] if sorry else text).strip())
    said = re.sub(r"(?i)\bshould (?:just )?(?:have|be)\b", "has", said)
    if re.match(r"(?i)change\b", text):
        said = re.sub(r"(?i)\bto\b", "is", said)
    lacks = _HAS_NONE.fullmatch(said)
    heard = view.history.matcher().line(f"{lacks[1] or lacks[3]} has" if lacks else said)
    named = heard.of_kind(PLAYER)
    who = [it for it in view.state.players.values() if [it.name] == [name.value for name in named]]
    position = view.history.position(int(who[0].id)) if who else None
    if not position:
        return None
    matcher = view.game.matcher(view.history.state_after(position))
    before, after = named[0].start, named[0].end
    is_led_in = {noun, "and", "oh", "so", "ok"}.issuperset(heard.words[:before])
    if after == len(heard.words) or not is_led_in:
        return None
    readings = matcher.readings(f"{noun} Newcomer: {heard.typed(after, len(heard.words))}")
    step = view.steps[position]
    head, _, old = view.game.spell(matcher.state, step.command).partition(": ")
    if lacks:
        label = "look " if "look" in (lacks[2], lacks[4]) else "house "
        kept = [it for it in items(old) if not it.startswith(label)]
        return Request("amend", step.number, f"{head}: {', '.join(kept)}") if label in old else None
    if len(readings) != 1:
        return None
    given, had = (
        {it.split()[0]: it for it in items(each)}
        for each in (str(readings[0]).partition(": ")[2], old)
    )
    # A second car, or a sum of money, is more likely news than an oversight.
    is_news = view.state.turn and not sorry
    if not given or (is_news and given.keys() & had.keys() - {"pronouns", "look"}):
        return None
    return Request("amend", step.number, f"{head}: {', '.join((had | given).values())}")


def _read(view: GameView, position: int, text: str) -> tuple[str, Command] | None:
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


def _in_turn(view: GameView, turn: int, text: str) -> Request | None:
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


def _is_allowed(view: GameView, wish: Request) -> bool:
    try:
        Scribe(view.history, Random(0)).plan([wish])
    except LedgerError:
        return False
    return True


def _restated(view: GameView, text: str) -> Request | None:
    """The latest line of the same kind by the same player, or else their action."""
    for position in recent(view):
        step, read = view.steps[position], _read(view, position, text)
        if not read or _player(read[1]) != _player(step.command):
            continue
        # A line about one of those in a race must not drop the others.
        matcher, before = view.history.matcher(), view.history.state_after(position)
        old, new = (
            matcher.line(line).values(PLAYER)
            for line in (view.game.spell(before, step.command), read[0])
        )
        if len(new) == 1 and new < old and not _player(step.command):
            return None
        if type(read[1]) is type(step.command) or _are_actions(view, position, read[0]):
            return Request("amend", step.number, read[0])
    return None


def _are_actions(view: GameView, position: int, line: str) -> bool:
    """Whether the step took its player's turn, and so would the line."""
    game, before, step = view.game, view.history.state_after(position), view.steps[position]
    try:
        (done,) = lines.rehearsed(game, Scope(before, step.number, Random(0), Path()), line)
    except Refusal:
        return False
    afters = (view.history.state_after(position + 1), done.draft.state if done.draft else before)
    player = _player(step.command)
    return player in game.waiting_for(before) and all(
        player not in game.waiting_for(it) for it in afters
    )


def _other_dice(view: GameView, text: str) -> Request | None:
    """New faces for the latest roll, or for one player's part in their latest."""
    line = view.history.matcher().line(text)
    named = line.of_kind(PLAYER)
    dice = sorted(it for kind in _DICE for it in line.of_kind(kind))
    if named[1:] or not dice or not line.is_only(PLAYER, *_DICE, FILLER, "ROLL", "FOR"):
        return None
    who = [it.id for it in view.state.players.values() if it.name in [it.value for it in named]]
    faces = " ".join(it.value for it in dice)
    for position in recent(view, beyond_turn=True):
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
