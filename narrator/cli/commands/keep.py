"""Commands that keep the ledger safe."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from ledger import Campaign
from ledger.model.words import counted
from narrator.cli import locate, output
from narrator.cli.options import Ledger, Output
from narrator.conversation.commands.options import flag_of
from narrator.messages import remark, warned
from narrator.shown import Delivery


class ExportFormat(StrEnum):
    notes = "notes"
    jsonl = "jsonl"
    csv = "csv"


def _shared(name: str) -> object:
    return Option(metavar=flag_of(name).metavar, help=flag_of(name).help)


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


def export(
    format: Annotated[
        ExportFormat | None,
        Option(help="Notes, the whole ledger, or one row per die. Default: by the suffix of -o."),
    ] = None,
    out: Output = None,
    ledger: Ledger = None,
    at: Annotated[int | None, _shared("at")] = None,
    turn: Annotated[int | None, _shared("turn")] = None,
    as_recorded: Annotated[int | None, _shared("as_recorded")] = None,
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
