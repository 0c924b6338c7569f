"""Commands that look ahead, or across the whole campaign."""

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
    output.show_json(own.calendar_data(view)) if json else output.show(own.calendar(view))
