"""What a Street by Street line can ask for."""

from typing import Literal

from ledger.games.kinds import Command, Stored
from ledger.games.street.content import Content, Stat
from ledger.notation.dice import Die, Face, Total

RoundKind = Literal["start", "leg", "tiebreak"]


class Asset(Stored, frozen=True):
    """Something that can be traded or staked: an `amount` of cash, or the `id` of a thing."""

    kind: Literal["cash", "mod", "car", "job", "any mod"]
    id: str = ""
    amount: int = 0


class Define(Command, frozen=True, tag="define/2"):
    """The fields that the line `omits` are blank in `item`, and keep their earlier value."""

    item: Content
    omits: tuple[str, ...] = ()


class DefineWhole(Command, frozen=True, tag="define/1"):
    """From release 1.0.0, which copied what the line omitted from the earlier definition."""

    item: Content


class LoadPack(Command, frozen=True, tag="pack/1"):
    label: str
    items: tuple[Content, ...]


class NewCar(Stored, frozen=True):
    id: str
    model: str


class Join(Command, frozen=True, tag="driver/1"):
    id: str
    name: str
    pronouns: str
    look: str
    skill: int
    cash: int
    jobs: tuple[str, ...] = ()
    cars: tuple[NewCar, ...] = ()
    titles: tuple[str, ...] = ()


class Work(Command, frozen=True, tag="work/1"):
    """With the wage dice, or their total, or just the amount, or none of these."""

    player: str
    job: str
    dice: tuple[Face, ...] = ()
    total: int | None = None
    amount: int | None = None


class Buy(Stored, frozen=True, tag="buy/1"):
    car: NewCar


class Refit(Stored, frozen=True, tag="refit/1"):
    """A removal, an installation or, with both, a swap."""

    car: str
    remove: str | None = None
    install: str | None = None


class Tune(Command, frozen=True, tag="tune/1"):
    player: str
    steps: tuple[Buy | Refit, ...]


class Repair(Command, frozen=True, tag="repair/1"):
    player: str
    car: str
    points: int | None = None


class Sell(Command, frozen=True, tag="sell/1"):
    player: str
    asset: Asset
    price: int | None = None


class Trade(Command, frozen=True, tag="trade/1"):
    player: str
    other: str
    gives: tuple[Asset, ...]
    gets: tuple[Asset, ...] = ()


class Seat(Stored, frozen=True):
    player: str
    car: str


class OpenRace(Command, frozen=True, tag="race/1"):
    seats: tuple[Seat, ...]
    place: str = ""


class Leg(Stored, frozen=True):
    """A card, or only its checks. A card is `dealt` if the program drew it."""

    card: str | None = None
    checks: tuple[Stat, ...] = ()
    dealt: bool = False


class SetCourse(Command, frozen=True, tag="course/1"):
    legs: tuple[Leg, ...]


class Draw(Command, frozen=True, tag="draw/1"):
    player: str
    cards: tuple[str, ...]


class Discard(Command, frozen=True, tag="discard/1"):
    player: str
    card: str


class PlayScene(Command, frozen=True, tag="scene/1"):
    id: str
    players: tuple[str, ...]
    place: str = ""
    text: str = ""


class Wager(Command, frozen=True, tag="wager/1"):
    """With no player, every driver in the race stakes the same."""

    player: str | None
    stakes: tuple[Asset, ...]


class CarRoll(Stored, frozen=True):
    player: str
    dice: tuple[Die, ...] = ()
    total: Total | None = None


class Roll(Command, frozen=True, tag="roll/1"):
    kind: RoundKind
    rolls: tuple[CarRoll, ...]


class LateReroll(Command, frozen=True):
    """Never stored: it becomes a correction of the latest roll. `then` fills unrolled dice."""

    player: str
    old: int
    new: Face
    then: tuple[Die, ...] = ()
    which: int | None = None


class Forfeit(Command, frozen=True, tag="forfeit/1"):
    player: str


class Cancel(Command, frozen=True, tag="cancel/1"):
    pass


class ClaimPrize(Command, frozen=True, tag="prize/1"):
    mod: str
    player: str | None = None


class Take(Command, frozen=True, tag="take/1"):
    mod: str
    loser: str


class Learn(Command, frozen=True, tag="learn/1"):
    player: str
    face: Face
