"""What a Stride by Stride line can ask for."""

from typing import Literal

from ledger.games.kinds import Command, Stored
from ledger.games.stride.content import Content, Stat
from ledger.notation.dice import Face


class Define(Command, frozen=True, tag="define/1"):
    item: Content


class LoadPack(Command, frozen=True, tag="pack/1"):
    label: str
    items: tuple[Content, ...]


class Join(Command, frozen=True, tag="racer/1"):
    """`stats` are Speed, Stamina, Power and Tactics."""

    id: str
    name: str
    pronouns: str
    stats: tuple[int, ...]
    look: str = ""
    house: str = ""
    titles: tuple[str, ...] = ()


class DrawCard(Command, frozen=True, tag="card/1"):
    """`code` is rank then suit, such as 10D, or just "black"."""

    code: str
    dealt: bool = False


class Plan(Stored, frozen=True):
    """Where a racer goes for the turn, with the dice or their total."""

    action: Literal["rest", "race", "train", "attend"]
    stat: Stat | None = None
    dice: tuple[Face, ...] = ()
    total: int | None = None


class Go(Command, frozen=True, tag="go/1"):
    player: str
    plan: Plan


class Ready(Command, frozen=True, tag="ready/1"):
    """A late joiner passes up the rest of their pre-season."""

    player: str


class Bond(Command, frozen=True, tag="bond/1"):
    players: tuple[str, str]


class Sees(Command, frozen=True, tag="sees/1"):
    player: str
    other: str
    text: str
