"""What the reading of text needs of a game, and of its past."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, cast

from ledger.language.grammar import Grammar
from ledger.language.scope import Scope
from ledger.model.entries import Step
from ledger.model.game import Game, S
from ledger.model.kinds import Command
from ledger.model.state import GameState

if TYPE_CHECKING:
    from ledger.language.matcher import Matcher


class SpokenGame(Game[S]):
    """A game together with its words."""

    grammar: Grammar[S]

    def scoped(self, scope: Scope[GameState]) -> Scope[S]:
        return cast(Scope[S], scope)

    @abstractmethod
    def matcher(self, state: S, steps: Sequence[Step] = ()) -> "Matcher[S]":
        """For the lines that the grammar cannot read. They may refer to the latest `steps`."""

    @abstractmethod
    def load_pack(self, scope: Scope[S], name: str, /) -> Command:
        """The command that copies a built-in pack or a .toml file into the ledger."""

    @abstractmethod
    def reread(self, scope: Scope[S], step: Step) -> Command | None:
        """What the line says now, if its stored command holds more than the line said."""

    @abstractmethod
    def without_dice(self, state: S, command: Command, player: str | None, /) -> str:
        """The strict line that other dice would complete, for one player or for all who rolled.
        Empty if the command has no dice."""


class Past(Protocol):
    """The lines in force."""

    steps: list[Step]

    @property
    def game(self) -> SpokenGame[GameState]: ...

    def state_after(self, count: int) -> GameState: ...

    def position(self, number: int) -> int | None: ...
