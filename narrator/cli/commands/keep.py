"""Commands that keep the ledger safe."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ledger import Campaign
from ledger.model.words import counted
from narrator.cli import locate, output
from narrator.cli.options import AsRecorded, At, Json, Ledger, Output, Turn
from narrator.cli.running import converse, run
from narrator.conversation import reading
from narrator.conversation.options import Options
from narrator.messages import remark, warned
from narrator.talk import Delivery


class ExportFormat(StrEnum):
    notes = "notes"
    jsonl = "jsonl"
    csv = "csv"


def verify(
    seal: Annotated[
        str | None, Option(metavar="HASH", help="A seal kept elsewhere, as in a recap.")
    ] = None,
    against: Annotated[
        Path | None, Option(metavar="FILE", help="Another copy of the ledger.")
    ] = None,
    ledger: Ledger = None,
    json: Json = False,
) -> None:
    """Check that nothing in the ledger was damaged or edited.

    Example: rivercity verify --seal 5f3a9c0e12b47d86
    """
    options = Options(json=json, seal=seal, against=against)
    converse(reading.verify(Campaign(locate.existing(ledger)), options), "Verifying")


def rebuild(ledger: Ledger = None) -> None:
    """Recreate the sheet, standings, race and roll tables from the entries.

    Example: rivercity rebuild
    """
    from narrator.cli.progress import progress_bar

    campaign = Campaign(locate.existing(ledger))
    with progress_bar("Rebuilding"):
        campaign.rebuild()
    entries = counted(len(campaign.history.entries), "entry", "entries")
    output.show([remark(f"Rebuilt the tables from {entries}.")])


def backup(
    file: Annotated[Path, Argument(readable=False, help="A new file.")], ledger: Ledger = None
) -> None:
    """Copy the ledger safely, even while it is in use.

    Example: rivercity backup friday.backup
    """
    run(reading.backup, ledger, Options(words=[str(file)]))


def export(
    format: Annotated[
        ExportFormat | None,
        Option(help="Notes, the whole ledger, or one row per die. Default: by the suffix of -o."),
    ] = None,
    out: Output = None,
    ledger: Ledger = None,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Write the campaign out. From a damaged ledger, all before the damage.

    Example: rivercity export -o dice.csv
    """
    from ledger import LedgerError
    from ledger.history.view import require_entry
    from ledger.transfer import exports, verifying
    from ledger.transfer.overwriting import is_notes_export

    path = locate.existing(ledger)
    rows, damage = verifying.sound_rows(path)
    if damage and not rows:
        raise damage
    if damage:
        output.show(warned([f"{damage.message} Only entries 1 to {len(rows)} are exported."]))
    form = format or (out.suffix.lower()[1:] if out else "")
    content: str | bytes
    if form == "jsonl":
        if at is not None or turn is not None:
            raise LedgerError(
                "JSON Lines holds entries as they were written.", "Cut it with --as-recorded ENTRY."
            )
        if as_recorded is not None:
            require_entry(rows, as_recorded)
        content = exports.jsonl(rows[:as_recorded])
    else:
        campaign = Campaign(path)
        campaign.history = exports.history_of(rows)
        view = campaign.view(at, turn, as_recorded)
        content = exports.dice_csv(view) if form == "csv" else exports.notes(view)
        if form == "csv" and not format:
            content = content.encode("utf-8-sig")  # the mark by which Excel knows UTF-8
    earlier = out and is_notes_export(out, rows)
    output.show([Delivery(content, out, "campaign notes" if earlier else "an export")])
