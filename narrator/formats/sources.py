"""What a sentence on the page opens to: the lines that it rests on, and their dice."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ledger.model.events import DieRolled
from narrator.figures import Stage
from narrator.presenter import Presenter

# A sentence about a whole rivalry cites more lines with each race; the page must not grow so.
_MOST_LINES = 16


class Source(NamedTuple):
    entry: int
    text: str
    # Those that no audit has, by the name of whoever rolled them.
    dice: dict[str, list[DieRolled]]
    stages: Sequence[Stage] = ()
    # The race whose audit has this line's dice, and whether they are shown here too.
    race: int = 0
    is_shown: bool = True


class Sources:
    def __init__(self, presenter: Presenter) -> None:
        view = presenter.view
        self._stages = cache(lambda number: presenter.audits.stages(view.state, view.race(number)))
        self._race_of = {entry: race.number for race in view.races for entry in race.entries}
        self._by_entry = {step.number: Source(step.number, step.text, {}) for step in view.steps}
        for step, event, state in view.game.walk(view.steps):
            if isinstance(event, DieRolled):
                dice = self._by_entry[step.number].dice
                dice.setdefault(state.name(event.player), []).append(event)

    def shown(self, entries: Sequence[int]) -> list[Source]:
        """Only the latest race's tables, each once, under the last of its lines."""
        cited = [it for it in entries[-_MOST_LINES:] if it in self._by_entry]
        audited = {entry: stages for entry in cited if (stages := self._stages_with(entry))}
        latest = max((self._race_of[it] for it in audited), default=0)
        found = []
        for place, entry in enumerate(cited, 1):
            line = self._by_entry[entry]
            if entry not in audited:
                found.append(line)
            elif self._race_of[entry] == latest:
                later = set(cited[place:])
                stages = [it for it in audited[entry] if later.isdisjoint(it.entries)]
                found.append(line._replace(dice={}, stages=stages, race=latest))
            else:
                found.append(line._replace(dice={}, race=self._race_of[entry], is_shown=False))
        return found

    def earlier(self, entries: Sequence[int]) -> int:
        return max(len(entries) - _MOST_LINES, 0)

    def _stages_with(self, entry: int) -> list[Stage]:
        stages = self._stages(self._race_of[entry]) if entry in self._race_of else []
        return [it for it in stages if entry in it.entries]
