"""Reading `adjust` and `check`."""

from ledger.games.stride.content import STATS
from ledger.games.stride.notation.base import StrideScope, grammar
from ledger.games.table.commands import Adjust, Check, Figure
from ledger.games.table.notation import split_reason
from ledger.notation.details import read_details
from ledger.notation.numbers import change
from ledger.notation.text import items, unreadable

_ADJUST = "Sand Shark: adjust speed +1 because new shoes"


def _figures(text: str, example: str) -> tuple[Figure, ...]:
    details = read_details(items(text), (*STATS, "exhaustion", "vp"), example)
    if not details:
        raise unreadable("The numbers are missing.", example)
    return tuple(
        Figure(label, change(value, f"The {label}")) for label, (value,) in details.items()
    )


@grammar.player("adjust", "NAME: adjust speed +1 because new shoes")
def read_adjust(scope: StrideScope, player: str, text: str) -> Adjust:
    changes, why = split_reason(text, _ADJUST)
    return Adjust(player, _figures(changes, _ADJUST), why)


@grammar.player("check", "NAME: check vp 7, exhaustion 2")
def read_check(scope: StrideScope, player: str, text: str) -> Check:
    return Check(player, _figures(text, "Sand Shark: check vp 7, exhaustion 2"))
