"""Commands that put a mistake right, keeping the original on record."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ledger import LedgerError
from ledger.corrections import Wish
from narrator.cli import locate, output
from narrator.cli.options import Ledger, Why, Yes

Place = Annotated[
    str, Argument(metavar="ENTRY", help="A number, or a place such as 'race 3 leg 2'.")
]
Line = Annotated[list[str], Argument(help="The new line, best in single quotes.")]


def undo(ledger: Ledger = None, yes: Yes = False) -> None:
    """Cancel the newest line or correction.

    Example: rivercity undo
    """
    entry = locate.opened(ledger).undo()
    output.say(f"Undid entry {entry.number}: {entry.text}")


def redo(ledger: Ledger = None, yes: Yes = False) -> None:
    """Bring back what was last undone.

    Example: rivercity redo
    """
    entry = locate.opened(ledger).redo()
    output.say(f"Brought back entry {entry.number}: {entry.text}")


def amend(
    place: Place,
    line: Line,
    stand: Annotated[
        bool, Option("--stand", help="Keep the result; only note the true line.")
    ] = False,
    why: Why = "",
    yes: Yes = False,
    ledger: Ledger = None,
) -> None:
    """Replace an earlier line.

    Example: rivercity amend 'race 3 leg 2' 'leg 11 28' --why 'that 6 was a 1'
    """
    _one_change(ledger, "stand" if stand else "amend", place, " ".join(line), why, yes)


def void(place: Place, why: Why = "", yes: Yes = False, ledger: Ledger = None) -> None:
    """Drop an earlier line.

    Example: rivercity void 41 --why 'typed twice'
    """
    _one_change(ledger, "void", place, "", why, yes)


def insert(
    place: Place, line: Line, why: Why = "", yes: Yes = False, ledger: Ledger = None
) -> None:
    """Put a forgotten line in before an earlier one.

    Example: rivercity insert 41 'prize Sticky Tires'
    """
    _one_change(ledger, "insert", place, " ".join(line), why, yes)


def fix(
    file: Annotated[
        Path | None,
        Argument(readable=False, help="The changes, one a line. Without it, they are asked for."),
    ] = None,
    why: Why = "",
    yes: Yes = False,
    ledger: Ledger = None,
) -> None:
    """Make several changes as one correction.

    Each line is one of: amend PLACE: LINE, insert PLACE: LINE, void PLACE, force PLACE because
    WHY, stand PLACE: TRUE LINE.

    Example: rivercity fix repairs.txt --why 'misread die'
    """
    from narrator.cli import correcting

    campaign = locate.opened(ledger)
    if not file and not output.at_terminal():
        raise LedgerError(
            "Without a terminal, `fix` needs a file.", f"Each line is {correcting.FIX_HELP}."
        )
    view = campaign.view()
    requests = correcting.read_file(view, file) if file else correcting.ask_requests(view)
    correcting.correct(campaign, requests, why, yes)


def _one_change(
    ledger: Path | None, action: Wish, place: str, line: str, why: str, yes: bool
) -> None:
    from narrator.cli import correcting, eaten

    campaign = locate.opened(ledger)
    request = correcting.request(campaign.view(), action, place, line)

    def rehearsed(line: str) -> object:
        plan = campaign.plan([correcting.request(campaign.view(), action, place, line)])
        return [edit.command for edit in plan.edits]

    eaten.require_whole_amounts(line, rehearsed)
    correcting.correct(campaign, [request], why, yes)
