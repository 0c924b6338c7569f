"""The way in: open a ledger, record a line, correct one, look back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from ledger.history import codec, projections
from ledger.history.corrections import Plan
from ledger.history.growth import Growth
from ledger.history.history import History
from ledger.history.scribe import Recorded, Scribe, blank_line
from ledger.history.view import GameView, View, require_entry
from ledger.language.intents import Request
from ledger.language.scope import Rolls
from ledger.model.entries import Entry, Step
from ledger.model.errors import BrokenChain, Stale
from ledger.store import chain, file

if TYPE_CHECKING:
    from ledger.transfer.importing import Imported, Notes

# A correction that reaches further back than this rebuilds the projections, which is quicker.
_MOST_STEPS_PATCHED = 50


class Campaign:
    """One ledger file. No lock is held between calls, and each call writes all or nothing."""

    def __init__(self, path: str | PathLike[str], random: Random | None = None) -> None:
        self.path = Path(path)
        self.history = History()
        self._random = random
        self._growth = Growth()

    @classmethod
    def open(cls, path: str | PathLike[str], random: Random | None = None) -> Self:
        campaign = cls(path, random)
        campaign.refresh()
        return campaign

    @classmethod
    def create(cls, path: str | PathLike[str], random: Random | None = None) -> Self:
        """A new campaign. Its file appears with its first entry."""
        file.require_absent(Path(path))
        return cls(path, random)

    @property
    def seal(self) -> str:
        """The hash of the newest entry that this object has seen."""
        return self.history.seal

    def refresh(self) -> list[Entry]:
        """Read the entries that others have written meanwhile."""
        with file.reading(self.path) as transaction:
            return self._catch_up(transaction)

    def view(
        self, at: int | None = None, turn: int | None = None, as_recorded: int | None = None
    ) -> GameView:
        history = self.history
        if as_recorded is not None:
            require_entry(history.entries, as_recorded)
            history = History(history.entries[:as_recorded])
        view: GameView = View(history)
        if turn is not None:
            view = view.until_turn(turn)
        if at is not None:
            view = view.until_entry(at)
        return view

    def record(self, line: str, seal: str | None = None, yes: bool = False) -> list[Recorded]:
        """Record a line. Given a `seal`, only if that is still the newest entry's hash."""
        with self._writing(seal) as scribe:
            if recorded := scribe.record(line, yes=yes):
                return recorded
            raise blank_line()

    def record_all(self, lines: Iterable[str]) -> None:
        with self._writing() as scribe:
            for line in lines:
                scribe.record(line)

    def import_notes(
        self,
        notes: "str | PathLike[str] | Notes",
        check: bool = False,
        fresh: bool = False,
        progress: Callable[[int, int], None] | None = None,
        grown: bool = False,
        yes: bool = False,
        answers: Mapping[str, bool] | None = None,
        seal: str | None = None,
    ) -> "Imported":
        """Record a file of notes. `check` writes nothing. `fresh` says that every line is new, and
        `grown` that they continue an earlier import. `yes` accepts every doubtful line, and
        `answers` says of single lines, by their place, whether to record them."""
        from ledger.transfer import importing

        notes = notes if isinstance(notes, importing.Notes) else importing.Notes.read(Path(notes))
        said = importing.Answers(fresh, grown, yes, answers or {})
        if check:
            return importing.run(self.scribe(), notes, said, progress)
        with self._writing(seal) as scribe:
            return importing.run(scribe, notes, said, progress)

    def undo(self, seal: str | None = None) -> Entry:
        """Cancel the newest line or correction in force, and return it."""
        with self._writing(seal) as scribe:
            return scribe.undo()

    def redo(self, seal: str | None = None) -> Entry:
        with self._writing(seal) as scribe:
            return scribe.redo()

    def plan(self, requests: Iterable[Request]) -> Plan:
        """Work out a correction without writing it."""
        return self.scribe().plan(requests)

    def correct(self, plan: Plan, why: str = "") -> Entry:
        with self._writing(plan.seal) as scribe:
            return scribe.correct(plan, why)

    def rebuild(self) -> None:
        with file.writing(self.path) as transaction:
            self._catch_up(transaction)
            _rebuild(transaction, self.history)

    def backup(self, destination: str | PathLike[str]) -> None:
        file.copy(self.path, Path(destination))

    def restore(self, rows: Iterable[chain.Row]) -> None:
        """Fill a new ledger with another's entries, byte for byte."""
        rows = list(chain.unbroken(rows))
        self._create(History(map(codec.from_row, rows)), rows)

    def rolls(self) -> Rolls:
        return Rolls(self._random)

    def scribe(self, rolls: Rolls | None = None) -> Scribe:
        """One who writes in a draft, which is lost unless it is committed."""
        return Scribe(self.history.fork(), rolls or self.rolls())

    def commit(self, scribe: Scribe) -> None:
        """Store a draft, unless the ledger has moved on since it was begun."""
        if scribe.rows:
            begun = scribe.history.entries[: scribe.rows[0].number - 1]
            with self._writing(begun[-1].hash if begun else None, scribe):
                pass

    @contextmanager
    def _writing(self, seal: str | None = None, scribe: Scribe | None = None) -> Iterator[Scribe]:
        if not self.history.entries:
            yield (scribe := scribe or self.scribe())
            self._admit(scribe)
            self._create(scribe.history, scribe.rows)
            return
        with file.writing(self.path) as transaction:
            self._catch_up(transaction)
            if seal not in (None, self.seal):
                raise Stale
            yield (scribe := scribe or self.scribe())
            self._admit(scribe)
            transaction.append(scribe.rows)
            _project(transaction, self.history.steps, scribe.history)
        self.history = scribe.history

    def _admit(self, scribe: Scribe) -> None:
        """A full ledger can still be corrected."""
        fresh = scribe.history.entries[len(self.history.entries) :]
        if any(it.kind == "line" for it in fresh):
            self._growth.admit(scribe.history, fresh[0].number)

    def _create(self, history: History, rows: list[chain.Row]) -> None:
        with file.creating(self.path) as transaction:
            transaction.append(rows)
            _rebuild(transaction, history)
        self.history = history

    def _catch_up(self, transaction: file.Transaction) -> list[Entry]:
        known = len(self.history.entries)
        rows = transaction.rows(known or None)
        if known and (last := next(rows, None)) and last.hash.decode() == self.seal:
            fresh = list(map(codec.from_row, chain.unbroken(rows, known, last.hash)))
            for entry in fresh:
                self.history.add(entry)
            return fresh
        # The first look, or a sync tool has put another copy in the file's place.
        entries = list(map(codec.from_row, chain.unbroken(transaction.rows() if known else rows)))
        if not entries:
            raise BrokenChain(1, "it is missing")
        self.history = History(entries)
        return entries


def _project(transaction: file.Transaction, old: list[Step], history: History) -> None:
    shared, changes = _shared_steps(old, history.steps), None
    is_recent = shared and len(old) - shared <= _MOST_STEPS_PATCHED
    if is_recent and transaction.has_tables(history.game.tables):
        before = history.state_after(shared)
        changes = projections.changes(history.game, before, old[shared:], history.steps[shared:])
    if changes is None:
        _rebuild(transaction, history)
    else:
        transaction.change_tables(changes)


def _rebuild(transaction: file.Transaction, history: History) -> None:
    transaction.recreate_tables(projections.contents(history.game_or_last, history.steps))


def _shared_steps(old: list[Step], new: list[Step]) -> int:
    """How many steps the two have in common before they part."""
    for index, (was, now) in enumerate(zip(old, new, strict=False)):
        if was is not now and was != now:
            return index
    return min(len(old), len(new))
