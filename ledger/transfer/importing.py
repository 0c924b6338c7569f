"""Importing a file of notes: all or nothing, with every problem reported in one pass."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger import games
from ledger.history.growth import Growth
from ledger.history.scribe import Recorded, Scribe
from ledger.language.text import tidy
from ledger.language.wrapping import narrowed, opening, unwrapped
from ledger.model import files, limits
from ledger.model.entries import Source
from ledger.model.errors import LedgerError, Problems, Refusal, followed
from ledger.model.words import counted, listed
from ledger.transfer.chats import NoteLine, reads, sorted_out
from ledger.transfer.earlier_imports import already_imported
from ledger.transfer.triage import Triage


class Notes(NamedTuple):
    path: Path
    lines: list[tuple[int, str]]

    @classmethod
    def read(cls, path: Path, most: int = limits.LINES) -> "Notes":
        lines = files.read_lines(path, most=most)
        if not lines:
            raise LedgerError(f"{path} has no lines to import.", "It is blank, or all comments.")
        return cls(path, lines)

    def start(self) -> tuple[int, str]:
        """How many lines stand above the `game` line, and that line; failing one, the first."""
        for index, (_, text) in enumerate(self.lines):
            with suppress(Refusal):
                found = "game" in text.lower() and opening(tidy(text))
                if found and found[0] in games.NAMES:
                    return index, found[1]
        return 0, self.lines[0][1]


class Imported(NamedTuple):
    added: int
    skipped: int
    warnings: list[str]
    # How each line that was not notation was read.
    readings: list[str]


class Answers(NamedTuple):
    """What the table has said. `lines` holds, by its place, whether to record a line at all."""

    fresh: bool
    grown: bool
    yes: bool
    lines: Mapping[str, bool]


def run(
    scribe: Scribe, notes: Notes, answers: Answers, progress: Callable[[int, int], None] | None
) -> Imported:
    warnings, readings = [], []
    above = notes.start()[0]
    lines = [NoteLine(*it) for it in notes.lines[above:]]
    if above:
        place = f"{notes.path}:{notes.lines[0][0]}"
        warnings.append(f"{place}: Skipped {counted(above, 'line')} above the `game` line.")
    old: list[NoteLine] = []
    first_entry = None
    if scribe.history.entries and not answers.fresh:
        old, first_entry = already_imported(scribe, notes.path, lines, answers.grown)
    old_numbers, last_old = {it.number for it in old}, old[-1].number if old else 0
    first_entry = first_entry or scribe.next_number
    scribe.folder = notes.path.parent
    file_name = notes.path.name.encode(errors="replace").decode()
    triage, added, growth = Triage(scribe), 0, Growth()
    headings = []
    for done, line in enumerate(sorted_out(scribe, lines), 1):
        place, typed = f"{notes.path}:{line.number}", lines[done - 1].text
        if progress:
            progress(done, len(lines))
        if line.number in old_numbers:
            continue
        if line.is_heading:
            headings.append(line.sender)
            continue
        recorded: list[Recorded] = []
        in_force = len(scribe.history.in_force)
        try:
            if line.number > last_old and not line.is_notice and answers.lines.get(place, True):
                source = Source(first_entry, file_name, line.number)
                recorded = scribe.record(line.text, source, answers.yes or place in answers.lines)
        except Refusal as refusal:
            refusal.place = place
            if not scribe.history.steps:
                triage.failed_to_open(refusal, [it.text for it in lines[done - 1 :]])
            elif _is_chatter(scribe, line, refusal):
                refusal.code = "chatter"
                triage.problems.append(refusal)
            else:
                triage.failed(refusal, in_force, lines[done].text if done < len(lines) else "")
            if refusal.line == line.text:
                refusal.line = typed
            if triage.hopeless or not scribe.history.steps:
                raise Problems(triage.problems, done < len(lines)) from None
            continue
        if not recorded:
            if any(map(str.isalnum, tidy(typed))):
                warnings.append(f"{place}: Left out “{tidy(typed)}”.")
            continue
        try:
            growth.admit(scribe.history, recorded[0].entry)
        except Refusal as refusal:
            refusal.place, refusal.line = place, typed
            raise Problems([*triage.problems, refusal], done < len(lines)) from None
        added += 1
        if line.tag:
            warnings.append(f"{place}: Left out “{line.tag}”, as the chat's own mark.")
        warnings += [followed(f"{place}:", it) for entry in recorded for it in entry.warnings]
        if any(it.reading for it in recorded):
            strict = "; ".join(it.reading or it.text for it in recorded)
            readings.append(f"{place}: Read “{tidy(typed)}” as: {strict}")
    if triage.problems:
        raise Problems(triage.problems)
    if not scribe.history.entries:
        raise LedgerError(f"{notes.path} has no lines to import.")
    if headings:
        senders = listed(f"“{it}”" for it in dict.fromkeys(headings))
        count = counted(len(headings), "chat heading")
        warnings.append(f"{notes.path}: Skipped {count}, of messages from {senders}.")
    return Imported(added, len(old), warnings, readings)


def _is_chatter(scribe: Scribe, line: NoteLine, refusal: Refusal) -> bool:
    """A message that reads as nothing, and was no attempt at the notation."""
    if not line.sender or refusal.code not in (
        "unreadable",
        "unknown-name",
        "question",
        "correction",
    ):
        return False
    is_attempt = re.search(r"[^\W\d]: \w|;", unwrapped(narrowed(tidy(line.text)))[-1])
    return not is_attempt and not reads(scribe, scribe.meant(line.text))
