"""What a face does, or would have done, in a round that was rolled."""

from ledger.games.common.rules import check_result
from ledger.games.street.features.checks import D8
from ledger.games.street.timeline import Round


def effect(current: Round, against: int | None, face: int) -> tuple[int, int]:
    """Its score and its damage."""
    damage = face == D8 and current.before.eight_hurts(current.kind)
    return check_result(against or 0, face), int(damage)
