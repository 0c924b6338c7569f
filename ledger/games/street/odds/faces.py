"""What a face does, or would have done, in a round that was rolled."""

from ledger.games.street.rules.racing import D8
from ledger.games.street.timeline import Round
from ledger.games.table.rules import check_result

FACES = range(1, D8 + 1)


def effect(current: Round, against: int | None, face: int) -> tuple[int, int]:
    """Its score and its damage."""
    hurts = current.kind == "leg" or current.before.rule("skill-damage") == "on"
    return check_result(against or 0, face), int(hurts and face == D8)
