"""A setting and its calendar, and the tables that every setting shares."""

from typing import Literal, NamedTuple

from ledger.model.kinds import Stored

Stat = Literal["speed", "stamina", "power", "tactics"]
Distance = Literal["sprint", "mile", "medium", "long"]
GradeName = Literal["G1", "G2", "G3"]

STATS: tuple[Stat, ...] = ("speed", "stamina", "power", "tactics")
SPREAD = (2, 3, 3, 4)
PRESEASON_TURNS = 5
DOUBLED: dict[Distance, tuple[Stat, Stat]] = {
    "sprint": ("speed", "power"),
    "mile": ("speed", "tactics"),
    "medium": ("stamina", "power"),
    "long": ("stamina", "tactics"),
}
_MONTHS = "January February March April May June July August September October November December"
DATES = tuple(f"{half} {month}" for month in _MONTHS.split() for half in ("Early", "Late"))


class Grade(NamedTuple):
    threshold: int
    vp: int


GRADES: dict[GradeName, Grade] = {"G1": Grade(10, 7), "G2": Grade(8, 3), "G3": Grade(6, 1)}


class Setting(Stored, frozen=True, tag="setting/1"):
    name: str
    voice: str = "plain"


class Fixture(Stored, frozen=True, tag="fixture/1"):
    """A race of the calendar. With `qualifiers` (dates), only a winner of one may enter."""

    date: int
    name: str
    distance: Distance
    grade: GradeName
    qualifiers: tuple[int, ...] = ()


class Tier(Stored, frozen=True):
    wins: int
    vp: int


class Series(Stored, frozen=True, tag="series/1"):
    name: str
    dates: tuple[int, ...]
    tiers: tuple[Tier, ...]


Content = Setting | Fixture | Series
