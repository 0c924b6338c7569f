"""What each game gives the planner: its races as tales, and what happened between them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from ledger.core.kinds import Event
from ledger.core.view import View
from ledger.games.table.races import Race
from ledger.games.table.state import TableState
from narrator.story import sessions
from narrator.story.beats import Beat, Plan
from narrator.story.facts import ALWAYS, Fact
from narrator.story.sessions import Session
from narrator.story.table_facts import Record

S = TypeVar("S", bound=TableState, covariant=True)


class Doing(NamedTuple):
    """Something between races, told at this entry if its `weight` earns it a place."""

    entry: int
    beats: Sequence[Beat]
    weight: int = ALWAYS
    # The voice's aside that could follow it.
    aside: str = ""


class Tale(ABC):
    """One race, ready to tell at any length. `when` opens a sentence, and may be empty."""

    race: Race
    # As in "race four" or "the Davies Derby".
    name: str
    # Where it stands among the session's entries, and where its setting up began.
    entry: int
    first_entry: int
    # How much its own drama deserves telling, before what it did to the standings.
    drama: int
    headline: Beat
    # Anything in it that is a whole session's news, as an opening and as a headline.
    news: tuple[Beat, Beat] | None = None
    # The voice's aside that could follow it. There is none for a loss that hurts.
    aside: str = ""
    records: list[Record]
    points_before: Mapping[str, int]
    # For a routine race: `who` won `race` by `gap` from `rival`, who may be nobody.
    routine: Mapping[str, object] | None = None

    @abstractmethod
    def setup(self, when: str) -> list[Beat]: ...

    @abstractmethod
    def scenes(self, when: str) -> list[Beat]: ...

    @abstractmethod
    def running(self) -> list[Beat]:
        """Two or three moments in their order, and then the result."""

    @abstractmethod
    def gist(self, when: str) -> list[Beat]:
        """A sentence or two, of which the first has the result."""

    @abstractmethod
    def aftermath(self, alone: bool) -> list[Beat]:
        """What it paid and cost. A race told `alone` has room for the small things too."""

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
    def routine(self, session: Session[S], unmentioned: Collection[str]) -> list[Beat]:
        """Work or training: of those who have had no mention, and any that stands out."""

    @abstractmethod
    def when(self, session: Session[S], turn: int, since: int | None) -> str:
        """As in "in week six" or, given the turn last told of, "a week later"."""

    @abstractmethod
    def time_left(self, session: Session[S]) -> str:
        """As in "five weeks", or empty if there is none."""

    @abstractmethod
    def at_stake(self, session: Session[S]) -> list[Beat]:
        """What the next session starts with, beyond the standings."""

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


Chronicle = BaseChronicle[TableState]
