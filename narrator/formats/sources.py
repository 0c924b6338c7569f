"""What a sentence on the page opens to: the lines that it rests on, and their dice."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.core.view import TableView
from ledger.games.table.events import DieRolled

# A sentence about a whole rivalry cites more lines with each race; the page must not grow so.
_MOST_LINES = 16


class Source(NamedTuple):
    entry: int
    text: str
    # By the name of whoever rolled them.
    dice: dict[str, list[DieRolled]]


class Sources:
    def __init__(self, view: TableView) -> None:
        self._by_entry = {step.number: Source(step.number, step.text, {}) for step in view.steps}
        for step, event, state in view.game.walk(view.steps):
            if isinstance(event, DieRolled):
                dice = self._by_entry[step.number].dice
                dice.setdefault(state.name(event.player), []).append(event)

    def shown(self, entries: Sequence[int]) -> list[Source]:
        return [self._by_entry[it] for it in entries[-_MOST_LINES:] if it in self._by_entry]

    def earlier(self, entries: Sequence[int]) -> int:
        return max(len(entries) - _MOST_LINES, 0)
