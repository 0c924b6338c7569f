"""Commands that put a mistake right, keeping the original on record."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ledger.history.corrections import Wish
from narrator.cli import eaten, locate, output
from narrator.cli.options import Ledger, Why, Yes
from narrator.cli.running import converse, run
from narrator.conversation.options import Options

_DOING = "Working out what follows"
Place = Annotated[
    str, Argument(metavar="ENTRY", help="A number, or a place such as 'race 3 leg 2'.")
]
Line = Annotated[list[str], Argument(help="The new line, best in single quotes.")]


def undo(ledger: Ledger = None, yes: Yes = False) -> None:
    """Cancel the newest line or correction.

    Example: rivercity undo
    """
    from narrator.conversation import correcting

    run(correcting.undo, ledger, Options())


def redo(ledger: Ledger = None, yes: Yes = False) -> None:
    """Bring back what was last undone.

    Example: rivercity redo
    """
    from narrator.conversation import correcting

    run(correcting.redo, ledger, Options())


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
    _change("amend", ledger, Options(words=[place, *line], why=why, yes=yes, stand=stand))


def void(place: Place, why: Why = "", yes: Yes = False, ledger: Ledger = None) -> None:
    """Drop an earlier line.

    Example: rivercity void 41 --why 'typed twice'
    """
    _change("void", ledger, Options(words=[place], why=why, yes=yes))


def insert(
    place: Place, line: Line, why: Why = "", yes: Yes = False, ledger: Ledger = None
) -> None:
    """Put a forgotten line in before an earlier one.

    Example: rivercity insert 41 'prize Sticky Tires'
    """
    _change("insert", ledger, Options(words=[place, *line], why=why, yes=yes))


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
    from narrator.conversation import correcting

    options = Options(words=[str(file)] if file else [], why=why, yes=yes)
    converse(correcting.fix(locate.opened(ledger), options, output.at_terminal()), _DOING)


def _change(action: Wish, ledger: Path | None, options: Options) -> None:
    from narrator.conversation import correcting

    campaign, (place, *words) = locate.opened(ledger), options.words

    def rehearsed(line: str) -> object:
        plan = campaign.plan([correcting.request(campaign.view(), action, place, line)])
        return [edit.command for edit in plan.edits]

    eaten.require_whole_amounts(" ".join(words), rehearsed)
    converse(correcting.change(action, campaign, options, output.at_terminal()), _DOING)
