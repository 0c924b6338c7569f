"""Mods, cards, vehicles and jobs: what a table defines or a pack brings."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.errors import Refusal
from ledger.model.kinds import Stored

Stat = Literal["speed", "power", "handling"]
STATS: tuple[Stat, ...] = ("speed", "power", "handling")
MOD_EFFECTS = (*STATS, "durability")
MOST_CHECKS = 4
_PRICES = ("value", "slots", "price", "repair")


class Mod(Stored, frozen=True, tag="mod/1"):
    id: str
    name: str
    speed: int = 0
    power: int = 0
    handling: int = 0
    durability: int = 0
    value: int | None = None


class Card(Stored, frozen=True, tag="card/1"):
    """`mods` are those printed on its copies. Only a card with `copies` can be dealt."""

    id: str
    name: str
    checks: tuple[Stat, ...]
    mods: tuple[str, ...] = ()
    copies: int = 0


class Model(Stored, frozen=True, tag="vehicle/1"):
    """A vehicle as the shop sells it. Its stats are those before any mods."""

    id: str
    name: str
    speed: int
    power: int
    handling: int
    durability: int
    slots: int | None = None
    price: int | None = None
    repair: int | None = None
    mods: tuple[str, ...] = ()


class Job(Stored, frozen=True, tag="job/1"):
    """Pays `base`, plus `per_pip` for each pip on its dice. A `base` of None is not known yet."""

    id: str
    name: str
    base: int | None = None
    dice: int = 0
    sides: int = 0
    per_pip: int = 0

    @property
    def totals(self) -> range:
        """What its dice can add up to."""
        return range(self.dice, self.dice * self.sides + 1)

    def wage(self, total: int) -> int:
        return (self.base or 0) + total * self.per_pip

    def can_pay(self, amount: int) -> bool:
        return any(self.wage(total) == amount for total in self.totals)


Content = Mod | Card | Model | Job
KIND_NAMES: dict[type, str] = {Mod: "mod", Card: "card", Model: "vehicle", Job: "job"}

# The only cards that the rulebook itself prints: those of its worked example.
RULEBOOK_CARDS = (
    Card("straightaway", "Straightaway", ("speed", "speed")),
    Card("chicane", "Chicane", ("power", "handling")),
    Card("hairpin", "Hairpin", ("handling", "handling")),
    Card("uphill", "Uphill", ("power", "power")),
)


class Catalog(Struct, frozen=True):
    """Never changed in place, so that every copy of the state can share it."""

    mods: dict[str, Mod] = {}
    cards: dict[str, Card] = {}
    models: dict[str, Model] = {}
    jobs: dict[str, Job] = {}

    def shelf(self, kind: type) -> Mapping[str, Content]:
        shelves: dict[type, Mapping[str, Content]] = {
            Mod: self.mods,
            Card: self.cards,
            Model: self.models,
            Job: self.jobs,
        }
        return shelves[kind]

    def everything(self) -> list[Content]:
        """Mods first, as the others refer to them."""
        return [
            *self.mods.values(),
            *self.cards.values(),
            *self.models.values(),
            *self.jobs.values(),
        ]

    def completed(self, item: Content, omits: tuple[str, ...] = ()) -> Content:
        """A definition with its first name, and the earlier value of all that it leaves out."""
        if not (old := self.shelf(type(item)).get(item.id)):
            return item
        if isinstance(item, Model) and isinstance(old, Model) and omits == MOD_EFFECTS:
            # A line with no stats adds its mods to those that the car is known to come with.
            item = replace(item, mods=(*old.mods, *(it for it in item.mods if it not in old.mods)))
        unpriced = [it for it in _PRICES if getattr(item, it, 0) is None]
        return replace(item, **{it: getattr(old, it) for it in ("name", *omits, *unpriced)})

    def including(self, item: Content) -> "Catalog":
        return Catalog(
            self.mods | {item.id: item} if isinstance(item, Mod) else self.mods,
            self.cards | {item.id: item} if isinstance(item, Card) else self.cards,
            self.models | {item.id: item} if isinstance(item, Model) else self.models,
            self.jobs | {item.id: item} if isinstance(item, Job) else self.jobs,
        )


def require_room(model: Model) -> None:
    if model.slots is not None and len(model.mods) > model.slots:
        message = f"The {model.name} comes with more mods than it has slots."
        raise Refusal("no-slot", message, f"Give it at least {len(model.mods)} slots.")
