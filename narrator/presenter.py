"""All that the narrator may know about a game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from ledger import LedgerError, Refusal, Request
from ledger.history.scribe import Recorded
from ledger.history.view import View
from ledger.model.kinds import Command
from ledger.model.owed import Owed
from ledger.model.state import GameState
from narrator.document import Block, Grid, Report
from narrator.figures import Axis, Chart, Outlook, Stage, Summary
from narrator.talk import Desk, Shown, Talk

if TYPE_CHECKING:
    from narrator.controls import Control
    from narrator.story.chronicle import BaseChronicle

S = TypeVar("S", bound=GameState, covariant=True)


class Asking(NamedTuple):
    """`words` ask for it; a bare answer after `opening` makes the line that settles it."""

    words: str
    opening: str = ""
    example: str = ""


class Detail(NamedTuple):
    """A question about a new player. `doubt` has a second question for an unlikely answer."""

    labels: Sequence[str]
    question: str
    default: str = ""
    needed: bool = False
    free_text: bool = False
    doubt: Callable[[str], str | None] | None = None

    def spelled(self, answer: str) -> str:
        """The answer as part of a line. Digits alone go to several labels in their order."""
        first, *others = self.labels
        if not others:
            value = answer.replace(",", "") if self.free_text else answer
            return value if value.lower().startswith(f"{first} ") else f"{first} {value}"
        digits = list(filter(str.isalnum, answer))
        if len(digits) != len(self.labels) or not "".join(digits).isdecimal():
            return answer
        return ", ".join(map(" ".join, zip(self.labels, digits, strict=True)))


class Presenter(ABC, Generic[S]):
    """One game's words for one moment of a campaign. Races go by their numbers."""

    # What the standings count, for a reader and as a JSON key.
    unit: str
    points_key: str
    # How a race comes to have no winner.
    no_winner: str
    # A sheet's fields, where a reader calls them something else.
    labels: Mapping[str, str]
    # Words that Tab completes, besides names and verbs.
    keywords: Sequence[str]
    # The rulings that most change a game, each with the way to change it.
    rulings: Sequence[tuple[str, str]]
    # The rules in brief, each under a pattern for the questions that it answers.
    primer: Mapping[str, str]

    def __init__(self, view: View[S]) -> None:
        self.view, self.state = view, view.state

    def askings(self) -> list[Asking]:
        """What is owed, in words, with all who owe the same thing in one. Never empty."""
        groups: dict[object, list[Owed]] = {}
        for index, owed in enumerate(self.view.game.owed(self.state)):
            groups.setdefault(index if self.is_personal(owed) else owed.kind, []).append(owed)
        return [*map(self.asking, groups.values()), *self.reminders()]

    def rules_on(self, question: str) -> list[str]:
        """The first part of the primer that it touches, as this table's switches have it."""
        switches = {it: self.state.rule(it) for it in self.state.switches}
        found = (text for about, text in self.primer.items() if re.search(about, question))
        return [it.format_map(switches) for it in found][:1]

    @abstractmethod
    def is_personal(self, owed: Owed) -> bool: ...

    @abstractmethod
    def asking(self, owing: list[Owed]) -> Asking: ...

    @abstractmethod
    def reminders(self) -> list[Asking]:
        """What goes with the owed things, though no line settles it."""

    @abstractmethod
    def answer(self, recorded: Recorded) -> Iterable[str]: ...

    # Reports

    @abstractmethod
    def moment(self) -> str:
        """As in "turn 3 of 20"."""

    @abstractmethod
    def sheet(self, player: str) -> Iterable[Block]: ...

    @abstractmethod
    def sheet_details(self, player: str) -> dict[str, object]:
        """What the game's `sheet.html.jinja` draws."""

    @abstractmethod
    def standings(self) -> Grid: ...

    @abstractmethod
    def outlook(self) -> Outlook: ...

    @abstractmethod
    def standing_details(self, player: str) -> dict[str, object]: ...

    @abstractmethod
    def status(self) -> Iterable[Block]: ...

    @abstractmethod
    def status_details(self) -> dict[str, object]: ...

    @abstractmethod
    def calendar(self) -> Report: ...

    @abstractmethod
    def odds(self, names: list[str], course: str) -> Report: ...

    @abstractmethod
    def advice(self, player: str) -> Report:
        """The choices that the player has now, each with its worth and its cost."""

    def shop(self) -> Report:
        raise LedgerError("This game has no shop.")

    @abstractmethod
    def audit(self, race: int) -> Iterable[Block]: ...

    @staticmethod
    @abstractmethod
    def content(state: GameState) -> tuple[Iterable[Block], Mapping[str, object]]:
        """A pack's definitions, which need no campaign."""

    # The story and its pictures

    @property
    @abstractmethod
    def look(self) -> str: ...

    @abstractmethod
    def chronicle(self) -> "BaseChronicle[S]": ...

    @abstractmethod
    def summary(self, race: int) -> Summary: ...

    @abstractmethod
    def race_at_hand(self) -> Summary | None:
        """A race that has been opened and is not over."""

    def season(self) -> dict[str, object]:
        """What `calendar.html.jinja` draws, in a game that has a calendar."""
        return {}

    @abstractmethod
    def gaps(self, race: int) -> Chart: ...

    @abstractmethod
    def moment_axis(self, race: int) -> Axis: ...

    @abstractmethod
    def stages(self, race: int) -> list[Stage]: ...

    # The phones and the board. `places` are those chosen for this turn, and not yet recorded.

    @abstractmethod
    def controls(self, player: str, places: Mapping[str, str]) -> Iterable["Control"]: ...

    @abstractmethod
    def scene(self, places: Mapping[str, str]) -> object:
        """What the game's own template draws of the turn at hand."""

    @abstractmethod
    def partner_in(self, command: Command) -> str | None:
        """Whoever must agree to the line, if one player sends it."""

    # The evening

    @abstractmethod
    def useful_verbs(self) -> Sequence[str]: ...

    @abstractmethod
    def lacking(self, statement: str, refusal: Refusal) -> str:
        """The question for the dice or cards that a strict line stops short of, if it does."""

    @abstractmethod
    def teach(self, desk: Desk, line: str, refusal: Refusal) -> Talk[str | None]:
        """Ask for what the line or the ledger lacks, and return the line to try again."""

    @abstractmethod
    def meant_as_correction(self, command: Command) -> Talk[tuple[Request, str] | None]:
        """The correction that the line really is, if any, and its reason."""

    @abstractmethod
    def offer_rerolls(self, desk: Desk, recorded: list[Recorded]) -> Talk[list[Recorded]]: ...

    @abstractmethod
    def follow_up(self, recorded: list[Recorded], show_odds: bool) -> Iterable[Shown]: ...

    @abstractmethod
    def ask_game(self, desk: Desk) -> Talk[None]:
        """The questions that set a new campaign up."""

    @abstractmethod
    def details(self, said: Mapping[str, str]) -> Sequence[Detail]:
        """What to ask about a new player, after the name and pronouns."""


TablePresenter = Presenter[GameState]
