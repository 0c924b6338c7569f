"""Telling the prompt what the phones and other terminals have recorded."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ledger import Campaign, LedgerError
from ledger.history.scribe import Recorded
from ledger.language.text import fold
from ledger.model.entries import Entry
from ledger.model.events import TurnStarted
from narrator import games
from narrator.conversation.seats import Seats
from narrator.messages import Message
from narrator.talk import Shown

_MOST_TOLD = 10


class News:
    def __init__(self, campaign: Campaign, seats: Seats) -> None:
        self._campaign, self._seats = campaign, seats
        self._just_told: list[Entry] = []
        self._stamp: object = None

    def poll(self) -> None:
        """Read what others have written, if the file has changed. It is cheap if it has not."""
        with suppress(OSError, LedgerError):
            found = self._campaign.path.stat()
            if (stamp := (found.st_mtime_ns, found.st_size, found.st_ino)) != self._stamp:
                self._campaign.refresh()
                self._stamp = stamp
        self._seats.witness.look()

    def told(self, entries: list[Entry], show_odds: bool) -> Iterator[Shown]:
        if not entries:
            return
        for entry in entries:
            # In a new turn, the same words are a new line.
            is_turn = any(isinstance(it, TurnStarted) for it in entry.events)
            self._just_told = [entry] if is_turn else [*self._just_told, entry]
        presenter = games.presenter(self._campaign.view())
        for entry in entries[-_MOST_TOLD:]:
            seat = presenter.state.players.get(entry.margin.seat)
            source = f"{seat.name}'s phone" if seat else "another terminal"
            yield Message(f"Meanwhile, from {source}: #{entry.number} {entry.text}")
            for it in self._seats.answered.get(entry.hash, ()):
                yield it._replace(indent=f"  {it.indent}")
        last, history = entries[-1], self._campaign.history
        if history.steps[-1].number == last.number:
            before = history.state_after(len(history.steps) - 1)
            recorded = Recorded(last.number, last.text, last.events, (), before)
            yield from presenter.follow_up([recorded], show_odds)

    def overtook(self, text: str) -> bool:
        """Whether what was told since the last asking already says this, or spoils an undo."""
        told, self._just_told = self._just_told, []
        if fold(text) in ("undo", "redo"):
            return bool(told)
        dice = re.sub(r"\D", "", text)
        return any(
            fold(it.text) == fold(text)
            or (len(dice) > 1 and not it.margin.seat and dice == re.sub(r"\D", "", it.text))
            for it in told
        )
