"""All that the narrator may know about a game. Each protocol is one module of the game's folder."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar, cast

from ledger.history.scribe import Recorded
from ledger.history.view import GameView, View
from ledger.model.errors import Gap
from ledger.model.kinds import Command
from ledger.model.owed import Owed
from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.document import Block, Grid, Report
from narrator.figures import Axis, Chart, Outlook, Stage, Summary
from narrator.shown import Shown

if TYPE_CHECKING:
    from narrator.controls import Control
    from narrator.story.chronicle import BaseChronicle

T = TypeVar("T")
S = TypeVar("S", bound=GameState, contravariant=True)
R = TypeVar("R", bound=Race, contravariant=True)


class Terms(NamedTuple):
    # What the standings count, for a reader and as a JSON key.
    unit: str
    points_key: str
    # How a race comes to have no winner.
    no_winner: str
    # A sheet's fields, where a reader calls them something else.
    labels: Mapping[str, str]
    # Words that Tab completes, besides names and verbs.
    keywords: Sequence[str]


class Asking(NamedTuple):
    """Something that is owed, in `words`, and a line that would settle it."""

    words: str
    example: str = ""


class Setting(NamedTuple):
    """A question about a new campaign. The answer goes after `opening`, or picks one of the
    `lines` by its words. Several lines are recorded without an answer to each."""

    question: str
    default: str = ""
    opening: str = ""
    lines: Mapping[str, str] = {}


class Detail(NamedTuple):
    """A question about a new player, whose answer is a phrase of this `kind`."""

    labels: Sequence[str]
    question: str
    default: str = ""
    kind: str = ""
    needed: bool = False
    # For each unlikely answer, a second question.
    doubts: Mapping[str, str] = {}


class Answers(Protocol):
    def answer(self, recorded: Recorded) -> Iterable[str]: ...


class Prompt(Protocol[S]):
    def askings(self, state: S, owed: list[Owed]) -> list[Asking]:
        """With all who owe the same thing in one. Never empty."""

    def useful_verbs(self, state: S) -> Sequence[str]: ...
    def follow_up(self, state: S, recorded: list[Recorded], show_odds: bool) -> Iterable[Shown]: ...
    def last_chances(self, view: View[S], line: Recorded, seat: str) -> Iterator[tuple[str, Gap]]:
        """What anyone, or the player in a `seat`, might yet do about a line, each with advice."""

    def rule(self, state: S, topic: str) -> str: ...


class Setup(Protocol[S]):
    def settings(self, earlier: Sequence[S]) -> Sequence[Setting]:
        """`earlier` are the other campaigns in the folder, the latest first."""

    def introduction(self, state: S) -> Iterable[Shown]: ...
    def details(self, state: S, said: Mapping[str, str]) -> Sequence[Detail]: ...
    def rulings(self) -> Sequence[tuple[str, str]]:
        """Those that most change a game, each with the way to change it."""


class Controls(Protocol[S]):
    def controls(self, view: View[S], player: str) -> Iterable["Control"]: ...
    def roll_name(self, before: S, command: Command) -> str: ...
    def quote_cue(self, state: S, player: str) -> str:
        """What has just befallen them, if it deserves a quote."""


class Scene(Protocol[S]):
    def of(self, state: S) -> object:
        """What the game's own template draws of the turn at hand."""

    def announced(self, line: Recorded, so_far: list[str]) -> list[str]:
        """What everyone is told of the latest race or turn, once this line is added."""


class Views(Protocol[S]):
    def look(self, state: S) -> str: ...
    def moment(self, state: S) -> str: ...
    def sheet(self, state: S, player: str) -> Iterable[Block]: ...
    def sheet_details(self, state: S, player: str) -> dict[str, object]: ...
    def standings(self, view: View[S]) -> Grid: ...
    def standing_details(self, state: S, player: str) -> dict[str, object]: ...
    def outlook(self, state: S) -> Outlook: ...
    def status(self, view: View[S]) -> Iterable[Block]: ...
    def status_details(self, view: View[S]) -> dict[str, object]: ...
    def race_at_hand(self, state: S) -> Summary | None: ...
    def calendar(self, view: View[S]) -> Report: ...
    def season_details(self, view: View[S]) -> dict[str, object]: ...


class Charts(Protocol[R]):
    def summary(self, race: R) -> Summary: ...
    def gaps(self, race: R) -> Chart: ...

    def progress(self, race: R) -> Chart | None:
        """Each racer's total along the way, in a game whose races have legs."""

    def moment_axis(self, race: R) -> Axis: ...


class Audits(Protocol[S, R]):
    def report(self, view: View[S], race: R, full: bool) -> Iterable[Block]:
        """What follows the verdict and the dice."""

    def stages(self, state: S, race: R) -> list[Stage]: ...


class Odds(Protocol[S]):
    def answer(self, state: S, names: list[str], course: str) -> Report: ...


class Advice(Protocol[S]):
    def report(self, view: View[S], player: str) -> Report: ...


class Packs(Protocol[S]):
    def blocks(self, state: S) -> Iterable[Block]: ...
    def data(self, state: S) -> Mapping[str, object]: ...
    def shop(self, state: S) -> Report: ...


def _part(game: str, name: str) -> object:
    """Loaded when it is first needed, as recording a line needs few of them."""
    return import_module(f"narrator.games.{game}.{name}")


def packs_of(game: str) -> Packs[GameState]:
    return cast(Packs[GameState], _part(game, "packs"))


class _Part(Generic[T]):
    """An attribute that is the game's module of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, presenter: "Presenter", owner: type) -> T:
        return cast(T, _part(presenter.view.game.name, self._name))


class Presenter:
    """One game's words, for one moment of a campaign."""

    answers = _Part[Answers]()
    prompt = _Part[Prompt[GameState]]()
    setup = _Part[Setup[GameState]]()
    controls = _Part[Controls[GameState]]()
    scene = _Part[Scene[GameState]]()
    views = _Part[Views[GameState]]()
    charts = _Part[Charts[Race]]()
    audits = _Part[Audits[GameState, Race]]()
    odds = _Part[Odds[GameState]]()
    advice = _Part[Advice[GameState]]()

    def __init__(self, view: GameView) -> None:
        self.view, self.state, self._game = view, view.state, view.game.name
        self.terms: Terms = import_module(f"narrator.games.{self._game}").TERMS

    def askings(self) -> list[Asking]:
        return self.prompt.askings(self.state, self.view.game.owed(self.state))

    def moment(self) -> str:
        """As in "turn 3 of 20"."""
        return self.views.moment(self.state)

    @property
    def look(self) -> str:
        return self.views.look(self.state)

    def chronicle(self) -> "BaseChronicle":
        module = import_module(f"narrator.games.{self._game}.story.chronicle")
        return cast("BaseChronicle", module.Chronicle(self.view))
