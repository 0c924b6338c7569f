"""Commands that record lines."""

from pathlib import Path
from random import Random
from typing import Annotated

from typer import Argument, Option

from ledger import Campaign, LedgerError
from ledger.core.history import History
from ledger.core.scribe import Scribe
from ledger.core.words import counted
from ledger.store.naming import path_for
from narrator import games
from narrator.cli import locate, output
from narrator.cli.options import Ledger
from narrator.messages import remark, warned


def add(
    line: Annotated[list[str], Argument(help="The line, best in single quotes.")],
    ledger: Ledger = None,
) -> None:
    """Record one line.

    Example: rivercity add 'leg 61 28'
    """
    from narrator.cli import eaten
    from narrator.reports import answers

    text = " ".join(line)
    campaign = locate.for_writing(ledger, text)

    def rehearsed(line: str) -> object:
        scribe = Scribe(History(campaign.history.entries), Random(0))
        return [it.events for it in scribe.record(line)]

    eaten.require_whole_amounts(text, rehearsed)
    recorded = campaign.record(text)
    output.show(answers.answered(games.presenter(campaign.view()), recorded))


def import_(
    file: Annotated[Path, Argument(readable=False, help="Notes, or a JSON Lines export.")],
    check: Annotated[bool, Option("--check", help="Report problems, and write nothing.")] = False,
    new: Annotated[bool, Option("--new", help="These notes continue no earlier import.")] = False,
    ledger: Ledger = None,
) -> None:
    """Record a file of notes, all or nothing, or restore an export.

    Example: rivercity import friday.txt
    """
    from ledger.transfer import exports
    from ledger.transfer.importing import Notes
    from narrator.cli.progress import progress_bar

    if exports.is_jsonl(file):
        _restore(file, ledger, check)
        return
    notes = Notes.read(file)
    first_line = notes.start()[1]
    path = locate.named(ledger)
    has_ledger = path.exists() if path else bool(locate.in_folder())
    if has_ledger:
        campaign = locate.for_writing(ledger, first_line)
    else:  # With no ledger to extend, even a bad first line is the notes' fault.
        campaign = Campaign.create(path or path_for(locate.title_in(first_line) or ""))
    with progress_bar("Importing") as progress:
        imported = campaign.import_notes(notes, check, new, progress)
    output.show(warned(imported.warnings))
    if imported.skipped:
        first = counted(imported.skipped, "line")
        output.show([remark(f"Skipped the first {first}, already imported earlier.")])
    lines = counted(imported.added, "new line" if imported.skipped else "line")
    if check:
        output.show([remark(f"No problems in {lines}. Nothing was written.")])
    else:
        output.show([remark(f"Added {lines} to {campaign.path}.")])


def _restore(file: Path, ledger: Path | None, check: bool) -> None:
    from ledger.transfer import exports

    rows = exports.read_jsonl(file)
    history = exports.history_of(rows)
    entries = counted(len(rows), "entry", "entries")
    if check:
        output.show([remark(f"No problems in {entries}. Nothing was written.")])
        return
    path = locate.named(ledger) or path_for(history.state.title if history.steps else "")
    if path.exists():
        raise LedgerError(
            f"{path} already exists, and an export is restored only into a new ledger.",
            "Name one with --ledger FILE.",
        )
    Campaign.create(path).restore(rows)
    output.show([remark(f"Restored {entries} to {path}. Seal: {history.seal}")])
