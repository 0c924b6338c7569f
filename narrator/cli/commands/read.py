"""Commands that look at the campaign."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from narrator.cli.options import AsRecorded, At, Json, Ledger, Output, Turn
from narrator.cli.running import run
from narrator.conversation import reading
from narrator.conversation.options import Options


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
    run(reading.status, ledger, Options(at, turn, as_recorded, json))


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
    run(reading.sheet, ledger, Options(at, turn, as_recorded, json, name or [], format, out))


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
    run(reading.standings, ledger, Options(at, turn, as_recorded, json))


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
    options = Options(at, turn, as_recorded, json, player=player, race=race, in_turn=in_turn)
    options.raw, options.events = raw, events
    run(reading.history, ledger, options)


def audit(
    number: Annotated[int | None, Argument(help="The race; the latest by default.")] = None,
    what_if: Annotated[
        list[str] | None,
        Option(
            metavar="'PLACE: LINE'", help="Try another roll, as in 'leg 2: 61 23'. Writes nothing."
        ),
    ] = None,
    format: Annotated[ReportFormat | None, Option(help="Markdown is for sharing.")] = None,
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
    words = [] if number is None else [str(number)]
    options = Options(at, turn, as_recorded, json, words, format, out, what_if=what_if or [])
    run(reading.audit, ledger, options, "Deciding the race again")


def calendar(
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Show a Stride season's races, with their winners so far.

    Example: rivercity calendar
    """
    run(reading.calendar, ledger, Options(at, turn, as_recorded, json))


def odds(
    names: Annotated[
        list[str] | None, Argument(help="Who would race, as in 'Juniper in Roadster'.")
    ] = None,
    course: Annotated[
        str, Option(metavar="CARDS", help="A Street course to ask about. Nothing is recorded.")
    ] = "",
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Show each racer's chance in the race that is set up, or in one that might be.

    Example: rivercity odds Ahmed Juniper --course 'Hairpin, Uphill'
    """
    options = Options(at, turn, as_recorded, json, names or [], course=course)
    run(reading.odds, ledger, options, "Counting the ways")


def advise(
    name: Annotated[
        list[str] | None, Argument(help="One player; the start of a name will do.")
    ] = None,
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Lay out a player's choices, with the worth and cost of each. Nothing is recorded.

    Example: rivercity advise Ahmed
    """
    run(reading.advise, ledger, Options(at, turn, as_recorded, json, name or []))


def shop(
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """List the cars that a Street driver can buy, and what each mod does.

    Example: rivercity shop
    """
    run(reading.shop, ledger, Options(at, turn, as_recorded, json))


def luck(
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Compare each player's dice and wins with what was to be expected.

    Example: rivercity luck
    """
    run(reading.luck, ledger, Options(at, turn, as_recorded, json), "Weighing the races")
