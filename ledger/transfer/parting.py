"""What is lost when another copy takes a ledger's place, as a sync client may arrange."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.history.history import History
from ledger.history.revisions import Revision, revisions
from ledger.history.view import View
from ledger.model.entries import Entry
from ledger.transfer import exports


class Parting(NamedTuple):
    """`shared` counts the entries that both copies begin with."""

    shared: int
    lines: list[str]
    # Undos and corrections of lines that are still there, which no line of notes can repeat.
    corrections: list[Revision]


def parting(seen: Sequence[Entry], found: Sequence[Entry]) -> Parting | None:
    """None if the file still has every entry that was seen."""
    if len(found) >= len(seen) and found[len(seen) - 1].hash == seen[-1].hash:
        return None
    shared = sum(old.hash == new.hash for old, new in zip(seen, found, strict=False))
    history = History(seen)
    if not shared:
        notes = exports.notes(View(history)) if history.steps else ""
        return Parting(0, list(filter(None, notes.split("\n"))), [])
    typed = {entry.number for entry in seen[shared:] if entry.kind == "line"}
    return Parting(
        shared,
        [step.text for step in history.steps if step.number in typed],
        [
            it
            for it in revisions(seen)
            if it.entry > shared and it.in_force and it.target not in typed
        ],
    )
