"""Stride by Stride as it stands: racers, the calendar and the turn at hand."""

from collections.abc import Mapping
from typing import ClassVar

from ledger.games.stride import cards
from ledger.games.stride.content import (
    DATES,
    DOUBLED,
    GRADES,
    PRESEASON_TURNS,
    STATS,
    Fixture,
    Series,
    Setting,
    Stat,
)
from ledger.games.stride.events import Move
from ledger.language.dice import Face
from ledger.model.kinds import Event
from ledger.model.state import ADVICE, GameState, Player, Switch

Pair = tuple[str, str]

SWITCHES = {
    "race-dice": Switch(("all", "pair"), "Whether the two stats that are not doubled count at all"),
    "threshold": Switch(("beat", "meet"), "Whether a score equal to the threshold can win"),
    "bond-bonus": Switch(("flat", "each"), "Whether each bonded partner adds 1 to training"),
    "series-bonus": Switch(("tiers", "add"), "Whether a series' higher bonus includes the lower"),
    "snacks": Switch(("free", "turn"), "Whether trying the snacks of ♥3 takes the turn"),
    "advice": ADVICE,
}


class Racer(Player, kw_only=True):
    stats: dict[Stat, int]
    spread: tuple[int, ...]
    house: str = ""
    exhaustion: int = 0
    injured: bool = False
    vp: int = 0
    won: list[int] = []
    regards: dict[str, str] = {}
    catch_up: int = 0


class StrideState(GameState, kw_only=True):
    player_noun: ClassVar[str] = "racer"
    run_noun: ClassVar[str] = "season"
    switches: ClassVar[Mapping[str, Switch]] = SWITCHES

    players: dict[str, Racer] = {}
    setting: Setting | None = None
    calendar: tuple[Fixture, ...] = ()
    series: tuple[Series, ...] = ()
    drawn: set[str] = set()
    # For each pair, the turn in which they first met, and the first in which their bond counts.
    met: dict[Pair, int] = {}
    bonds: dict[Pair, int] = {}
    # The turn at hand. `outcome` is kept so that a late line can take it back.
    card: str = ""
    tokens: dict[str, str] = {}
    turned_away: dict[str, str] = {}
    plans: dict[str, Move] = {}
    snacks: dict[str, Face] = {}
    proposals: list[Pair] = []
    settled: tuple[str, ...] = ()
    resolving: bool = False
    resolved: bool = False
    outcome: list[Event] = []
    # Adjustments made since it resolved, which come after the outcome however often it is redone.
    afterwards: list[Event] = []

    @property
    def preseason(self) -> bool:
        return self.turn <= PRESEASON_TURNS

    @property
    def planned_turns(self) -> int:
        return PRESEASON_TURNS + len(self.calendar)

    @property
    def fixture(self) -> Fixture | None:
        return None if self.preseason else self.calendar[self.turn - PRESEASON_TURNS - 1]

    @property
    def date(self) -> str:
        return DATES[self.fixture.date] if self.fixture else f"Pre-season {self.turn}"

    @property
    def event(self) -> cards.Card:
        return cards.effect(self.card)

    @property
    def free_snacks(self) -> bool:
        return self.event.offer == "snack" and self.rule("snacks") == "free"

    def has_line(self, player: str) -> bool:
        return player in self.plans or self.has_passed(player)

    def partners(self, player: str) -> list[str]:
        return [other for other in self.players if pair(player, other) in self.bonds]

    def series_wins(self, player: str, series: Series) -> int:
        return sum(date in series.dates for date in self.players[player].won)

    def weights(self, fixture: Fixture) -> tuple[int, ...]:
        """What each of the four results counts for."""
        others = 1 if self.rule("race-dice") == "all" else 0
        return tuple(2 if stat in DOUBLED[fixture.distance] else others for stat in STATS)

    def needed(self, fixture: Fixture) -> int:
        """The lowest score that can win."""
        threshold = GRADES[fixture.grade].threshold
        return threshold + 1 if self.rule("threshold") == "beat" else threshold

    def may_enter(self, player: str, fixture: Fixture) -> bool:
        won = self.players[player].won
        return not fixture.qualifiers or any(date in won for date in fixture.qualifiers)


def pair(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)
