"""Keeping asides out of all that is shared: recaps, phones and the board."""

from collections.abc import Iterable

from ledger.games.common.features.notes import is_aside
from ledger.model.entries import Correction, Entry


def private(entries: Iterable[Entry]) -> set[int]:
    """The lines that are or ever were asides, and the corrections that touch them."""
    found, corrections = set(), {}
    for entry in entries:
        if isinstance(entry.command, Correction):
            edits = entry.command.edits
            corrections[entry.number] = {it.entry for it in edits} | {it.before for it in edits}
            found |= {it.entry for it in edits if is_aside(it.command)}
        elif is_aside(entry.command):
            found.add(entry.number)
    return found | {number for number, touched in corrections.items() if touched & found}
