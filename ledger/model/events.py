"""Events that both games have."""

from typing import Literal

from ledger.model.careers import PastBond, PastMeetings, PastRun
from ledger.model.kinds import Event, Stored


class Figure(Stored, frozen=True):
    """A number on a sheet; `item` is the id of the possession that it belongs to, if any."""

    name: str
    value: int
    item: str | None = None


class GameStarted(Event, frozen=True, tag="game-started/1"):
    game: str
    title: str


class PackLoaded(Event, frozen=True, tag="pack-loaded/1"):
    label: str


class RuleSet(Event, frozen=True, tag="rule-set/1"):
    name: str
    value: str

    def gravity(self, playing: bool) -> str:
        return "changes a rule"


class SessionStarted(Event, frozen=True, tag="session-started/1"):
    number: int
    date: str = ""
    title: str = ""


class TurnStarted(Event, frozen=True, tag="turn-started/1"):
    number: int


class Noted(Event, frozen=True, tag="noted/1"):
    text: str
    speaker: str | None = None
    aside: bool = False


class Adjusted(Event, frozen=True, tag="adjusted/1"):
    """The reason for the changes that follow it."""

    player: str
    why: str


class Checked(Event, frozen=True, tag="checked/1"):
    player: str
    figures: tuple[Figure, ...]


class AwayChanged(Event, frozen=True, tag="away-changed/1"):
    player: str
    away: bool

    def gravity(self, playing: bool) -> str:
        return "takes a player out of the game" if self.away and playing else ""


class PassChanged(Event, frozen=True, tag="pass-changed/1"):
    """The player passes this turn, or takes that back."""

    player: str
    passed: bool


class Renamed(Event, frozen=True, tag="renamed/1"):
    player: str
    name: str


class Nicknamed(Event, frozen=True, tag="nicknamed/1"):
    player: str
    nickname: str


class PlayerNamed(Event, frozen=True, tag="player-named/1"):
    """`person` plays this character."""

    player: str
    person: str


class Recalled(Event, frozen=True, tag="recalled/1"):
    """Something from earlier runs. It replaces what was said of the same run, pair or bond."""

    player: str
    run: PastRun | None = None
    meetings: PastMeetings | None = None
    bond: PastBond | None = None


class DieRolled(Event, frozen=True, tag="die-rolled/1"):
    """One face of one die. A check has the stat's name, its value and the result."""

    player: str
    purpose: str
    sides: int
    face: int
    stat: str = ""
    against: int | None = None
    result: int | None = None
    by_program: bool = False
    fate: Literal["stood", "rerolled", "unused"] = "stood"


class TotalClaimed(Event, frozen=True, tag="total-claimed/1"):
    """A result given without its dice, which nobody can verify."""

    player: str
    purpose: str
    total: int
    damage: int = 0


class TitleAwarded(Event, frozen=True, tag="title-awarded/1"):
    player: str
    title: str


class GameEnded(Event, frozen=True, tag="game-ended/1"):
    def gravity(self, playing: bool) -> str:
        return "ends the game"


STORED = (
    *(GameStarted, PackLoaded, RuleSet, SessionStarted, TurnStarted),
    *(Noted, Adjusted, Checked, AwayChanged, PassChanged, Renamed),
    *(DieRolled, TotalClaimed, TitleAwarded, GameEnded, PlayerNamed, Recalled),
    Nicknamed,
)
