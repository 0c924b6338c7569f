"""Playing strict lines through, with nothing written."""

from collections.abc import Iterable, Mapping, Sequence

from ledger.language import lines
from ledger.language.game import Past
from ledger.language.intents import Record, Request, Statement
from ledger.language.lines import Resolved
from ledger.language.scope import Scope
from ledger.model.entries import Step
from ledger.model.errors import MissingFigure, Refusal
from ledger.model.state import GameState

# For a line that was incomplete or had several readings, the strict lines that the table chose.
Answers = Mapping[str, Sequence[str]]


class Rehearsal:
    def __init__(
        self, game: lines.AnyGame, scope: Scope[GameState], past: Past | None, answers: Answers
    ) -> None:
        self._game, self._scope, self._past, self._answers = game, scope, past, answers
        self._statements: list[Statement] = []
        self._texts: list[str] = []
        # This rehearsal's lines, each with the state before it.
        self._played: list[tuple[Step, GameState]] = []

    def record(self, typed: str = "") -> Record:
        """If it was `typed` as table talk, a lone entry keeps those words."""
        first, *others = statements = self._statements
        if typed and not others and first.line.text == self._texts[0] and not self._answers:
            statements = [first._replace(line=first.line._replace(text=typed))]
        return Record(tuple(statements), self._scope.state, tuple(self._texts if typed else ()))

    def read(self, texts: Iterable[str], amount: str = "") -> "Rehearsal":
        """An `amount` that the line mentioned may be a price that the game has yet to learn."""
        for text in texts:
            if text in self._answers:
                self.read(self._answers[text], amount)
                continue
            try:
                self.play(lines.resolve(self._game, self._scope, text), text)
            except Refusal as refusal:
                refusal.part = refusal.part or text
                if not (amount and isinstance(refusal, MissingFigure) and refusal.is_money):
                    raise
                if not lines.is_strict(self._game, self._scope, refusal.lesson(amount)):
                    raise
                self.read([refusal.lesson(amount), text])
        return self

    def play(self, line: Resolved, text: str = "") -> "Rehearsal":
        state, entry = self._scope.state, self._scope.entry
        if type(line.command) in self._game.commands:
            try:
                draft, forced = lines.judge(self._game, state, entry, line)
            except Refusal as refusal:
                refusal.command = None if self._statements or line.forced_because else line.command
                raise
            self._statements.append(Statement(line, state, draft, forced))
            step = Step(entry, "", line.text, line.command, tuple(draft.events), forced)
            self._played.append((step, state))
            state = draft.state
        else:
            state = self._restate(line)
        self._texts.append(text or line.text)
        self._scope = self._scope.at(state, entry + 1)
        return self

    def _restate(self, line: Resolved) -> GameState:
        """The state once an earlier line is rewritten. The scribe has the last word on it."""
        game, past, state = self._game, self._past, self._scope.state
        if not past:
            message = "That line restates the latest roll, so it cannot go into the past."
            raise Refusal("unreadable", message, "Amend the roll itself, writing a reroll as 8r3.")
        steps = [*past.steps, *(step for step, _ in self._played)]
        for earlier in (it.restates for it in self._statements if it.restates):
            steps = _amended(steps, earlier)
        entry, command = game.restate(steps, state, line.command)
        request = Request("amend", entry, command=command)
        self._statements.append(Statement(line, state, restates=request))
        first = max(index for index, it in enumerate(steps) if it.number == entry)
        own = first - len(past.steps)
        after = self._played[own][1] if own >= 0 else past.state_after(first)
        try:
            for step in _amended(steps[first:], request):
                after = game.decide(after, step.command, step.number, None).state
        except Refusal:
            return state
        return after


def _amended(steps: list[Step], request: Request) -> list[Step]:
    return [
        Step(it.number, it.time, it.text, request.command, it.events)
        if it.number == request.entry and request.command
        else it
        for it in steps
    ]
