"""Commands that look ahead, or across the whole campaign."""

from typing import Annotated

from typer import Argument, Option

from ledger import LedgerError
from narrator.cli import locate, output
from narrator.cli.options import AsRecorded, At, Json, Ledger, Turn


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
    from narrator.cli import views

    view = locate.viewed(ledger, at, turn, as_recorded)
    own = views.own(view)
    if not hasattr(own, "calendar"):
        raise LedgerError(f"{view.game.full_name} has no calendar.", "Try `rivercity standings`.")
    if json:
        output.show_json(own.calendar_data(view))
    else:
        output.show(own.calendar(view))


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
    from narrator import games
    from narrator.cli.progress import progress_bar

    view = locate.viewed(ledger, at, turn, as_recorded)
    with progress_bar("Counting the ways"):
        blocks, data = games.part("cli", view.game, "odds").answer(view.state, names or [], course)
    if json:
        output.show_json(data)
    else:
        output.show(blocks)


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
    from ledger import luck as dice
    from narrator import games
    from narrator.cli import chances
    from narrator.cli.progress import progress_bar

    view = locate.viewed(ledger, at, turn, as_recorded)
    with progress_bar("Weighing the races"):
        players = dice.luck(view)
    if json:
        output.show_json(chances.luck_data(view, players))
    else:
        output.show(chances.luck(view, players, games.part("cli", view.game, "audits").PAY))
