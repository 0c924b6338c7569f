"""Turning intents into entries, in memory. The campaign then stores them in one transaction."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger import games
from ledger.history import codec, corrections
from ledger.history.corrections import Plan
from ledger.history.history import History
from ledger.language import lines, pasted, wrapping
from ledger.language.details import unknown_word
from ledger.language.intents import Ask, Correct, Record, Request, Run, Statement
from ledger.language.interpreter import Interpreter
from ledger.language.scope import Rolls, Scope
from ledger.language.text import first_word, tidy
from ledger.model.entries import Correction, Entry, Kind, Margin, Mark, Source
from ledger.model.errors import Doubtful, LedgerError, Refusal, quoting
from ledger.model.events import DieRolled
from ledger.model.kinds import Command, Event
from ledger.model.state import GameState
from ledger.model.words import listed
from ledger.store.chain import Row, digest


class Recorded(NamedTuple):
    """A line that went in: its entry, what it caused, and the state it was played on."""

    entry: int
    text: str
    events: tuple[Event, ...]
    warnings: tuple[str, ...]
    before: GameState
    restates: int | None = None
    # The strict line, if it was typed as table talk.
    reading: str = ""


class Sender(NamedTuple):
    """A phone, the tap that is being carried out, and the player whom "I" means."""

    seat: str = ""
    key: str = ""
    speaker: str = ""


class Scribe:
    def __init__(self, history: History, rolls: Rolls | None = None) -> None:
        self.history, self.rolls = history, rolls or Rolls()
        # Where a line may name a file, if anywhere.
        self.folder: Path | None = Path()
        self.sender = Sender()
        self.commands: Mapping[str, bool] = {}
        self.rows: list[Row] = []
        self._interpreter: Interpreter | None = None

    @property
    def next_number(self) -> int:
        return len(self.history.entries) + 1

    def interpreter(self, line: str = "") -> Interpreter:
        """For the next entry. Before there is a game, the `line` must name one."""
        history = self.history
        if not history.steps:
            game = _game_named_in(line)
            return Interpreter(game, Scope(game.state_type(), self.next_number, self.rolls))
        if not self._interpreter or self._interpreter.scope.state is not history.state:
            scope = Scope(history.state, self.next_number, self.rolls, self.folder)
            self._interpreter = Interpreter(history.game, scope, history, self.sender.speaker)
            self._interpreter.commands = self.commands
        return self._interpreter

    def meant(self, typed: str) -> str:
        """The tidied line, less any wrapping that keeps it from being read."""
        line = wrapping.narrowed(tidy(typed))
        if self.history.steps:
            return pasted.unwrapped(self.interpreter(), line)
        if opening := wrapping.opening(line):
            return opening[1]
        return [line, *wrapping.unwrapped(line)][-1]

    def record(self, typed: str, source: Source | None = None, yes: bool = False) -> list[Recorded]:
        """Enter a line where nobody can be asked. Doubtful talk takes a `yes`."""
        recorded: list[Recorded] = []
        with quoting(typed):
            line = rest = self.meant(typed)
            while rest:
                intent, rest = self.interpreter(rest).read(rest, line)
                margin = Margin() if recorded else Margin(source=source, typed=line)
                if not isinstance(intent, Record):
                    raise not_a_line(intent)
                if not yes and (doubt := intent.gravity or (intent.mended and "mends a typo")):
                    raise Doubtful(intent.reading, doubt)
                recorded += self.enter(intent, margin)
        return recorded

    def enter(self, record: Record, margin: Margin) -> list[Recorded]:
        margins = [margin, *(Margin() for _ in record.statements)]
        recorded = map(self._enter, record.statements, margins)
        if not record.reading:
            return list(recorded)
        return [it._replace(reading=text) for it, text in zip(recorded, record.lines, strict=True)]

    def plan(self, requests: Iterable[Request]) -> Plan:
        return corrections.plan(self.history, requests, self.rolls, self.folder)

    def correct(
        self, plan: Plan, why: str = "", text: str = "", margin: Margin | None = None
    ) -> Entry:
        plan.require_possible()
        inserts = [edit for edit in plan.edits if edit.action == "insert"]
        number = self.next_number + max(len(inserts) - 1, 0)
        for edit in inserts[:-1]:
            self._append(self._entry("reserved", edit.text, Mark(number)))
        correction = Correction(plan.edits, tidy_reason(why))
        entry = self._entry("correction", text or plan.summary, correction)
        entry = replace(entry, restated=plan.restated, margin=margin or Margin())
        return self._append(entry, plan.state)

    def undo(self) -> Entry:
        return self._step_through("undo", self.history.in_force)

    def redo(self) -> Entry:
        return self._step_through("redo", self.history.undone)

    def _step_through(self, kind: Kind, stack: list[Entry]) -> Entry:
        if not stack:
            hint = "Only what was undone since the last new line can be." if kind == "redo" else ""
            raise LedgerError(f"There is nothing to {kind}.", hint)
        target = stack[-1]
        self._append(Entry(self.next_number, _now(), target.rules, kind, kind, Mark(target.number)))
        return target

    def _enter(self, statement: Statement, margin: Margin) -> Recorded:
        line, number = statement.line, self.next_number
        if margin.typed == line.text:
            margin = replace(margin, typed="")
        if statement.restates:
            return self._restate(line, statement.restates, margin)
        game = self.interpreter(line.text).game
        state = self.history.state if self.history.steps else statement.before
        draft, forced = statement.draft, statement.forced
        if not draft or state is not statement.before:
            draft, forced = lines.judge(game, state, number, line)
        events, margin = tuple(draft.events), replace(margin, forced=forced)
        entry = Entry(number, _now(), game.rules_tag, "line", line.text, line.command, events)
        self._append(replace(entry, margin=margin), draft.state)
        return Recorded(number, line.text, events, tuple(draft.warnings), state)

    def _restate(self, line: lines.Resolved, request: Request, margin: Margin) -> Recorded:
        target, position = request.entry, self.history.position(request.entry) or 0
        before, old = self.history.state_after(position), self.history.steps[position]
        plan = self.plan([request._replace(line=line.forced_because or "")])
        text = plan.edits[0].text
        if plan.conflicts:
            raise plan.conflicts[0].as_refusal(target, text)
        entry = self.correct(plan, text=line.text, margin=margin)
        # A roll that was held has its effects in the line that finished its round.
        held = not any(isinstance(it, DieRolled) for it in old.events)
        end = self.history.position(plan.restated[:2][-1].entry if held else target) or 0
        events = tuple(it for step in self.history.steps[position : end + 1] for it in step.events)
        return Recorded(entry.number, text, events, plan.warnings, before, target)

    def _entry(self, kind: Kind, text: str, command: Correction[Command] | Mark) -> Entry:
        return Entry(self.next_number, _now(), self.history.game.rules_tag, kind, text, command)

    def _append(self, entry: Entry, state_after: GameState | None = None) -> Entry:
        if any(self.sender):
            margin = replace(entry.margin, seat=self.sender.seat, key=self.sender.key)
            entry = replace(entry, margin=margin)
        row = codec.to_row(entry)
        seal = digest(self.history.seal.encode(), row)
        self.rows.append(row._replace(hash=seal))
        entry = replace(entry, hash=seal.decode())
        self.history.add(entry, state_after)
        self._interpreter = None
        return entry


def blank_line() -> Refusal:
    return Refusal("unreadable", "The line is blank or a comment.", "For example: turn")


def not_a_line(intent: Ask | Correct | Run) -> Refusal:
    if isinstance(intent, Correct):
        message = "That corrects an earlier line, which is never done without a preview."
        return Refusal("correction", message, "Mend that line itself, or give this one to `add`.")
    if isinstance(intent, Ask):
        hint = "Put it to `ask`, or to the prompt."
        return Refusal("question", "That is a question, so nothing was recorded.", hint)
    return Refusal("unreadable", "That is a command, and no line of the game.", "See `--help`.")


def _game_named_in(line: str) -> lines.AnyGame:
    """The game that a campaign's first line asks for."""
    verb, rest = first_word(line)
    if verb.rstrip(":") != "game":
        openings = listed((f"`game {name} TITLE`" for name in games.NAMES), "or")
        raise Refusal("no-game", "A campaign starts by naming its game.", f"Begin with {openings}.")
    name = first_word(rest)[0].rstrip(":,;")
    if name not in games.NAMES:
        raise unknown_word("game", name, games.NAMES)
    return games.load(name)


def tidy_reason(why: str) -> str:
    # The stop keeps a leading # or dash from being read as a comment or a bullet.
    return tidy(f".{why}")[1:].strip()


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
