"""Corrections that a line only hints at, and how far back a hint may reach."""

import re

from ledger import Request
from ledger.history.view import GameView
from ledger.language.tokens import PLAYER
from ledger.model.events import TurnStarted
from narrator.conversation.hindsight import EARLIER, FORGOT, request
from narrator.conversation.swapping import recent

_DROPPED = re.compile(r"(?i)(?:undo|delete|remove|cancel|scratch) (?:\w+ )?\w+['’]?s \w+")
_REGRET = re.compile(
    r"(?i)\b(?:sorry|sry|oops|whoops|wait|wrong|mistake|typo|misread|mixed|actually|really|meant"
    r"|supposed|should|scratch|fix|change|correct|didn['’]?t|wasn['’]?t|was|were|instead of)\b"
)
_APOLOGY = re.compile(
    r"(?i)\b(?:sorry|sry|w?h?oops|wrong|mistake|my bad|typo|misread|correct(?:ion)?|change|fix|not"
    r"|should|meant|was|were)\b"
)
_LEAD_UP = re.compile(
    r"(?i)^(?:(?:it|they|that|s?he|was|were|to|had|wanted|meant|should (?:be|have been)"
    r"|supposed to be)\b ?)+"
)


def reaches_too_far(view: GameView, text: str, wish: Request) -> bool:
    """Into an earlier turn, with no apology or date, for one who has yet to act in this."""
    since = view.steps[view.history.position(wish.entry) or 0 :]
    if not any(TurnStarted(view.state.turn) in it.events for it in since[1:]):
        return False
    if EARLIER.search(text) or FORGOT.search(text) or _APOLOGY.search(text):
        return False
    named = view.history.matcher().line(text).values(PLAYER)
    return named <= {*map(view.state.name, view.game.waiting_for(view.state))}


def guessed(view: GameView, text: str) -> Request | None:
    """Of a line that reads no other way, what follows its regrets. The preview is the check."""
    heard = view.history.matcher().line(re.sub(r"(?i) instead of \w+", "", text))
    named, size = heard.of_kind(PLAYER), len(heard.words)
    if len({it.value for it in named}) != 1 or text.endswith("?"):
        return None
    if _DROPPED.fullmatch(text):
        who = view.history.matcher().player(named[0].value).id
        steps = (view.steps[it] for it in recent(view))
        step = next((it for it in steps if getattr(it.command, "player", None) == who), None)
        return Request("void", step.number) if step else None
    if not _REGRET.search(text) or re.search(r"(?i)\bone of\b", text):
        return None
    pauses = [it.end for it in heard.of_kind("PAUSE")]
    for start in (it for it in sorted({*pauses, named[0].end}) if named[0].end <= it < size):
        said = f"{named[0].value} {_LEAD_UP.sub('', heard.typed(start, size))}".rstrip(".!")
        if wish := request(view, f"oops {said}"):
            return wish
    return None
