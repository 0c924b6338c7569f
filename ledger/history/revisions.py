"""The record of what was corrected or undone, with each original."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.model.entries import Correction, Entry, Mark


class Revision(NamedTuple):
    """`entry` made the change to `target`. `in_force` is false once it was itself taken back.

    An undo or a redo of a whole correction has no `was`.
    """

    entry: int
    time: str
    action: str
    target: int
    was: str
    now: str
    why: str
    in_force: bool


def revisions(entries: Sequence[Entry]) -> list[Revision]:
    found: list[Revision] = []
    amended: dict[int, list[tuple[int, str]]] = {}
    undone: set[int] = set()
    latest_step: dict[int, int] = {}

    def text_of(number: int) -> str:
        standing = [text for by, text in amended.get(number, ()) if by not in undone]
        return standing[-1] if standing else entries[number - 1].text

    for entry in entries:
        command = entry.command
        if isinstance(command, Correction):
            why = command.why or (entry.text if is_late_line(entry) else "")
            for edit in command.edits:
                was = "" if edit.action == "insert" else text_of(edit.entry)
                found.append(
                    Revision(
                        entry.number, entry.time, edit.action, edit.entry, was, edit.text, why, True
                    )
                )
                if edit.action in ("amend", "insert"):
                    amended.setdefault(edit.entry, []).append((entry.number, edit.text))
        elif isinstance(command, Mark) and entry.kind in ("undo", "redo"):
            target = command.entry
            latest_step[target] = entry.number
            if entry.kind == "undo":
                undone.add(target)
            else:
                undone.remove(target)
            text = entries[target - 1].text if entries[target - 1].kind == "line" else ""
            found.append(Revision(entry.number, entry.time, entry.kind, target, text, "", "", True))

    def in_force(change: Revision) -> bool:
        if change.action in ("undo", "redo"):
            return latest_step[change.target] == change.entry
        return change.entry not in undone

    return [change._replace(in_force=in_force(change)) for change in found]


def is_late_line(correction: Entry) -> bool:
    """A late reroll is stored as a correction, but keeps its own line as its text."""
    return not correction.text.startswith(("amend ", "void ", "insert ", "stand "))
