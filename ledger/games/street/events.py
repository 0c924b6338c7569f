"""What can happen in Street by Street. Numbers are changes, not new values."""

from typing import Literal

from ledger.games.street.content import Content, Stat
from ledger.language.dice import Die, Total, spell_die
from ledger.model import events as shared
from ledger.model.kinds import Event, Stored

RoundKind = Literal["start", "leg", "tiebreak"]


class Asset(Stored, frozen=True):
    """Something that can be traded or staked: an `amount` of cash, or the `id` of a thing."""

    kind: Literal["cash", "mod", "car", "job", "any mod"]
    id: str = ""
    amount: int = 0

    @property
    def is_vital(self) -> bool:
        return self.kind in ("car", "job")


class Seat(Stored, frozen=True):
    player: str
    car: str


class Leg(Stored, frozen=True):
    """A card, or only its checks. A card is `dealt` if the program drew it."""

    card: str | None = None
    checks: tuple[Stat, ...] = ()
    dealt: bool = False


class CarRoll(Stored, frozen=True):
    player: str
    dice: tuple[Die, ...] = ()
    total: Total | None = None

    def __str__(self) -> str:
        return str(self.total) if self.total else "".join(map(spell_die, self.dice))


class Defined(Event, frozen=True, tag="defined/1"):
    item: Content


class DriverJoined(Event, frozen=True, tag="driver-joined/1"):
    player: str
    name: str
    pronouns: str
    look: str
    skill: int
    cash: int
    jobs: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()

    def gravity(self, playing: bool) -> str:
        return "adds a player" if playing else ""


class CashChanged(Event, frozen=True, tag="cash-changed/1"):
    player: str
    change: int
    why: Literal["wages", "buy", "install", "remove", "repair", "sale", "adjust"]


class RespectChanged(Event, frozen=True, tag="respect-changed/1"):
    player: str
    change: int
    why: Literal["race", "moneybags", "adjust"]


class SkillChanged(Event, frozen=True, tag="skill-changed/1"):
    player: str
    change: int
    why: Literal["reroll", "refresh", "lesson", "adjust"]


class DurabilityChanged(Event, frozen=True, tag="durability-changed/1"):
    player: str
    car: str
    change: int
    why: Literal["mod", "repair", "redefined", "adjust"]


class CarAdjusted(Event, frozen=True, tag="car-adjusted/1"):
    player: str
    car: str
    figure: str
    change: int


class WreckedChanged(Event, frozen=True, tag="wrecked-changed/1"):
    """Outside a race: a repair to full, or an adjustment."""

    player: str
    car: str
    wrecked: bool


class Worked(Event, frozen=True, tag="worked/1"):
    player: str
    job: str


class Tuned(Event, frozen=True, tag="tuned/1"):
    player: str


class Repaired(Event, frozen=True, tag="repaired/1"):
    player: str
    car: str


class CarAcquired(Event, frozen=True, tag="car-acquired/1"):
    player: str
    car: str
    model: str
    copy: int
    durability: int
    mods: tuple[str, ...] = ()
    bought: bool = False


class ModInstalled(Event, frozen=True, tag="mod-installed/1"):
    player: str
    car: str
    mod: str


class CameWith(Event, frozen=True, tag="came-with/1"):
    """The game has learnt that this car's model comes with the mod."""

    player: str
    car: str
    mod: str


class ModRemoved(Event, frozen=True, tag="mod-removed/1"):
    """The mod becomes a spare. Unless it is `at_shop`, it is on its way to someone else."""

    player: str
    car: str
    mod: str
    at_shop: bool = False


class Sold(Event, frozen=True, tag="sold/1"):
    player: str
    asset: Asset

    def gravity(self, playing: bool) -> str:
        return f"sells a {self.asset.kind}" if self.asset.is_vital else ""


class Traded(Event, frozen=True, tag="traded/1"):
    """The deal; what changes hands follows it."""

    player: str
    other: str
    gives: tuple[Asset, ...]
    gets: tuple[Asset, ...] = ()


class HandedOver(Event, frozen=True, tag="handed-over/1"):
    """A car takes the number `copy` in its new garage."""

    giver: str
    taker: str
    asset: Asset
    why: Literal["trade", "stake", "take"]
    copy: int = 1

    def gravity(self, playing: bool) -> str:
        # A stake was asked about when it was placed.
        is_grave = self.why == "trade" and self.asset.is_vital
        return f"hands over a {self.asset.kind}" if is_grave else ""


class FeatAchieved(Event, frozen=True, tag="feat-achieved/1"):
    """The player has done what a title asks; it is awarded when the game ends."""

    player: str
    title: str


class CardsDrawn(Event, frozen=True, tag="cards-drawn/1"):
    player: str
    cards: tuple[str, ...]


class CardDiscarded(Event, frozen=True, tag="card-discarded/1"):
    player: str
    card: str


