"""Working out what follows from amending, voiding or inserting lines."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger.games.common.features.campaign import StartGame
from ledger.games.common.features.sheet import Check
from ledger.history.history import History
from ledger.language import lines, pasted
from ledger.language.intents import Request
from ledger.language.interpreter import Interpreter
from ledger.language.scope import Rolls, Scope
from ledger.language.text import tidy
from ledger.language.wrapping import narrowed
from ledger.model.entries import Edit, Forced, Restated, Step
from ledger.model.errors import LedgerError, Refusal, Remedy, quoting
from ledger.model.kinds import Command, Event, clone
from ledger.model.state import GameState


class Conflict(NamedTuple):
    """A later line that the correction would make impossible."""

    step: Step
    refusal: Refusal

    def as_refusal(self, entry: int, line: str) -> Refusal:
        return Refusal(
            "conflict",
            f"Entry {self.step.number} ({self.step.text}) would become impossible. "
            f"{self.refusal.message}",
            Remedy("Undo the later lines first.", "settle-reroll", entry=entry, line=line),
        )


class Conflicts(LedgerError):
    def __init__(self, conflicts: Iterable[Conflict]) -> None:
        super().__init__(
            "Later entries would become impossible, so nothing was written.",
            Remedy("Replace, drop or force each of them too, or let the result stand.", "settle"),
        )
        self.conflicts = list(conflicts)


class Plan(NamedTuple):
    """A correction worked out against the ledger whose newest entry had the hash `seal`."""

    seal: str
    # The requests with any `?` settled, so that planning again rolls nothing again.
    requests: tuple[Request, ...]
    edits: tuple[Edit[Command], ...]
    restated: tuple[Restated[Event], ...]
    conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]
    steps: list[Step]
    state: GameState

    @property
    def summary(self) -> str:
        return "; ".join(
            f"{edit.action} {edit.before or edit.entry} {edit.text}".strip() for edit in self.edits
        )

    def require_possible(self) -> None:
        if self.conflicts:
            raise Conflicts(self.conflicts)


def plan(history: History, requests: Iterable[Request], rolls: Rolls, folder: Path | None) -> Plan:
    requests = list(requests)
    if not requests:
        raise LedgerError("The correction is empty.", "Give at least one amend, void or insert.")
    first = min(_position(history, request) for request in requests)
    replay = _Replay(history, first, Scope(history.state, 0, rolls, folder))
    for step in history.steps[first:]:
        replay.play(step, [request for request in requests if request.entry == step.number])
    return replay.result()


def _position(history: History, request: Request) -> int:
    position = history.position(request.entry)
    if position is None:
        exists = 0 < request.entry <= len(history.entries)
        what = "is not a line in force" if exists else "does not exist"
        raise _mistaken(
            request, f"Entry {request.entry} {what}.", Remedy("See the history.", "number")
        )
    if position == 0 and request.action in ("void", "insert"):
        raise _mistaken(request, "The `game` line stays first.", "Its title can be amended.")
    return position


def _mistaken(request: Request, message: str, hint: str) -> Refusal:
    refusal = Refusal("bad-correction", message, hint)
    refusal.place = request.place
    refusal.line = f"{request.action} {request.entry} {request.line}".strip()
    return refusal


@contextmanager
def _quoting(request: Request, line: str) -> Iterator[None]:
    try:
        with quoting(line):
            yield
    except Refusal as refusal:
        refusal.place = request.place
        raise


class _Replay:
    """Plays the later steps on the old state and on the corrected one, side by side."""

    def __init__(self, history: History, first: int, scope: Scope[GameState]) -> None:
        self.game, self.seal, self.scope = history.game, history.seal, scope
        self.entries = history.entries
        self.old = clone(history.state_after(first))
        self.new = clone(self.old)
        self.next_number = len(history.entries) + 1
        self.steps = history.steps[:first]
        self.requests: list[Request] = []
        self.edits: list[Edit[Command]] = []
        self.restated: list[Restated[Event]] = []
        self.conflicts: list[Conflict] = []
        self.warnings: list[str] = []
        # Whether a corrected line may have given something a longer name.
        self.renamed = False

    def result(self) -> Plan:
        return Plan(
            self.seal,
            tuple(self.requests),
            tuple(self.edits),
            tuple(self.restated),
            tuple(self.conflicts),
            tuple(self.warnings),
            self.steps,
            self.new,
        )

    def play(self, step: Step, requests: list[Request]) -> None:
        changes = [request for request in requests if request.action != "insert"]
        if len(changes) > 1:
            message = f"Entry {step.number} is corrected twice."
            raise _mistaken(changes[1], message, "Keep one of the two.")
        for request in requests:
            if request.action == "insert":
                self._insert(request, step)
        action = changes[0].action if changes else None
        if action == "void":
            self.requests.append(changes[0])
            self.edits.append(Edit("void", step.number))
        elif action in ("amend", "force"):
            self._enter(changes[0], step)
        else:
            if action == "stand":
                self._note_true_line(changes[0])
            self._decide_again(step if changes else self._without_copy(step))
        self.game.replay(self.old, [step])

    def _insert(self, request: Request, before: Step) -> None:
        self._enter(request, replace(before, number=self.next_number))
        self.next_number += 1

    def _resolve(self, request: Request, number: int) -> lines.Resolved:
        interpreter = Interpreter(self.game, self.scope.at(self.new, number))
        if not (text := pasted.unwrapped(interpreter, narrowed(tidy(request.line)))):
            raise Refusal("unreadable", "The new line is empty.", "To drop a line, use `void`.")
        line = interpreter.single(text)
        opens = isinstance(line.command, StartGame) and line.command.game == self.game.name
        if not self.steps and not opens:
            message = "Only the title of a game can change."
            raise Refusal("no-game", message, f"Type: game {self.game.name} TITLE")
        return line

    def _enter(self, request: Request, step: Step) -> None:
        with _quoting(request, request.line if request.action != "force" else step.text):
            if request.action == "force":
                why = tidy(request.line)
                if not why:
                    raise Refusal("unreadable", "Forcing needs a reason.", "Add: because REASON")
                text = step.text if step.forced else f"force {step.text} because {why}"
                line = lines.Resolved(text, step.command, why)
            elif request.command:
                line = self._spelled(request.command, request.line or step.why)
            else:
                line = self._resolve(request, step.number)
                if request.action == "amend":
                    line = self._keeping(step, line)
                request = request._replace(line=line.text)
            if request.action == "amend":
                for it in self.game.displaced(self.new, step.command, line.command):
                    self._insert(Request("insert", step.number, command=it), step)
            draft, forced = lines.judge(self.game, self.new, step.number, line)
        self.requests.append(request)
        self.renamed |= draft.state.names() != self.new.names()
        if request.action == "insert":
            edit = Edit("insert", step.number, line.text, line.command, forced, request.entry)
        else:
            edit = Edit("amend", step.number, line.text, line.command, forced)
        self.edits.append(edit)
        self.warnings += draft.warnings
        step = replace(step, text=line.text, command=line.command, forced=forced)
        self._restate(step, draft.events, draft.state)

    def _keeping(self, step: Step, line: lines.Resolved) -> lines.Resolved:
        first = self.entries[step.number - 1].command
        command = self.game.amended(
            step.command, line.command, first if isinstance(first, Command) else step.command
        )
        return line if command == line.command else self._spelled(command, line.forced_because)

    def _spelled(self, command: Command, why: str | None) -> lines.Resolved:
        return lines.Resolved(lines.spelled(self.game, self.new, command, why), command, why)

    def _note_true_line(self, request: Request) -> None:
        with _quoting(request, request.line):
            command = request.command
            line = (
                self._spelled(command, None) if command else self._resolve(request, request.entry)
            )
        self.requests.append(request._replace(line=line.text))
        self.edits.append(Edit("stand", request.entry, line.text, line.command))

    def _without_copy(self, step: Step) -> Step:
        """Amend a line to itself, where what its command copied would cancel the correction."""
        try:
            said = self.game.reread(self.scope.at(self.new, step.number), step)
        except Refusal:
            return step
        if not said or _agree(
            self._answer(self.new, replace(step, command=said))[0], self._answer(self.new, step)[0]
        ):
            return step
        self.edits.append(Edit("amend", step.number, step.text, said))
        self.warnings.append(
            f"Entry {step.number} ({step.text}) was stored with a copy of what went before it, "
            "which would cancel this correction. So both are mended together."
        )
        return replace(step, command=said, events=())

    def _decide_again(self, step: Step) -> None:
        answer, state = self._answer(self.new, step)
        if answer == step.events:
            self.steps.append(step)
            self.new = state
        elif step.events and _agree(answer, self._answer(self.old, step)[0]):
            # The difference comes from a change of rules, not from this correction.
            self.steps.append(step)
            self.game.replay(self.new, [step])
        elif not isinstance(answer, Refusal):
            self._restate(step, answer, state)
        elif isinstance(step.command, Check) and answer.forceable:
            self.warnings.append(f"The check in entry {step.number} now fails. {answer.message}")
            self.steps.append(step)
        else:
            self.conflicts.append(Conflict(step, answer))
            self._carry_on(step, answer)

    def _carry_on(self, step: Step, refusal: Refusal) -> None:
        """Get past a conflict as well as we can, so that later ones are not its knock-ons."""
        if refusal.code in self.game.unfinishable:
            self.game.abandon(self.new)
        try:
            draft = self.game.decide(self.new, step.command, step.number, None)
        except Refusal:
            return
        self.steps.append(replace(step, events=tuple(draft.events), forced=Forced("", ())))
        self.new = draft.state

    def _answer(
        self, state: GameState, step: Step
    ) -> tuple[tuple[Event, ...] | Refusal, GameState]:
        try:
            draft = self.game.decide(state, step.command, step.number, step.waived)
            if state is self.new and self.renamed:
                lines.require_spelling(self.game, state, step.command, step.why)
        except Refusal as refusal:
            return refusal, state
        return tuple(draft.events), draft.state

    def _restate(self, step: Step, events: Iterable[Event], state: GameState) -> None:
        self.steps.append(replace(step, events=tuple(events)))
        self.restated.append(Restated(step.number, self.steps[-1].events))
        self.new = state


def _agree(new: tuple[Event, ...] | Refusal, old: tuple[Event, ...] | Refusal) -> bool:
    if isinstance(new, Refusal) and isinstance(old, Refusal):
        return (new.code, new.message) == (old.code, old.message)
    return new == old
