"""What each game gives the planner: its races as tales, and what happened between them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from ledger.history.view import View
from ledger.model.kinds import Event
from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.story import sessions
from narrator.story.beats import Beat, Plan, beat
from narrator.story.facts import Fact
from narrator.story.grammar import Person
from narrator.story.sessions import Session
from narrator.story.table_facts import Record

S = TypeVar("S", bound=GameState, covariant=True)


class Doing(NamedTuple):
    """Something between races. Unless it is `needed`, or the table speaks of it next, it is left
    for the sum of someone's night."""

    entry: int
    beats: Sequence[Beat]
    needed: bool = True
    # Whether anything that the table says later in the turn is likely to be about it.
    striking: bool = False


class Act(NamedTuple):
    """A `clause` that could sum up a player's night. `luck` is 1 if good, and -1 if bad. Players
    whose nights come to the same `common` thing share a sentence."""

    player: str
    clause: Beat
    weight: int
    luck: int = 0
    common: str = ""


class Angle(NamedTuple):
    """One way to headline a session. `hook` is a clause that opens it, ahead of the standings."""

    weight: int
    headline: Beat
    hook: Beat | None = None
    # Whose story it is, and the race that tells it.
    hero: str = ""
    tale: "Tale | None" = None
    aside: str = ""
    hurts: bool = False
    # It is about everyone's night, and no race bears it out.
    general: bool = False
    # However odd the night, a new leader is bigger news.
    oddity: bool = True

    @classmethod
    def named(cls, name: str, weight: int, cites: Iterable[int], **values: object) -> "Angle":
        """With the headline and the hook of that name."""
        headline = beat(f"headline/{name}", cites=cites).only(**values)
        return cls(weight, headline, headline._replace(key=f"beat/hook/{name}"))


class Tale(ABC):
    """One race, ready to tell at any length. `when` opens a sentence, and may be empty."""

    race: Race
    # As in "race four" or "the Davies Derby".
    name: str
    # As in "in race 4", if its gist does not name it.
    numbered: str = ""
    # Where it stands among the session's entries, and where its setting up began.
    entry: int
    first_entry: int
    # That of its first dice, if there is a setting up before them.
    started: int | None = None
    # How much its own drama deserves telling, before what it did to the standings.
    drama: int
    headline: Beat
    # Anything in it that is always a session's news: a car or a job lost, or a series won.
    news: Angle | None = None
    # The voice's aside that could follow it. There is none for a loss that hurts.
    aside: str = ""
    records: list[Record]
    points_before: Mapping[str, int]
    points_after: Mapping[str, int]
    # The player who won it alone, if one did; who came next; and by how much, if that decided it.
    who: Person | None = None
    rival: Person | None = None
    gap: int = 0

    @abstractmethod
    def setup(self, when: str, alone: bool) -> list[Beat]:
        """A race told `alone` has room for the small things too."""

    @abstractmethod
    def scenes(self, when: str) -> list[Beat]: ...

    @abstractmethod
    def running(self, alone: bool) -> list[Beat]:
        """Two or three moments in their order, and then the result."""

    @abstractmethod
    def aftermath(self, effect: Beat | None, alone: bool) -> list[Beat]:
        """What it paid and cost. `effect` is a clause: what it did for the winner's standing."""

    @abstractmethod
    def gist(self) -> Beat:
        """A clause: how `who` won or, with no `who`, what happened."""

    @abstractmethod
    def sequel(self, discussed: bool) -> list[Beat]:
        """What must follow the gist. There is more to say if the table `discussed` it."""

    @abstractmethod
    def twist(self) -> Beat | None:
        """A phrase for the end of a headline, such as "on the last leg"."""

    @abstractmethod
    def spare_facts(self) -> Iterable[Fact]:
        """All that a table's own lines may want to tell, in order."""


class BaseChronicle(ABC, Generic[S]):
    unit: str
    default_voice: str

    def __init__(self, view: View[S]) -> None:
        self.view = view
        # The sections that the table has written lines for. Costly facts wait to be wanted.
        self.wanted: Collection[str] = ()

    @cached_property
    def sessions(self) -> list[Session[S]]:
        return sessions.split(self.view)

    @abstractmethod
    def tale(self, race: Race, known: Collection[int] | None = None) -> Tale:
        """Of what followed the finish, only the entries `known` are told."""

    @abstractmethod
    def doings(self, session: Session[S]) -> Iterable[Doing]: ...

    @abstractmethod
    def routine(self, session: Session[S]) -> Iterable[Fact]:
        """Each player's work or training."""

    @abstractmethod
    def acts(
        self, session: Session[S], tales: Sequence[Tale], facts: Sequence[Fact]
    ) -> Iterable[Act]:
        """What the races, and the `facts` of the doings and the routine, say of each player."""

    @abstractmethod
    def angles(
        self, session: Session[S], tales: Sequence[Tale], facts: Sequence[Fact]
    ) -> Iterable[Angle]:
        """What they say of the whole night, such as that it was full of wrecks."""

    @abstractmethod
    def when(self, session: Session[S], turn: int, since: int | None) -> str:
        """As in "in week six" or, given the turn last told of, "a week later"."""

    @abstractmethod
    def time_left(self, session: Session[S]) -> str:
        """As in "five weeks", or empty if there is none."""

    @abstractmethod
    def at_stake(self, session: Session[S]) -> list[Beat]:
        """What the next session starts with beyond the standings or, in the last, what settled
        them beyond the races."""

    @abstractmethod
    def crown(self) -> str:
        """The title for the most points."""

    @abstractmethod
    def scores(self, event: Event) -> bool:
        """Whether the event moves the standings."""

    @abstractmethod
    def winners_in(self, event: Event) -> Sequence[str] | None:
        """If the event ends a race, who won it."""

    @abstractmethod
    def ceremony(self) -> list[Plan]: ...

    def scoring_entries(self, *sessions: Session[S]) -> tuple[int, ...]:
        steps = (step for session in sessions for step in session.steps)
        return tuple(step.number for step in steps if any(map(self.scores, step.events)))


Chronicle = BaseChronicle[GameState]
