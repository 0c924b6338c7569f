"""Turning lines into entries, in memory. The campaign then stores them in one transaction."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from random import Random, SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from ledger.history import codec, corrections
from ledger.history.corrections import Plan, Request
from ledger.history.history import History
from ledger.language import lines, pasted, wrapping
from ledger.language.scope import Scope
from ledger.language.text import tidy
from ledger.model.entries import Correction, Entry, Kind, Margin, Mark, Source
from ledger.model.errors import Doubtful, LedgerError, Refusal, quoting
from ledger.model.events import DieRolled
from ledger.model.game import Game
from ledger.model.kinds import Command, Event
from ledger.model.state import GameState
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
    """A player at their own phone. They send only their own lines, and those `agreed` with."""

    seat: str
    key: str = ""
    agreed: str = ""

    def require_right(self, game: Game[GameState], state: GameState, line: lines.Resolved) -> None:
        lines.require_own(game, state, line, self.agreed or self.seat)
        if line.command.partner != (self.seat if self.agreed else None):
            raise Refusal("needs-consent", "An offer goes on a line of its own.")


class Scribe:
    def __init__(self, history: History, random: Random | None = None) -> None:
        self.history = history
        self.random = random or SystemRandom()
        self.folder = Path()
        self.sender: Sender | None = None
        self.rows: list[Row] = []

    @property
    def next_number(self) -> int:
        return len(self.history.entries) + 1

    def scope(self, state: GameState, entry: int) -> Scope[GameState]:
        folder = None if self.sender else self.folder
        if self.history.steps and entry == self.next_number and state is self.history.state:
            return lines.Present(self.history, self.random, folder)
        return Scope(state, entry, self.random, folder)

    def record(self, typed: str, source: Source | None = None, yes: bool = False) -> list[Recorded]:
        """Enter one typed line, which may hold several statements. Doubtful talk takes a `yes`."""
        recorded: list[Recorded] = []
        with quoting(typed):
            line = rest = self.meant(typed)
            while rest:
                statements, rest = self._next_statements(rest, yes)
                reading = "; ".join(it.text for it in statements)
                for statement in statements:
                    margin = Margin() if recorded else Margin(source=source, typed=line)
                    try:
                        entered = self._enter(statement, margin)
                    except Refusal as refusal:
                        refusal.part = statement.text if statement.text != line else ""
                        raise
                    if statement.is_talk:
                        entered = entered._replace(reading=statement.text)
                        if not yes:
                            _require_light(entered, reading)
                    recorded.append(entered)
        return recorded

    def _next_statements(self, line: str, yes: bool) -> tuple[list[lines.Statement], str]:
        game, state = self._game_and_state(line)
        scope = self.scope(state, self.next_number)
        try:
            return lines.next_statements(game, scope, line)
        except Refusal as refusal:
            if not self.history.steps or ":" in line or ";" in line:
                raise
            try:
                statements, _ = lines.next_statements(
                    game, scope, self.history.matcher().respelled(line)
                )
            except Refusal:
                raise refusal from None
            if not yes:
                raise Doubtful("; ".join(it.text for it in statements), "mends a typo") from None
            return [it._replace(is_talk=True) for it in statements], ""

    def meant(self, typed: str) -> str:
        """The tidied line, less any wrapping that keeps it from being read."""
        line = wrapping.narrowed(tidy(typed))
        if not self.history.steps and (opening := wrapping.opening(line)):
            return opening[1]
        if not self.history.steps:
            return [line, *wrapping.unwrapped(line)][-1]
        return pasted.unwrapped(self.history.game, self.present(), line)

    def present(self) -> Scope[GameState]:
        return self.scope(self.history.state, self.next_number)

    def plan(self, requests: Iterable[Request]) -> Plan:
        return corrections.plan(self.history, requests, self.scope)

    def correct(
        self, plan: Plan, why: str = "", text: str = "", margin: Margin | None = None
    ) -> Entry:
        plan.require_possible()
        inserts = [edit for edit in plan.edits if edit.action == "insert"]
        number = self.next_number + max(len(inserts) - 1, 0)
        for edit in inserts[:-1]:
            self._append(self._entry(plan.game, "reserved", edit.text, Mark(number)))
        correction = Correction(plan.edits, tidy_reason(why))
        entry = self._entry(plan.game, "correction", text or plan.summary, correction)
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
        mark = Mark(target.number)
        self._append(Entry(self.next_number, _now(), target.rules, kind, kind, mark))
        return target

    def _game_and_state(self, statement: str) -> tuple[Game[GameState], GameState]:
        if self.history.steps:
            return self.history.game, self.history.state
        game = lines.game_named_in(statement)
        return game, game.state_type()

    def _enter(self, statement: lines.Statement, margin: Margin) -> Recorded:
        game, state = self._game_and_state(statement.text)
        number = self.next_number
        line = lines.resolve(game, self.scope(state, number), statement)
        if self.sender:
            self.sender.require_right(game, state, line)
        if margin.typed == line.text:
            margin = replace(margin, typed="")
        if restatement := game.restate(self.history.steps, state, line.command):
            return self._restate(line, *restatement, margin)
        draft, forced = lines.judge(game, state, number, line)
        entry = self._entry(game, "line", line.text, line.command)
        events = tuple(draft.events)
        self._append(
            replace(entry, events=events, margin=replace(margin, forced=forced)), draft.state
        )
        return Recorded(number, line.text, events, tuple(draft.warnings), state)

    def _restate(
        self, line: lines.Resolved, target: int, command: Command, margin: Margin
    ) -> Recorded:
        position = self.history.position(target) or 0
        before, old = self.history.state_after(position), self.history.steps[position]
        why = line.forced_because or (old.forced.why if old.forced else None)
        text = lines.spelled(self.history.game, before, command, why)
        plan = self.plan([Request("amend", target, text)])
        if plan.conflicts:
            raise plan.conflicts[0].as_refusal(target, text)
        entry = self.correct(plan, text=line.text, margin=margin)
        # A roll that was held has its effects in the line that finished its round.
        held = not any(isinstance(it, DieRolled) for it in old.events)
        end = self.history.position(plan.restated[:2][-1].entry if held else target) or 0
        events = tuple(it for step in self.history.steps[position : end + 1] for it in step.events)
        return Recorded(entry.number, text, events, plan.warnings, before, target)

    def _entry(
        self,
        game: Game[GameState],
        kind: Kind,
        text: str,
        command: Command | Correction[Command] | Mark,
    ) -> Entry:
        rules = f"{game.name}/{game.rules_version}"
        return Entry(self.next_number, _now(), rules, kind, text, command)

    def _append(self, entry: Entry, state_after: GameState | None = None) -> Entry:
        if self.sender:
            margin = replace(entry.margin, seat=self.sender.seat, key=self.sender.key)
            entry = replace(entry, margin=margin)
        row = codec.to_row(entry)
        seal = digest(self.history.seal.encode(), row)
        self.rows.append(row._replace(hash=seal))
        entry = replace(entry, hash=seal.decode())
        self.history.add(entry, state_after)
        return entry


def _require_light(entered: Recorded, reading: str) -> None:
    for event in entered.events:
        if gravity := event.gravity(playing=entered.before.turn > 0):
            raise Doubtful(reading, gravity)


def tidy_reason(why: str) -> str:
    # The stop keeps a leading # or dash from being read as a comment or a bullet.
    return tidy(f".{why}")[1:].strip()


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
