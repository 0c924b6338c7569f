"""What a line is read against."""

from pathlib import Path
from random import Random, SystemRandom
from typing import Generic, TypeVar

from ledger.language.names import Names
from ledger.model.state import GameState

S = TypeVar("S", bound=GameState, covariant=True)


class Rolls:
    """The program's dice. Each is rolled once, however often its line is read."""

    def __init__(self, random: Random | None = None) -> None:
        self._random = random or SystemRandom()
        self._faces: dict[tuple[int, int, int], int] = {}
        # Entries count from here, so that a line keeps its dice if others go in before it.
        self.first = 0

    def face(self, entry: int, index: int, sides: int) -> int:
        if (die := (entry - self.first, index, sides)) not in self._faces:
            self._faces[die] = self._random.randint(1, sides)
        return self._faces[die]


class Scope(Generic[S]):
    """The state before a line, its entry number, and the only source of chance."""

    def __init__(
        self, state: S, entry: int = 0, rolls: Rolls | None = None, folder: Path | None = None
    ) -> None:
        self.state, self.entry, self.rolls = state, entry, rolls or Rolls()
        # With none, no line may name a file.
        self.folder = folder
        # How many dice the line being read has had rolled for it.
        self.rolled = 0

    @property
    def players(self) -> Names[str]:
        noun = self.state.player_noun
        return Names(noun, self.state.callings(), f"A new {noun} joins with: {noun} NAME")

    def at(self, state: GameState, entry: int) -> "Scope[GameState]":
        return Scope(state, entry, self.rolls, self.folder)

    def roll(self, sides: int) -> int:
        self.rolled += 1
        return self.rolls.face(self.entry, self.rolled, sides)

    def new_id(self, part: object = "") -> str:
        """An id made from the entry's number, so that no correction shifts it."""
        return f"{self.entry}.{part}" if part else str(self.entry)
