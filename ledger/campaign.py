"""The way in: open a ledger, record a line, correct one, look back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from ledger.history import codec, projections
from ledger.history.corrections import Plan, Request
from ledger.history.growth import Growth
from ledger.history.history import History
from ledger.history.scribe import Recorded, Scribe, Sender
from ledger.history.view import GameView, View, require_entry
from ledger.model.entries import Entry, Step
from ledger.model.errors import BrokenChain, Problems, Refusal, Stale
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

    def record(
        self, line: str, seal: str | None = None, sender: Sender | None = None, yes: bool = False
    ) -> list[Recorded]:
        """Record a line. Given a `seal`, only if that is still the newest entry's hash."""
        with self._writing(seal) as scribe:
            scribe.sender = sender
            if recorded := scribe.record(line, yes=yes):
                self._growth.admit(scribe.history, recorded[0].entry)
                return recorded
            raise Refusal("unreadable", "The line is blank or a comment.", "For example: turn")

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
            return importing.run(Scribe(History(self.history.entries)), notes, said, progress)
        try:
            with self._writing(seal) as scribe:
                return importing.run(scribe, notes, said, progress)
        except Problems:
            # Looking past a bad line leaves states behind that no events lead to.
            self.history = History(self.history.entries)
            raise

    def undo(self, seal: str | None = None, sender: Sender | None = None) -> Entry:
        """Cancel the newest line or correction in force, and return it."""
        with self._writing(seal) as scribe:
            scribe.sender = sender
            return scribe.undo()

    def redo(self, seal: str | None = None) -> Entry:
        with self._writing(seal) as scribe:
            return scribe.redo()

    def plan(self, requests: Iterable[Request]) -> Plan:
        """Work out a correction without writing it."""
        return Scribe(self.history, self._random).plan(requests)

    def correct(self, plan: Plan, why: str = "") -> Entry:
        with self._writing(plan.seal) as scribe:
            return scribe.correct(plan, why)

    def rebuild(self) -> None:
        with file.writing(self.path) as transaction:
            self._catch_up(transaction)
            self._rebuild(transaction)

    def backup(self, destination: str | PathLike[str]) -> None:
        file.copy(self.path, Path(destination))

    def restore(self, rows: Iterable[chain.Row]) -> None:
        """Fill a new ledger with another's entries, byte for byte."""
        rows = list(chain.unbroken(rows))
        self.history = History(map(codec.from_row, rows))
        self._create(rows)

    @contextmanager
    def _writing(self, seal: str | None = None) -> Iterator[Scribe]:
        scribe = Scribe(self.history, self._random)
        try:
            if not self.history.entries:
                yield scribe
                self._create(scribe.rows)
                return
            with file.writing(self.path) as transaction:
                self._catch_up(transaction)
                if seal not in (None, self.seal):
                    raise Stale
                scribe.history = self.history
                old = list(self.history.steps)
                yield scribe
                transaction.append(scribe.rows)
                self._project(transaction, old)
        except BaseException:
            if scribe.rows:
                self.history = History(self.history.entries[: scribe.rows[0].number - 1])
            raise

    def _create(self, rows: list[chain.Row]) -> None:
        with file.creating(self.path) as transaction:
            transaction.append(rows)
            self._rebuild(transaction)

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

    def _project(self, transaction: file.Transaction, old: list[Step]) -> None:
        history, changes = self.history, None
        shared = _shared_steps(old, history.steps)
        if (
            shared
            and len(old) - shared <= _MOST_STEPS_PATCHED
            and transaction.has_tables(history.game.tables)
        ):
            before = history.state_after(shared)
            changes = projections.changes(
                history.game, before, old[shared:], history.steps[shared:]
            )
        if changes is None:
            self._rebuild(transaction)
        else:
            transaction.change_tables(changes)

    def _rebuild(self, transaction: file.Transaction) -> None:
        game = self.history.game_or_last
        transaction.recreate_tables(projections.contents(game, self.history.steps))


def _shared_steps(old: list[Step], new: list[Step]) -> int:
    """How many steps the two have in common before they part."""
    for index, (was, now) in enumerate(zip(old, new, strict=False)):
        if was is not now and was != now:
            return index
    return min(len(old), len(new))
