"""Commands that look at the campaign."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from narrator.cli import locate, output
from narrator.cli.options import AsRecorded, At, Json, Ledger, Output, Turn


class ReportFormat(StrEnum):
    text = "text"
    markdown = "markdown"


class SheetFormat(StrEnum):
    text = "text"
    html = "html"


def status(
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Show where things stand, and what is owed next.

    Example: rivercity status
    """
    from narrator.cli import views

    view = locate.viewed(ledger, at, turn, as_recorded)
    if json:
        output.show_json(views.status_data(view))
    else:
        output.show(views.status(view))


def sheet(
    name: Annotated[
        list[str] | None, Argument(help="One player; the start of a name will do.")
    ] = None,
    format: Annotated[
        SheetFormat | None, Option(help="html prints one sheet to a page.", show_default=False)
    ] = None,
    out: Output = None,
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Show the character sheets.

    Example: rivercity sheet Ahmed --turn 3
    """
    from narrator.cli import publishing

    view = locate.viewed(ledger, at, turn, as_recorded)
    publishing.sheets(view, " ".join(name or ()), format, out, json)


def standings(
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Show who leads, and who is on course for which title.

    Example: rivercity standings --turn 10
    """
    from narrator.cli import views

    view = locate.viewed(ledger, at, turn, as_recorded)
    if json:
        output.show_json(views.standings_data(view))
    else:
        output.show(views.standings(view))


def history(
    player: Annotated[
        str | None, Option(metavar="NAME", help="Only lines about this player.")
    ] = None,
    race: Annotated[int | None, Option(metavar="N", help="Only this race's lines.")] = None,
    in_turn: Annotated[int | None, Option(metavar="N", help="Only this turn's lines.")] = None,
    raw: Annotated[
        bool, Option("--raw", help="Entries as written, with undos and corrections.")
    ] = False,
    events: Annotated[bool, Option("--events", help="Show what each line caused.")] = False,
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """List the lines in force, with their entry numbers.

    Example: rivercity history --race 3 --events
    """
    from narrator.cli import listing

    view = locate.viewed(ledger, at, turn, as_recorded)
    listed = listing.lines(view, player, in_turn, race, events)
    if raw:
        filtered = any(it is not None for it in (player, race, in_turn, at, turn))
        listed = listing.raw_entries(
            view, {it["entry"] for it in listed} if filtered else None, events
        )
    if json:
        output.show_json(listed)
    else:
        for line in listing.as_text(listed):
            output.say(line)


def audit(
    number: Annotated[int | None, Argument(help="The race; the latest by default.")] = None,
    what_if: Annotated[
        list[str] | None,
        Option(
            metavar="'PLACE: LINE'", help="Try another roll, as in 'leg 2: 61 23'. Writes nothing."
        ),
    ] = None,
    format: Annotated[ReportFormat, Option(help="Markdown is for sharing.")] = ReportFormat.text,
    out: Output = None,
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Settle a disputed race, die by die.

    Example: rivercity audit 3 --what-if 'leg 2: 61 23'
    """
    from ledger import audit as steward
    from narrator import document
    from narrator.cli import audits, previews
    from narrator.cli.progress import progress_bar

    view = locate.viewed(ledger, at, turn, as_recorded)
    number = max(len(view.races), 1) if number is None else number
    preface: list[document.Block] = []
    with progress_bar("Deciding the race again"):
        if what_if:
            view, preface = previews.what_if(view, number, what_if)
        found = steward.audit(view, number)
        data = audits.data(view, found) if json else None
        blocks = [] if json else [*preface, *audits.report(view, found)]
    if json:
        output.show_json(data)
    elif format == "markdown" or (out and out.suffix == ".md"):
        output.deliver(document.markdown(blocks), out)
    else:
        output.show_or_deliver(blocks, out)