class CardsPlayed(Event, frozen=True, tag="cards-played/1"):
    player: str
    cards: tuple[str, ...]


class RaceOpened(Event, frozen=True, tag="race-opened/1"):
    """The Stranger, if there is one, has a seat with no car."""

    seats: tuple[Seat, ...]
    place: str = ""


class RaceJoined(Event, frozen=True, tag="race-joined/1"):
    """The Stranger, if there was one, gives way."""

    seats: tuple[Seat, ...]
    place: str = ""


class Withdrew(Event, frozen=True, tag="withdrew/1"):
    """A driver left alone by it races the Stranger, for no stakes."""

    player: str


class CourseDropped(Event, frozen=True, tag="course-dropped/1"):
    pass


class CourseSet(Event, frozen=True, tag="course-set/1"):
    legs: tuple[Leg, ...]


class LengthAgreed(Event, frozen=True, tag="length-agreed/1"):
    legs: int


class CardDrafted(Event, frozen=True, tag="card-drafted/1"):
    player: str
    leg: Leg


class CopiesDealt(Event, frozen=True, tag="copies-dealt/1"):
    """For each leg, the mod on the copy that was dealt; empty where the card says enough."""

    mods: tuple[str, ...]


class ScenePlayed(Event, frozen=True, tag="scene-played/1"):
    id: str
    players: tuple[str, ...]
    place: str = ""
    text: str = ""


class SceneCounted(Event, frozen=True, tag="scene-counted/1"):
    id: str


class WagerPlaced(Event, frozen=True, tag="wager-placed/1"):
    player: str
    stake: Asset

    def gravity(self, playing: bool) -> str:
        return f"stakes a {self.stake.kind}" if self.stake.is_vital else ""


class RaceCancelled(Event, frozen=True, tag="race-cancelled/1"):
    pass


class RaceStarted(Event, frozen=True, tag="race-started/1"):
    pass


class RollHeld(Event, frozen=True, tag="roll-held/1"):
    """Its dice are recorded, and count, when the round is run."""

    roll: CarRoll


class RoundBegun(Event, frozen=True, tag="round-begun/1"):
    kind: RoundKind


class Scored(Event, frozen=True, tag="scored/1"):
    player: str
    points: int


class Damaged(Event, frozen=True, tag="damaged/1"):
    player: str


class Wrecked(Event, frozen=True, tag="wrecked/1"):
    player: str


class RoundRun(Event, frozen=True, tag="round-run/1"):
    kind: RoundKind


class DeadHeat(Event, frozen=True, tag="dead-heat/1"):
    players: tuple[str, ...]


class TiebreakOwed(Event, frozen=True, tag="tiebreak-owed/1"):
    players: tuple[str, ...]


class Forfeited(Event, frozen=True, tag="forfeited/1"):
    player: str


class Reward(Stored, frozen=True):
    legs: int
    field: int
    dead_heat: int
    scene: int

    @property
    def total(self) -> int:
        return self.legs + self.field + self.dead_heat + self.scene

    @property
    def parts(self) -> list[tuple[str, int]]:
        names = ("the legs", "the field", "dead heat", "the scene")
        points = (self.legs, self.field, self.dead_heat, self.scene)
        return [it for it in zip(names, points, strict=True) if it[1]]


class RaceEnded(Event, frozen=True, tag="race-ended/1"):
    """There is a reward only if a player won."""

    winner: str | None
    reward: Reward | None = None


class Debt(Stored, frozen=True):
    """A line still to come after a race. `player` is the one who picks or rolls."""

    kind: Literal["prize", "take", "learn"]
    player: str
    loser: str | None = None
    optional: bool = False


class DebtIncurred(Event, frozen=True, tag="owed/1"):
    debt: Debt


class Settled(Event, frozen=True, tag="settled/1"):
    debt: Debt


class Lapsed(Event, frozen=True, tag="lapsed/1"):
    debt: Debt


class PrizeClaimed(Event, frozen=True, tag="prize-claimed/1"):
    player: str
    mod: str


STORED = (
    *shared.STORED,
    *(Defined, DriverJoined, CashChanged, RespectChanged, SkillChanged),
    *(DurabilityChanged, CarAdjusted, WreckedChanged, Worked, Tuned),
    *(Repaired, CarAcquired, ModInstalled, ModRemoved, Sold),
    *(Traded, HandedOver, FeatAchieved, CardsDrawn, CardDiscarded),
    *(CardsPlayed, RaceOpened, CourseSet, ScenePlayed, SceneCounted),
    *(WagerPlaced, RaceCancelled, RaceStarted, RoundBegun, Scored),
    *(Damaged, Wrecked, RoundRun, DeadHeat, TiebreakOwed),
    *(RaceJoined, Withdrew, CourseDropped, RollHeld),
    *(Forfeited, RaceEnded, DebtIncurred, Settled, Lapsed),
    *(PrizeClaimed, CopiesDealt, LengthAgreed, CardDrafted, CameWith),
)
