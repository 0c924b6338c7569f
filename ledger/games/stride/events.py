"""What can happen in Stride by Stride. Numbers are changes, not new values."""

from typing import Literal

from ledger.games.stride.content import Content, Stat
from ledger.language.dice import Face
from ledger.model import events as shared
from ledger.model.kinds import Event, Stored


class Move(Stored, frozen=True):
    """Where a racer goes for the turn, with the dice or their total."""

    action: Literal["rest", "race", "train", "attend"]
    stat: Stat | None = None
    dice: tuple[Face, ...] = ()
    total: int | None = None


class Defined(Event, frozen=True, tag="defined/1"):
    item: Content


class RacerJoined(Event, frozen=True, tag="racer-joined/1"):
    player: str
    name: str
    pronouns: str
    stats: tuple[int, ...]
    look: str = ""
    house: str = ""
    titles: tuple[str, ...] = ()

    def gravity(self, playing: bool) -> str:
        return "adds a player" if playing else ""


class CatchUpChanged(Event, frozen=True, tag="catch-up-changed/1"):
    """The pre-season trainings that a late joiner may still roll."""

    player: str
    change: int


class CardDrawn(Event, frozen=True, tag="card-drawn/1"):
    code: str


class Declared(Event, frozen=True, tag="declared/1"):
    player: str
    plan: Move


class TokenPlaced(Event, frozen=True, tag="token-placed/1"):
    player: str
    place: str


class TokenTurnedAway(Event, frozen=True, tag="token-turned-away/1"):
    """The card has closed the place where it stood."""

    player: str


class SnackTried(Event, frozen=True, tag="snack-tried/1"):
    """Beside the racer's line. It takes effect when the turn resolves."""

    player: str
    face: Face


class Withdrawn(Event, frozen=True, tag="withdrawn/1"):
    """The racer's line for this turn no longer holds."""

    player: str
    why: Literal["replaced", "card", "left"]


class BondProposed(Event, frozen=True, tag="bond-proposed/1"):
    """It takes effect if the two are together when this turn resolves."""

    players: tuple[str, str]


class Bonded(Event, frozen=True, tag="bonded/1"):
    """It counts from `from_turn` on. One that `rests_on_turn` is undone if the turn reopens."""

    players: tuple[str, str]
    from_turn: int
    rests_on_turn: bool = False


class Regarded(Event, frozen=True, tag="regarded/1"):
    player: str
    other: str
    text: str


class TurnResolving(Event, frozen=True, tag="turn-resolving/1"):
    """All from here to `TurnResolved` is the turn's outcome, for these racers."""

    players: tuple[str, ...]


class TurnResolved(Event, frozen=True, tag="turn-resolved/1"):
    pass


class TurnReopened(Event, frozen=True, tag="turn-reopened/1"):
    """A late line takes the turn's outcome back, to be worked out again."""


class Trained(Event, frozen=True, tag="trained/1"):
    player: str
    stat: Stat
    roll: int
    bond: int
    gain: int


class Rested(Event, frozen=True, tag="rested/1"):
    player: str


class Attended(Event, frozen=True, tag="attended/1"):
    player: str


class SatOut(Event, frozen=True, tag="sat-out/1"):
    player: str


class Met(Event, frozen=True, tag="met/1"):
    players: tuple[str, ...]


class StatChanged(Event, frozen=True, tag="stat-changed/1"):
    player: str
    stat: Stat
    change: int
    why: Literal["training", "event", "adjust"]


class ExhaustionChanged(Event, frozen=True, tag="exhaustion-changed/1"):
    player: str
    change: int


class InjuryChanged(Event, frozen=True, tag="injury-changed/1"):
    player: str
    injured: bool


class VpChanged(Event, frozen=True, tag="vp-changed/1"):
    player: str
    change: int
    why: Literal["race", "holiday", "series", "contest", "adjust"]
    series: str = ""


class Run(Stored, frozen=True):
    """One racer's score, with the four stats and, if the dice were kept, the four results."""

    player: str
    score: int
    stats: tuple[int, ...]
    results: tuple[int, ...] = ()


class RaceRun(Event, frozen=True, tag="race-run/1"):
    """`needed` is the lowest score that could win; `weights` multiply the four results."""

    date: int
    runs: tuple[Run, ...]
    weights: tuple[int, ...]
    needed: int
    winners: tuple[str, ...]


class ContestHeld(Event, frozen=True, tag="contest-held/1"):
    """With no winner among the players, `rival` won."""

    runs: tuple[Run, ...]
    winners: tuple[str, ...]
    rival: str


STORED = (
    *shared.STORED,
    *(Defined, RacerJoined, CatchUpChanged, CardDrawn, Declared),
    *(Withdrawn, BondProposed, Bonded, Regarded, TurnResolving),
    *(TurnResolved, TurnReopened, Trained, Rested, Attended),
    *(SatOut, Met, StatChanged, ExhaustionChanged, InjuryChanged),
    *(VpChanged, RaceRun, ContestHeld, SnackTried),
    *(TokenPlaced, TokenTurnedAway),
)
