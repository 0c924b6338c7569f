"""Reading `adjust` and `check`."""

import re

from ledger.games.street.content import MOD_EFFECTS
from ledger.games.street.notation.base import StreetScope, cars, current_car, grammar
from ledger.games.table.commands import Adjust, Check, Figure
from ledger.games.table.notation import split_reason
from ledger.notation.details import labelled, unknown_word
from ledger.notation.numbers import change
from ledger.notation.text import items, split_at, unreadable

_ADJUST = "Ahmed: adjust cash +50 because birthday"
_DRIVER_FIGURES = ("cash", "respect", "skill")
_CAR_FIGURES = (*MOD_EFFECTS, "max-durability", "slots")
_OTHER_NAMES = {
    "r": "respect",
    "[r]": "respect",
    "money": "cash",
    "max_durability": "max-durability",
}


def _figures(scope: StreetScope, player: str, text: str, example: str) -> tuple[Figure, ...]:
    figures = []
    for item in items(text):
        label, rest = labelled(re.sub(r"(?i)^max ", "max-", item))
        label = _OTHER_NAMES.get(label, label)
        if label in _DRIVER_FIGURES:
            figures.append(Figure(label, change(rest, f"The {label}")))
        elif label in _CAR_FIGURES:
            amount, name = split_at("on", rest)
            car = (
                cars(scope, player).find(name) if name else current_car(scope, player, f"{item} on")
            )
            figures.append(Figure(label, change(amount, f"The {label}"), car))
        else:
            raise unknown_word("number on the sheet", label, _DRIVER_FIGURES + _CAR_FIGURES)
    if not figures:
        raise unreadable("The numbers are missing.", example)
    return tuple(figures)


@grammar.player("adjust", "NAME: adjust cash +50 because birthday")
def read_adjust(scope: StreetScope, player: str, text: str) -> Adjust:
    changes, why = split_reason(text, _ADJUST)
    return Adjust(player, _figures(scope, player, changes, _ADJUST), why)


@grammar.player("check", "NAME: check cash 450, skill 3")
def read_check(scope: StreetScope, player: str, text: str) -> Check:
    return Check(player, _figures(scope, player, text, "Ahmed: check cash 450, skill 3"))
