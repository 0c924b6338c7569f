"""Checking a ledger's chain and projections, a seal kept elsewhere, and a second copy."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ledger.history import codec, projections
from ledger.history.history import History
from ledger.history.revisions import Revision, revisions
from ledger.model.errors import RESCUE, BrokenChain, LedgerError, Remedy, followed
from ledger.store import chain, file


class Verdict(NamedTuple):
    entries: int
    seal: str
    problems: list[str]
    notes: list[str]
    damaged_entry: int | None
    changes_since_seal: list[Revision]


def sound_rows(path: Path) -> tuple[list[chain.Row], BrokenChain | None]:
    with file.reading(path, salvage=True) as transaction:
        return _until_damage(transaction)


def _until_damage(transaction: file.Transaction) -> tuple[list[chain.Row], BrokenChain | None]:
    rows = []
    try:
        for row in chain.unbroken(transaction.rows()):
            rows.append(row)
    except BrokenChain as damage:
        return rows, damage
    return rows, None if rows else BrokenChain(1, "it is missing")


def verify(path: Path, seal: str | None = None, against: Path | None = None) -> Verdict:
    problems: list[str] = []
    notes: list[str] = []
    with file.reading(path, salvage=True) as transaction:
        rows, damage = _until_damage(transaction)
        history = History(map(codec.from_row, rows))
        if damage:
            problems.append(followed(damage.message, damage.hint))
        elif not transaction.is_intact():
            problems.append(followed("The file is damaged, though its entries are sound.", RESCUE))
        else:
            problems += _stale_tables(transaction, history)
    since = []
    if seal is not None:
        if sealed := _sealed_entry(rows, seal):
            notes.append(f"The seal is that of entry {sealed}: nothing up to it was altered.")
            since = [change for change in revisions(history.entries) if change.entry > sealed]
        else:
            problems.append(
                "No entry has that seal. Entries were dropped or rewritten, or it is another "
                "campaign's."
            )
    if against:
        parted, words = _comparison(rows, against)
        if parted:
            problems.append(words)
        else:
            notes.append(words)
    return Verdict(
        len(rows), history.seal, problems, notes, damage.entry if damage else None, since
    )


def _stale_tables(transaction: file.Transaction, history: History) -> list[str]:
    try:
        contents = projections.contents(history.game_or_last, history.steps)
    except (LookupError, AttributeError, AssertionError):
        return ["Some entries need others that are not there: the chain was rewritten."]
    rebuild = Remedy("If none were lost, rebuild it.", "rebuild")
    return [
        followed(f"The table `{table.name}` does not match the entries.", rebuild)
        for table, rows in contents.items()
        if (stored := transaction.read_table(table)) is None or Counter(stored) != Counter(rows)
    ]


def _sealed_entry(rows: list[chain.Row], seal: str) -> int | None:
    digits = seal.lower().removeprefix("seal:").strip()
    if not re.fullmatch("[0-9a-f]{16,64}", digits):
        raise LedgerError(
            "A seal is 16 to 64 hexadecimal digits.", "Copy it from a recap's last line."
        )
    return next((row.number for row in rows if row.hash.startswith(digits.encode())), None)


def _comparison(ours: list[chain.Row], path: Path) -> tuple[bool, str]:
    theirs, damage = sound_rows(path)
    for mine, other in zip(ours, theirs, strict=False):
        if mine.hash != other.hash:
            return True, (
                f"The copies part at entry {mine.number}: here it is “{mine.text.decode()}”, "
                f"and in {path} it is “{other.text.decode()}”."
            )
    if damage:
        return True, f"{path}: {damage.message}"
    if len(ours) == len(theirs):
        return False, f"{path} is the same, entry for entry."
    longer = "this one" if len(ours) > len(theirs) else path
    shared, most = sorted((len(ours), len(theirs)))
    return (
        False,
        f"The copies agree up to entry {shared}; {longer} goes on from entry {shared + 1} to "
        f"{most}.",
    )
