"""Importing a file of notes: all or nothing, with every problem reported in one pass."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ledger.core import files, limits
from ledger.core.entries import Source
from ledger.core.errors import LedgerError, Problems, Refusal, followed
from ledger.core.growth import Growth
from ledger.core.scribe import Scribe
from ledger.transfer.earlier_imports import Line, already_imported
from ledger.transfer.triage import Triage


class Notes(NamedTuple):
    path: Path
    lines: list[Line]

    @classmethod
    def read(cls, path: Path, most: int = limits.LINES) -> "Notes":
        lines = [Line(*it) for it in files.read_lines(path, most=most)]
        if not lines:
            raise LedgerError(f"{path} has no lines to import.", "It is blank, or all comments.")
        return cls(path, lines)


class Imported(NamedTuple):
    added: int
    skipped: int
    warnings: list[str]


def run(
    scribe: Scribe, notes: Notes, fresh: bool, progress: Callable[[int, int], None] | None
) -> Imported:
    skipped, first_entry = 0, None
    if scribe.history.entries and not fresh:
        skipped, first_entry = already_imported(scribe.history, notes.path, notes.lines)
    first_entry = first_entry or scribe.next_number
    scribe.folder = notes.path.parent
    file_name = notes.path.name.encode(errors="replace").decode()
    triage, warnings, added = Triage(scribe), [], 0
    rest, growth = notes.lines[skipped:], Growth(scribe.history.entries)
    for done, (number, text) in enumerate(rest):
        place = f"{notes.path}:{number}"
        in_force = len(scribe.history.in_force)
        try:
            recorded = scribe.record(text, Source(first_entry, file_name, number))
        except Refusal as refusal:
            refusal.place = place
            following = rest[done + 1].text if done + 1 < len(rest) else ""
            triage.failed(refusal, in_force, following)
            if triage.hopeless or not scribe.history.steps:
                raise Problems(triage.problems, done + 1 < len(rest)) from None
        else:
            try:
                if recorded:
                    growth.admit(scribe.history, recorded[0].entry)
            except Refusal as refusal:
                refusal.place, refusal.line = place, text
                raise Problems([*triage.problems, refusal], done + 1 < len(rest)) from None
            if recorded:
                added += 1
            warnings += [followed(f"{place}:", it) for line in recorded for it in line.warnings]
        if progress:
            progress(done + 1, len(rest))
    if triage.problems:
        raise Problems(triage.problems)
    if not scribe.history.entries:
        raise LedgerError(f"{notes.path} has no lines to import.")
    return Imported(added, skipped, warnings)
