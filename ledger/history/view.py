"""The campaign at one moment, for reading."""

from collections.abc import Sequence, Sized
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from msgspec import to_builtins
from msgspec.structs import replace

from ledger.history.history import History
from ledger.language.game import SpokenGame
from ledger.language.interpreter import Interpreter
from ledger.language.lines import spelled
from ledger.language.scope import Scope
from ledger.model.entries import Entry, Step
from ledger.model.errors import LedgerError, Refusal, UnknownName
from ledger.model.events import TurnStarted
from ledger.model.kinds import Command
from ledger.model.standings import Standing
from ledger.model.state import GameState
from ledger.model.words import counted

if TYPE_CHECKING:
    from ledger.model.chances import Moment
    from ledger.model.races import Race

S = TypeVar("S", bound=GameState, covariant=True)


class View(Generic[S]):
    """The corrected history up to some point, and all that can be derived from it."""

    def __init__(
        self, history: History, steps: Sequence[Step] | None = None, state: S | None = None
    ) -> None:
        self.history = history
        self.game = cast(SpokenGame[S], history.game)
        self.entries: Sequence[Entry] = tuple(history.entries)
        self.steps: Sequence[Step] = tuple(history.steps) if steps is None else steps
        self.seal = history.seal
        self._moments: dict[int, list[Moment]] = {}
        self._read_alone: dict[int, Race] = {}
        known = self.game.own(history.state) if steps is None else state
        self.state: S = known or self.game.replay(self.game.state_type(), self.steps)

    def sheets(self) -> list[dict[str, Any]]:
        """As plain data, for programs and JSON."""
        sheets = zip(self.state.players.values(), self.game.sheets(self.state), strict=True)
        return [
            to_builtins(sheet) | {"career": self.career(it.id), "player": it.person or None}
            for it, sheet in sheets
        ]

    def career(self, player: str) -> dict[str, int]:
        """Over all their runs, with this one as far as it has gone."""
        past = self.state.players[player].runs
        starts = [it for it in self.races if it.finished and player in it.totals]
        return {
            "runs": len(past) + 1,
            "races": sum(it.races for it in past) + len(starts),
            "wins": sum(it.wins for it in past) + sum(player in it.winners for it in starts),
        }

    def standings(self) -> list[Standing]:
        return self.game.standings(self.state)

    def allows(self, command: Command) -> bool:
        """Whether the rules would take it, if need be after a question."""
        try:
            self.game.decide(self.state, command, len(self.entries) + 1)
        except Refusal as refusal:
            return bool(refusal.gap)
        return True

    def lines(self) -> list[tuple[int, str]]:
        """The lines in force, in playing order, each with its entry number."""
        return [(step.number, step.text) for step in self.steps if step.text]

    def respelled(self) -> dict[int, str]:
        """New text for the lines that, since a correction, would read as something else."""
        state, texts = self.game.state_type(), {}
        for step in self.steps:
            if step.text and self._misleads(state, step):
                text = spelled(self.history.game, state, step.command, step.why)
                if text and "\n" not in text:
                    texts[step.number] = text
            self.game.replay(state, [step])
        return texts

    def _misleads(self, state: GameState, step: Step) -> bool:
        game = self.history.game
        try:
            line = Interpreter(game, Scope(state, step.number, folder=Path())).single(step.text)
            if line.command == step.command:
                return False
            draft = game.decide(state, line.command, step.number, step.waived)
        except Refusal as refusal:
            # Any other refusal leaves its names as they were: it has dice that are unused, say.
            return isinstance(refusal, UnknownName) or refusal.code.startswith(
                ("which-", "ambig", "unread", "question")
            )
        return tuple(draft.events) != step.events

    @cached_property
    def races(self) -> "Sequence[Race]":
        return self.game.races(self.steps)

    def race(self, number: int) -> "Race":
        if not 0 < number <= self.state.races_run:
            so_far = f"The ledger has {counted(self.state.races_run, 'race')}."
            raise LedgerError(f"There is no race {number}.", so_far)
        if "races" in vars(self):
            return self.races[number - 1]
        if number not in self._read_alone:
            self._read_alone[number] = self.game.race(self.steps, number)
        return self._read_alone[number]

    def moments(self, race: "Race") -> "list[Moment]":
        """The chances along a race. Kept, as a page needs them for its story and its chart."""
        if race.number not in self._moments:
            self._moments[race.number] = self.game.chances.moments(race)
        return self._moments[race.number]

    def until_entry(self, number: int) -> "View[S]":
        require_entry(self.entries, number)
        numbers = [step.number for step in self.steps]
        if number not in numbers:
            # No line in force: cut after all that are older, wherever an insert has put them.
            number = next((it for it in reversed(numbers) if it < number), numbers[0])
        return View(self.history, self.steps[: numbers.index(number) + 1])

    def until_turn(self, turn: int) -> "View[S]":
        """Through the end of this turn."""
        if not 0 <= turn <= self.state.turn:
            raise LedgerError(f"There is no turn {turn}.", f"The latest is turn {self.state.turn}.")
        for index, step in enumerate(self.steps):
            if TurnStarted(turn + 1) in step.events:
                # The line that starts the next turn may first have settled this one.
                settled = step.events[: step.events.index(TurnStarted(turn + 1))]
                tail = [replace(step, text="", events=settled)] if settled else []
                return View(self.history, [*self.steps[:index], *tail])
        return self


def require_entry(entries: Sized, number: int) -> None:
    if not 0 < number <= len(entries):
        raise LedgerError(f"There is no entry {number}.", f"The newest is entry {len(entries)}.")


GameView = View[GameState]
