"""What can be typed in an evening that is no line of the game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ledger import Campaign
from narrator.conversation import correcting, reading, telling
from narrator.conversation.options import MOMENT, Options
from narrator.talk import Talk


class Errand(NamedTuple):
    run: Callable[[Campaign, Options], Talk[None]]
    # The fields of `Options` that it looks at.
    takes: tuple[str, ...] = ()


_FILE = (*MOMENT, "format", "output")
_STORY = (*_FILE, "voice", "templates", "cite")
_CHANGE = ("words", "why", "yes")
COMMANDS = {
    "undo": Errand(correcting.undo, ("words", "yes")),
    "redo": Errand(correcting.redo, ("words", "yes")),
    "status": Errand(reading.status, MOMENT),
    "sheet": Errand(reading.sheet, (*_FILE, "words")),
    "standings": Errand(reading.standings, MOMENT),
    "calendar": Errand(reading.calendar, MOMENT),
    "history": Errand(reading.history, (*MOMENT, "player", "race", "in_turn", "raw", "events")),
    "odds": Errand(reading.odds, (*MOMENT, "words", "course")),
    "advise": Errand(reading.advise, (*MOMENT, "words")),
    "shop": Errand(reading.shop, MOMENT),
    "luck": Errand(reading.luck, MOMENT),
    "audit": Errand(reading.audit, (*_FILE, "words", "what_if")),
    "recap": Errand(telling.recap, (*_STORY, "race", "session", "all")),
    "previously": Errand(telling.previously),
    "ceremony": Errand(telling.ceremony, _STORY),
    "amend": Errand(partial(correcting.change, "amend"), (*_CHANGE, "stand")),
    "void": Errand(partial(correcting.change, "void"), _CHANGE),
    "insert": Errand(partial(correcting.change, "insert"), _CHANGE),
    "fix": Errand(correcting.fix, _CHANGE),
    "verify": Errand(reading.verify, ("json", "seal", "against")),
    "backup": Errand(reading.backup, ("words",)),
}
