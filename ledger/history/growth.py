"""Keeping a ledger within what its exports can be imported at."""

from collections.abc import Sequence

from ledger.history.history import History
from ledger.model import limits
from ledger.model.entries import Entry
from ledger.model.errors import Refusal, Remedy


class Growth:
    """A running tally, in which a pack counts as the lines that it is written out as."""

    def __init__(self) -> None:
        self._lines = self._bytes = self._counted = 0
        self._seal = ""

    def admit(self, history: History, first: int) -> None:
        """Refuse the entries from number `first` on, if they take the ledger past a limit."""
        last = history.entries[self._counted - 1 : self._counted]
        if [it.hash for it in last] != [self._seal]:
            self._lines = self._bytes = self._counted = 0
        self._count(history.entries[self._counted :])
        self._seal, self._counted = history.seal, len(history.entries)
        fresh, state = history.entries[first - 1 :], history.state
        if self._lines > limits.LINES:
            raise _full(f"{limits.LINES:,} lines")
        if self._bytes > limits.FILE_BYTES:
            raise _full(f"{limits.FILE_BYTES // 1_000_000} MB of text")
        if any(_verb(it) in ("Define", "LoadPack") for it in fresh) and (
            len(state.names()) - len(state.players) > limits.DEFINITIONS
        ):
            raise _full(f"{limits.DEFINITIONS:,} definitions")

    def _count(self, entries: Sequence[Entry]) -> None:
        self._lines += sum(len(it.events) if _verb(it) == "LoadPack" else 1 for it in entries)
        self._bytes += len("".join([it.text for it in entries]).encode()) + len(entries)


def _verb(entry: Entry) -> str:
    """Each game has its own commands for content, under the same names."""
    return type(entry.command).__name__


def _full(most: str) -> Refusal:
    hint = Remedy("Carry the characters into a next run.", "next-run")
    return Refusal("ledger-full", f"A campaign can have at most {most}.", hint)
