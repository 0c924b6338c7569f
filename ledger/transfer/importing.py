"""Importing a file of notes: all or nothing, with every problem reported in one pass."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger import games
from ledger.core import files, limits
from ledger.core.entries import Source
from ledger.core.errors import LedgerError, Problems, Refusal, followed
from ledger.core.growth import Growth
from ledger.core.scribe import Scribe
from ledger.core.words import counted
from ledger.notation.text import tidy
from ledger.notation.wrapping import opening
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

    def start(self) -> tuple[int, str]:
        """How many lines stand above the `game` line, and that line; failing one, the first."""
        for index, line in enumerate(self.lines):
            with suppress(Refusal):
                found = "game" in line.text.lower() and opening(tidy(line.text))
                if found and found[0] in games.NAMES:
                    return index, found[1]
        return 0, self.lines[0].text


class Imported(NamedTuple):
    added: int
    skipped: int
    warnings: list[str]


def run(
    scribe: Scribe, notes: Notes, fresh: bool, progress: Callable[[int, int], None] | None
) -> Imported:
    skipped, first_entry, warnings = 0, None, []
    above = notes.start()[0]
    lines = notes.lines[above:]
    if above:
        place = f"{notes.path}:{notes.lines[0].number}"
        warnings.append(f"{place}: Skipped {counted(above, 'line')} above the `game` line.")
    if scribe.history.entries and not fresh:
        skipped, first_entry = already_imported(scribe.history, notes.path, lines, scribe.meant)
    first_entry = first_entry or scribe.next_number
    scribe.folder = notes.path.parent
    file_name = notes.path.name.encode(errors="replace").decode()
    triage, added = Triage(scribe), 0
    rest, growth = lines[skipped:], Growth()
    for done, (number, text) in enumerate(rest):
        place = f"{notes.path}:{number}"
        in_force = len(scribe.history.in_force)
        try:
            recorded = scribe.record(text, Source(first_entry, file_name, number))
        except Refusal as refusal:
            refusal.place = place
            following = rest[done + 1].text if done + 1 < len(rest) else ""
            if scribe.history.steps:
                triage.failed(refusal, in_force, following)
            else:
                triage.failed_to_open(refusal, [it.text for it in rest[done:]])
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
