"""From entries, with their undos and corrections, to the steps that are in force."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger import games
from ledger.language.game import SpokenGame
from ledger.model.entries import Correction, Entry, Step
from ledger.model.errors import LedgerError
from ledger.model.kinds import Command, clone
from ledger.model.state import GameState

# Enough past states that an undo or a late reroll need not fold the whole campaign again.
_REMEMBERED_STATES = 32


class History:
    """Only ever folds stored events, so no change to the rules can alter a stored game."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.in_force: list[Entry] = []
        self.undone: list[Entry] = []
        self.steps: list[Step] = []
        self._states: dict[int, GameState] = {}
        for entry in entries:
            self.add(entry)

    @property
    def game(self) -> SpokenGame[GameState]:
        if not self.in_force:
            hint = "Its first line is `game street TITLE` or `game stride TITLE`."
            raise LedgerError("This ledger holds no game yet.", hint)
        return games.load(self.in_force[0].game)

    @property
    def game_or_last(self) -> SpokenGame[GameState]:
        """The game, or the one that was here before its first line was undone."""
        return games.load((self.in_force or self.undone)[0].game)

    @property
    def state(self) -> GameState:
        return self.state_after(len(self.steps))

    @property
    def seal(self) -> str:
        return self.entries[-1].hash if self.entries else ""

    def fork(self) -> "History":
        """A copy to write in, which can be thrown away."""
        twin = History()
        twin.entries, twin.in_force = list(self.entries), list(self.in_force)
        twin.undone, twin.steps = list(self.undone), list(self.steps)
        twin._states = dict(self._states)
        return twin

    def state_after(self, count: int) -> GameState:
        """The state after the first `count` steps. It is shared: clone it to change it."""
        if count not in self._states:
            known = max((index for index in self._states if index < count), default=0)
            start = clone(self._states[known]) if known else self.game.state_type()
            self._remember(count, self.game.replay(start, self.steps[known:count]))
        return self._states[count]

    def position(self, number: int) -> int | None:
        """Where the line with this entry number stands in playing order, if it is in force."""
        places = range(len(self.steps) - 1, -1, -1)
        return next((place for place in places if self.steps[place].number == number), None)

    def assume(self, state: GameState) -> None:
        """Carry on from a state that no events lead to. Only for a history that is thrown away."""
        self._remember(len(self.steps), state)

    def add(self, entry: Entry, state_after: GameState | None = None) -> None:
        self.entries.append(entry)
        if entry.kind == "undo":
            self._take_back()
        elif entry.kind == "redo":
            self._enforce(self.undone.pop())
        elif entry.kind != "reserved":
            self.undone.clear()
            self._enforce(entry)
        if state_after is not None:
            self._remember(len(self.steps), state_after)

    def _enforce(self, entry: Entry) -> None:
        self.in_force.append(entry)
        self._play(entry)

    def _play(self, entry: Entry) -> None:
        command = entry.command
        if isinstance(command, Command):
            forced = entry.margin.forced
            self.steps.append(
                Step(entry.number, entry.time, entry.text, command, entry.events, forced)
            )
        elif isinstance(command, Correction):
            self._correct(entry, command)

    def _take_back(self) -> None:
        entry = self.in_force.pop()
        self.undone.append(entry)
        if entry.kind == "line":
            self.steps.pop()
            self._forget_after(len(self.steps))
        else:
            self.steps, self._states = [], {}
            for kept in self.in_force:
                self._play(kept)

    def _correct(self, entry: Entry, correction: Correction[Command]) -> None:
        edits = [edit for edit in correction.edits if edit.action != "stand"]
        if not edits:
            return
        first = min(self.position(edit.before or edit.entry) or 0 for edit in edits)
        changed = {edit.entry: edit for edit in edits if edit.before is None}
        restated = {line.entry: line.events for line in entry.restated}
        steps = []
        for step in self.steps[first:]:
            for edit in edits:
                if edit.before == step.number and edit.command:
                    events = restated[edit.entry]
                    steps.append(
                        Step(edit.entry, entry.time, edit.text, edit.command, events, edit.forced)
                    )
            if change := changed.get(step.number):
                if change.action == "void":
                    continue
                step = replace(step, text=change.text, command=change.command, forced=change.forced)
            steps.append(replace(step, events=restated.get(step.number, step.events)))
        self.steps[first:] = steps
        self._forget_after(first)

    def _forget_after(self, count: int) -> None:
        self._states = {index: state for index, state in self._states.items() if 0 < index <= count}

    def _remember(self, count: int, state: GameState) -> None:
        self._states[count] = state
        if len(self._states) > _REMEMBERED_STATES:
            del self._states[next(iter(self._states))]
