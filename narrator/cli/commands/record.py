"""Commands that record lines."""

from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from ledger import Campaign, LedgerError
from ledger.language.scope import Rolls
from ledger.model.errors import Doubtful, Problems
from ledger.model.words import counted, listed
from ledger.store.naming import path_for
from narrator.cli import eaten, locate, output
from narrator.cli.options import Ledger, Yes
from narrator.cli.running import converse
from narrator.conversation.recording import Say
from narrator.messages import Findings, remark, warned

if TYPE_CHECKING:
    from ledger.transfer.importing import Imported, Notes

# What to do about a question that there is no terminal to ask.
_UNASKED = {
    "doubtful": "If that is right, write it so, or add --yes.",
    "chatter": "If it is only talk, put a # before it. In a terminal, I offer to leave it out.",
}


def add(
    line: Annotated[list[str], Argument(help="The line, best in single quotes.")],
    yes: Yes = False,
    ledger: Ledger = None,
) -> None:
    """Record one line.

    Example: rivercity add 'leg 61 28'
    """
    text = " ".join(line)
    campaign = locate.for_writing(ledger, text)

    def rehearsed(line: str) -> object:
        scribe = campaign.scribe(Rolls(Random(0)))
        return [it.events for it in scribe.record(line, yes=True)]

    eaten.require_whole_amounts(text, rehearsed)
    if not yes and output.at_terminal() and (amounts := eaten.bare_amounts(text, rehearsed)):
        output.show([remark(f"There is no $ before {listed(amounts)}. {eaten.ADVICE}")])
        _require(_agrees(f"Record {listed(f'${it}' for it in amounts)}?"))
    converse(campaign, Say(text), yes)


def import_(
    file: Annotated[Path, Argument(readable=False, help="Notes, or a JSON Lines export.")],
    check: Annotated[bool, Option("--check", help="Report problems, and write nothing.")] = False,
    new: Annotated[bool, Option("--new", help="These notes continue no earlier import.")] = False,
    grown: Annotated[
        bool, Option("--grown", help="These notes continue an earlier import.")
    ] = False,
    yes: Yes = False,
    ledger: Ledger = None,
) -> None:
    """Record a file of notes, all or nothing, or restore an export.

    Example: rivercity import friday.txt
    """
    from ledger.transfer import exports
    from ledger.transfer.importing import Notes

    if new and grown:
        raise BadParameter("Give --new or --grown, not both.")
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
    imported = _import_asking(campaign, notes, check, new, grown, yes)
    output.show(map(remark, imported.readings))
    output.show(warned(imported.warnings))
    if imported.skipped:
        first = counted(imported.skipped, "line")
        output.show([remark(f"Skipped the first {first}, already imported earlier.")])
    lines = counted(imported.added, "new line" if imported.skipped else "line")
    if check:
        output.show([remark(f"No problems in {lines}. Nothing was written.")])
    else:
        output.show([remark(f"Added {lines} to {campaign.path}.")])


def _import_asking(
    campaign: Campaign, notes: "Notes", check: bool, new: bool, grown: bool, yes: bool
) -> "Imported":
    """Each attempt is refused whole, so the ledger is never locked while someone thinks."""
    from narrator.cli.progress import progress_bar

    answers: dict[str, bool] = {}
    seal = None
    while True:
        try:
            with progress_bar("Importing") as progress:
                return campaign.import_notes(notes, check, new, progress, grown, yes, answers, seal)
        except Problems as problems:
            first, seal = problems.refusals[0], campaign.seal
            if not output.at_terminal():
                for refusal in problems.refusals:
                    refusal.hint = _UNASKED.get(refusal.code, refusal.hint)
                raise
            if first.code == "notes-unsure":
                output.show([remark(f"{first.place}: {first.message}")])
                grown = _is_grown()
                new = not grown
            elif isinstance(first, Doubtful):
                answers[first.place] = _confirms(first)
            elif first.code == "chatter":
                chatter = [it for it in problems.refusals if it.code == "chatter"]
                output.show(remark(f"{it.place}: {it.line}") for it in chatter)
                if not _agrees(f"Leave out {counted(len(chatter), 'message')} that I cannot read?"):
                    raise
                answers |= {it.place: False for it in chatter}
            else:
                raise


def _is_grown() -> bool:
    question = "Are they the same notes, grown, or new ones? [grown/new]"
    while (answer := output.ask(question).lower()) not in ("grown", "new"):
        output.show([remark("Type grown to add only the rest, or new to record every line.")])
    return answer == "grown"


def _confirms(doubt: Doubtful) -> bool:
    place = f"{doubt.place}: " if doubt.place else ""
    output.show([remark(f"{place}{doubt.line.strip()}"), remark(doubt.message, "  ")])
    return _agrees("Record that?")


def _agrees(question: str) -> bool:
    return output.ask(f"{question} [y/N]").lower() in ("y", "yes")


def _require(agreed: bool) -> None:
    if not agreed:
        raise Findings(["Nothing was written."])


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
        message = f"{path} already exists, and an export is restored only into a new ledger."
        raise LedgerError(message, "Name one with --ledger FILE.")
    Campaign.create(path).restore(rows)
    output.show([remark(f"Restored {entries} to {path}. Seal: {history.seal}")])
