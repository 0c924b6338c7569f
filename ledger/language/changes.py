"""The words of `amend`, `void`, `insert` and `fix`: a place, and perhaps a new line."""

import re
from contextlib import suppress

from ledger.language import amendments, places
from ledger.language.intents import Change, Request
from ledger.language.interpreter import Interpreter
from ledger.language.text import first_word, split_at
from ledger.model.errors import LedgerError, Refusal

FORMS = (
    "amend PLACE: LINE, insert PLACE: LINE, void PLACE, force PLACE because WHY, or stand "
    "PLACE: TRUE LINE"
)
_LONGEST_PLACE = 7  # words
_ACTIONS: dict[str, Change] = {
    "amend": "amend",
    "replace": "amend",
    "void": "void",
    "drop": "void",
    "insert": "insert",
    "force": "force",
    "stand": "stand",
}


def request(interpreter: Interpreter, action: Change, place: str, line: str = "") -> Request:
    past = interpreter.past
    assert past
    entry = places.find(past, place)
    if action in ("amend", "stand"):
        return amendments.of_entry(interpreter, past, entry, line)._replace(action=action)
    return Request(action, entry, line)


def read(interpreter: Interpreter, text: str) -> Request:
    """One line of a `fix`. After an entry's number the colon may be left out."""
    word, rest = first_word(text)
    if not (action := _ACTIONS.get(word)):
        raise Refusal("bad-correction", f"“{word}” is not a correction.", f"Type {FORMS}.")
    if action in ("void", "force"):
        return request(interpreter, action, *split_at("because", rest))
    if not (found := re.fullmatch(r"(#?[0-9]+):? (.*)|([^:]*):(.*)", rest)):
        raise Refusal("bad-correction", "The place or the new line is missing.", f"Type {FORMS}.")
    line = (found[2] or found[4] or "").strip()
    quoted = len(line) > 1 and line[0] == line[-1] and line[0] in "'\""
    return request(interpreter, action, found[1] or found[3], line[1:-1] if quoted else line)


def place_and_line(interpreter: Interpreter, words: list[str]) -> tuple[str, str]:
    """A place typed without quotes is the most words that name an entry."""
    cut = _end_of_place(interpreter, words)
    line = re.sub(r"(?i)^(?:to|->|should be|was) ", "", " ".join(words[cut:]))
    return " ".join(words[:cut]).rstrip(":"), line


def _end_of_place(interpreter: Interpreter, words: list[str]) -> int:
    for cut in (1, *range(min(len(words), _LONGEST_PLACE), 1, -1)):
        with suppress(LedgerError):
            place = " ".join(words[:cut]).rstrip(":")
            entry = request(interpreter, "void", place).entry
            is_whole = cut > 1 or words[0].lower() not in ("race", "turn", "leg")
            if entry and is_whole:
                return cut
    return 1
