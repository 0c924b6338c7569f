"""Street's advice, in words and JSON."""

from ledger.core.view import View
from ledger.games.street.state import StreetState
from narrator.document import Report, paragraph


def report(view: View[StreetState], player: str) -> Report:
    return Report([paragraph("There is nothing to weigh just now.")], {"options": []})
