"""What a line is read against."""

from copy import copy
from pathlib import Path
from random import Random
from typing import Generic, Self, TypeVar

from ledger.language.names import Names, by_id
from ledger.model.state import GameState

S = TypeVar("S", bound=GameState, covariant=True)


class Scope(Generic[S]):
    """The state before a line, its entry number, and the only source of chance."""

    def __init__(self, state: S, entry: int, random: Random, folder: Path | None) -> None:
        self.state = state
        self.entry = entry
        # With none, no line may name a file.
        self.folder = folder
        self.rolled = False
        self._random = random

    @property
    def players(self) -> Names[str]:
        noun = self.state.player_noun
        return by_id(noun, self.state.players, f"A new {noun} joins with: {noun} NAME")

    def scratch(self) -> Self:
        """The same, for trying a line with no dice really rolled."""
        twin = copy(self)
        twin._random = Random(0)
        return twin

    def roll(self, sides: int) -> int:
        self.rolled = True
        return self._random.randint(1, sides)

    def new_id(self, part: object = "") -> str:
        """An id made from the entry's number, so that no correction shifts it."""
        return f"{self.entry}.{part}" if part else str(self.entry)
