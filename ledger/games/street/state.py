"""Street by Street as it stands: drivers, garages and the race at hand."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from ledger.games.common.rules import best
from ledger.games.street.content import Catalog, Model, Stat
from ledger.games.street.events import Asset, CarRoll, Debt, Leg, RoundKind
from ledger.language.text import fold
from ledger.model.kinds import Mutable
from ledger.model.state import ADVICE, GameState, Player, Switch
from ledger.model.words import dollars

STRANGER = "stranger"
STRANGER_STAT = 3

SWITCHES = {
    "turns": Switch(("20",), "How many turns the game lasts", counts=True),
    "turn-is": Switch(("week", "night"), "How long a turn is, in the story"),
    "skill-damage": Switch(("on", "off"), "Whether an 8 on a Skill roll costs Durability"),
    "skill-refresh": Switch(("never", "race"), "When Skill spent on rerolls comes back"),
    "dead-heat": Switch(("once", "each"), "Whether every dead heat in a race adds 1 [R]"),
    "race-reward": Switch(("opponents", "participants"), "Who counts for the winner's [R]"),
    "repair": Switch(("flat", "per-point"), "What the listed repair cost buys"),
    "sell-installed": Switch(("no", "yes"), "Whether an installed mod can be sold or traded"),
    "hands": Switch(("off", "on"), "Whether hands of cards are recorded and checked"),
    "advice": ADVICE,
}


class Car(Mutable, kw_only=True):
    id: str
    model: str
    copy: int
    durability: int
    mods: list[str]
    wrecked: bool = False
    wrecked_by: set[str] = set()
    adjustments: dict[str, int] = {}


class Driver(Player, kw_only=True):
    skill: int
    cash: int
    respect: int = 0
    wins: int = 0
    wrecks: int = 0
    jobs: list[str] = []
    spares: list[str] = []
    cars: dict[str, Car] = {}
    last_car: str | None = None
    feats: list[str] = []
    hand: list[str] = []
    # This turn so far: actions taken, and what was done with cards.
    actions: list[str] = []
    card_moves: set[str] = set()

    @property
    def current_car(self) -> Car | None:
        if self.last_car:
            return self.cars[self.last_car]
        return next(iter(self.cars.values())) if len(self.cars) == 1 else None

    def all_mods(self) -> list[str]:
        return self.spares + [mod for car in self.cars.values() for mod in car.mods]


class Entrant(Mutable, kw_only=True):
    player: str
    car: str
    total: int = 0
    out: Literal["wrecked", "forfeit"] | None = None
    skill_spent: int = 0
    stakes: list[Asset] = []
    # Their car, if it has gone to the shop since the race.
    sold: Car | None = None


class Scene(Mutable, kw_only=True):
    players: tuple[str, ...]
    in_setup: bool


class LiveRace(Mutable, kw_only=True):
    turn: int
    place: str
    entrants: dict[str, Entrant]
    phase: Literal["setup", "start", "legs", "tiebreak", "over"] = "setup"
    course: tuple[Leg, ...] = ()
    # The agreed number of legs, the cards that are down, and who played the last of them.
    length: int = 0
    drafted: tuple[Leg, ...] = ()
    drafter: str = ""
    # By the leg's place in the course.
    dealt_mods: dict[int, str] = {}
    legs_run: int = 0
    rounds_run: int = 0
    # The rolls that are in, of a round that is typed car by car.
    held: dict[str, CarRoll] = {}
    any_damage: bool = False
    dead_heats: int = 0
    level: tuple[str, ...] = ()
    in_scenes: set[str] = set()
    stranger_durability: int = STRANGER_STAT
    winner: str | None = None

    @property
    def drivers(self) -> list[str]:
        return [player for player in self.entrants if player != STRANGER]

    @property
    def running(self) -> list[str]:
        return [entrant.player for entrant in self.entrants.values() if not entrant.out]

    @property
    def totals(self) -> dict[str, int]:
        return {player: entrant.total for player, entrant in self.entrants.items()}

    @property
    def order(self) -> list[str]:
        """The cars still running, best first."""
        return sorted(self.running, key=lambda player: -self.entrants[player].total)

    @property
    def leaders(self) -> list[str]:
        return best({player: self.entrants[player].total for player in self.running})

    @property
    def is_fixed(self) -> bool:
        """Whether what comes next follows from the course alone, whatever the cars are like."""
        return not self.any_damage and self.phase != "tiebreak"

    @property
    def next_round(self) -> RoundKind:
        if self.phase in ("setup", "start"):
            return "start"
        return "leg" if self.phase == "legs" else "tiebreak"

    @property
    def rolling(self) -> list[str]:
        """Those who roll in the next round, in race order."""
        return list(self.level) if self.phase == "tiebreak" else self.running

    @property
    def to_roll(self) -> list[str]:
        return [player for player in self.rolling if player not in self.held]

    @property
    def round_name(self) -> str:
        return f"leg {self.legs_run + 1}" if self.phase == "legs" else f"the {self.next_round}"


class StreetState(GameState, kw_only=True):
    player_noun: ClassVar[str] = "driver"
    switches: ClassVar[Mapping[str, Switch]] = SWITCHES

    players: dict[str, Driver] = {}
    catalog: Catalog = Catalog()
    # The latest race: it stays here, over, until the next one opens.
    race: LiveRace | None = None
    last_raced_turn: int = 0
    scenes: dict[str, Scene] = {}
    debts: list[Debt] = []

    @property
    def open_race(self) -> LiveRace | None:
        return self.race if self.race and self.race.phase != "over" else None

    @property
    def planned_turns(self) -> int:
        return int(self.rule("turns"))

    def name(self, player: str) -> str:
        return "Stranger" if player == STRANGER else self.players[player].name

    def names(self) -> list[str]:
        return super().names() + [item.name for item in self.catalog.everything()]

    def car(self, car_id: str) -> Car:
        return next(it.cars[car_id] for it in self.players.values() if car_id in it.cars)

    def car_name(self, car: Car) -> str:
        return numbered(self.catalog.models[car.model].name, car.copy)

    def item_name(self, item: str) -> str:
        return self.car_name(self.car(item))

    def stat(self, car: Car, figure: str) -> int:
        """Speed, Power, Handling or maximum Durability, with the car's mods."""
        value: int = getattr(self.catalog.models[car.model], figure)
        value += sum(getattr(self.catalog.mods[mod], figure) for mod in car.mods)
        return max(value + car.adjustments.get(figure, 0), 1 if figure == "durability" else 0)

    def slots(self, car: Car) -> int | None:
        slots = self.catalog.models[car.model].slots
        return None if slots is None else slots + car.adjustments.get("slots", 0)

    def repair_cost(self, car: Car, points: int | None = None) -> int | None:
        """For so many points of damage, or all of it. None if the table has yet to say."""
        listed = self.catalog.models[car.model].repair
        points = self.stat(car, "durability") - car.durability if points is None else points
        return listed and listed * (points if self.rule("repair") == "per-point" else 1)

    def raced_car(self, player: str) -> Car:
        assert self.race
        entrant = self.race.entrants[player]
        # A staked car is the winner's once the race is over.
        return entrant.sold or self.players[player].cars.get(entrant.car) or self.car(entrant.car)

    def race_stat(self, player: str, figure: str) -> int:
        if player == STRANGER:
            return STRANGER_STAT
        if figure == "skill":
            return self.players[player].skill
        return self.stat(self.raced_car(player), figure)

    def race_durability(self, player: str) -> int:
        assert self.race
        if player == STRANGER:
            return self.race.stranger_durability
        return self.raced_car(player).durability

    def eight_hurts(self, kind: str) -> bool:
        """Whether an 8 does damage in the start, a leg or a tiebreak."""
        return kind == "leg" or self.rule("skill-damage") == "on"

    def checks(self, leg: Leg) -> tuple[Stat, ...]:
        return self.catalog.cards[leg.card].checks if leg.card else leg.checks

    def next_checks(self) -> tuple[str, ...]:
        assert self.race
        on_course = self.race.phase == "legs"
        return self.checks(self.race.course[self.race.legs_run]) if on_course else ("skill",)

    def leg_name(self, leg: Leg) -> str:
        return self.catalog.cards[leg.card].name if leg.card else "/".join(leg.checks)

    def mod_names(self, mods: Iterable[str]) -> list[str]:
        return [self.catalog.mods[mod].name for mod in mods]

    def asset_name(self, asset: Asset) -> str:
        if asset.kind == "cash":
            return dollars(asset.amount)
        if asset.kind == "car":
            return self.car_name(self.car(asset.id))
        if asset.kind == "any mod":
            return "any mod"
        return (self.catalog.mods if asset.kind == "mod" else self.catalog.jobs)[asset.id].name


def stock(model: Model) -> Car:
    """A car as the shop sells it, which nobody owns."""
    return Car(id="", model=model.id, copy=1, durability=0, mods=list(model.mods))


def numbered(name: str, copy: int) -> str:
    return name if copy == 1 else f"{name} {copy}"


def free_copy(name: str, taken: Iterable[str]) -> int:
    """The lowest number that gives a car a name of its own in a garage."""
    names = {fold(other) for other in taken}
    return next(n for n in range(1, len(names) + 2) if fold(numbered(name, n)) not in names)
