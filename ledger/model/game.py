"""All that the rest of the ledger may know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from ledger.model.draft import Draft
from ledger.model.entries import Step
from ledger.model.kinds import Command, Dispatch, Event
from ledger.model.owed import Owed
from ledger.model.projections import Projection, Put, RowChange
from ledger.model.standings import Sheet, Standing
from ledger.model.state import GameState

if TYPE_CHECKING:
    from ledger.model.chances import Chances
    from ledger.model.inquiries import Inquiries
    from ledger.model.races import Race

S = TypeVar("S", bound=GameState)


class Afterthought(NamedTuple):
    """`command` replaces `entry`, or goes in before it. With a `question`, the line may also be
    meant as it stands."""

    action: Literal["amend", "insert"]
    entry: int
    command: Command
    question: str = ""
    why: str = ""


class Game(ABC, Generic[S]):
    name: str
    full_name: str
    rules_version: int
    state_type: type[S]
    # The types that a ledger of this game can hold.
    commands: tuple[type[Command], ...]
    events: tuple[type[Event], ...]
    rules: Dispatch[Draft[S], None]
    evolve: Dispatch[S, None]
    spell: Dispatch[S, str]
    tables: tuple[Projection, ...]
    # Refusal codes: those of a forgotten `turn`, those that an earlier failed line may cause
    # (as it may any that can be forced), and those that only `abandon` gets past.
    out_of_turn: Collection[str]
    knock_ons: Collection[str]
    unfinishable: Collection[str] = ()

    @property
    def rules_tag(self) -> str:
        return f"{self.name}/{self.rules_version}"

    def decide(
        self, state: S, command: Command, entry: int, waive: Collection[str] | None = ()
    ) -> Draft[S]:
        draft = Draft(state, self.evolve, entry, waive)
        self.rules(draft, command)
        return draft

    def own(self, state: GameState) -> S:
        assert isinstance(state, self.state_type)
        return state

    def replay(self, state: S, steps: Iterable[Step]) -> S:
        """Apply the steps' events to `state`, in place."""
        cases = self.evolve.cases
        for step in steps:
            for event in step.events:
                cases[type(event)](state, event)
        return state

    def walk(
        self, steps: Iterable[Step], state: S | None = None
    ) -> Iterator[tuple[Step, Event, S]]:
        """Each event with the state just after it. The state is reused: clone it to keep it."""
        state, cases = state or self.state_type(), self.evolve.cases
        for step in steps:
            for event in step.events:
                cases[type(event)](state, event)
                yield step, event, state

    @abstractmethod
    def sheets(self, state: S) -> Sequence[Sheet]:
        """The character sheets, in seat order."""

    @abstractmethod
    def standings(self, state: S) -> list[Standing]: ...

    @abstractmethod
    def races(self, steps: Sequence[Step], state: S | None = None) -> "Sequence[Race]":
        """Every race that the steps start, in order. They change `state`, if it is given."""

    def race(self, steps: Sequence[Step], number: int) -> "Race":
        return self.races(steps)[number - 1]

    @property
    @abstractmethod
    def chances(self) -> "Chances[Race]": ...

    @property
    @abstractmethod
    def inquiries(self) -> "Inquiries[S]": ...

    def settles_a_turn(self, step: Step) -> bool:
        """Whether its events are everyone's outcome, whoever's line it happened to be."""
        return False

    @abstractmethod
    def next_run(self, state: S) -> Iterable[str]:
        """The lines that bring this table into a new campaign."""

    @abstractmethod
    def waiting_for(self, state: S) -> list[str]:
        """The players who have yet to act this turn."""

    @abstractmethod
    def owed(self, state: S) -> list[Owed]:
        """What the game is waiting for, most pressing first. Nothing, once it has ended."""

    @abstractmethod
    def sheet_rows(self, state: S) -> Iterable[Put]:
        """All the projection rows that describe the present."""

    @abstractmethod
    def log_rows(self, state: S, entry: int, position: int, event: Event) -> Iterable[RowChange]:
        """The projection rows that one event adds to the past, given the state after it."""

    @abstractmethod
    def save_pack(self, state: S) -> str:
        """The table's content, as the TOML of a pack."""

    @abstractmethod
    def pack_label(self, state: S) -> str:
        """What to call the table's content, keeping the name of any pack in it."""

    def waited_on(self, state: S) -> list[str]:
        """The players who could move the game on just now."""
        players = (it.player for it in self.owed(state))
        return [it for it in dict.fromkeys(players) if it and it in state.players]

    def is_own(self, state: S, command: Command, player: str) -> bool:
        """Whether the player may send it from their own seat."""
        # An adjustment, like a forced line, needs a reason: it is the table's decision.
        return command.actor == player and not hasattr(command, "why")

    def waits_for(self, state: S, command: Command) -> list[str]:
        """Those who must make their move before a seat may send it."""
        return []

    @abstractmethod
    def concerned(self, state: S, command: Command, after: S) -> Iterable[str]:
        """Those who must agree to it, if a seat sends it."""

    def changed_sheets(self, old: S, new: S) -> list[str]:
        before, now = (dict(zip(it.players, self.sheets(it), strict=True)) for it in (old, new))
        return [it for it in before | now if before.get(it) != now.get(it)]

    def restate(self, steps: Sequence[Step], state: S, command: Command) -> tuple[int, Command]:
        """For a command that is never stored: the entry that it rewrites, and its new command."""
        raise NotImplementedError

    def is_in_time(self, state: S, command: Command) -> bool:
        """Whether a forgotten line would do here what it was meant to."""
        return True

    def as_correction(
        self, steps: Sequence[Step], state: S, command: Command
    ) -> Afterthought | None:
        """The correction that a line may really be, though it does not say so."""
        return None

    def amended(self, old: Command, new: Command, first: Command) -> Command:
        """The new line with what it left unmentioned of the old, which was at `first` this."""
        return new

    def displaced(self, state: S, old: Command, new: Command) -> Sequence[Command]:
        """Lines for the others whom the old line was about, if the new one cannot keep them."""
        return ()

    def abandon(self, state: S) -> None:
        """Drop whatever a failed line leaves unfinishable.

        For checking the rest of a file or a correction only: no stored state comes of it.
        """
