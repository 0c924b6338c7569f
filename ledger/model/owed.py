"""What a game is waiting for."""

from collections.abc import Collection, Iterable
from typing import NamedTuple


class OwedDie(NamedTuple):
    sides: int
    stat: str = ""
    against: int | None = None


class Owed(NamedTuple):
    """One thing that one player is waited on for or, with no `player`, that the table is.

    `kind` is the verb of the line that settles it, or "action" where the `choices` are verbs.
    `other` is the player from whom something is owed to them.
    """

    player: str | None
    kind: str
    dice: tuple[OwedDie, ...] = ()
    choices: tuple[str, ...] = ()
    other: str | None = None


def grouped(owed: Iterable[Owed], apart: Collection[str]) -> list[list[Owed]]:
    """Those of one kind together, but for the kinds that are kept `apart`."""
    groups: dict[object, list[Owed]] = {}
    for index, it in enumerate(owed):
        groups.setdefault(index if it.kind in apart else it.kind, []).append(it)
    return list(groups.values())
