"""What a game is waiting for."""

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
