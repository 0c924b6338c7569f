"""Noticing what becomes of the ledger's file, and keeping any lines that it loses."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ledger import LedgerError
from ledger.core.entries import Entry
from ledger.transfer.parting import Parting, parting
from narrator.messages import Message, explained
from narrator.reports.audits import change_words
from narrator.talk import Desk, Talk, agrees

_MOST_LISTED = 40


class AnotherCampaign(Exception):
    """The file is no longer the campaign that the table was playing."""


class Watch:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._campaign = desk, desk.campaign
        self._game = desk.campaign.history.game
        self._lost = False
        self.look()

    def look(self) -> None:
        """The table has now seen every entry that was read."""
        self.seen = list(self._campaign.history.entries)

    def news(self, phones_only: bool = False) -> list[Entry]:
        """What was added since the table last looked. Anything worse waits for `catch_up`."""
        entries, known = self._campaign.history.entries, len(self.seen)
        if len(entries) <= known or entries[known - 1].hash != self.seen[-1].hash:
            return []
        if not self._campaign.history.in_force:
            return []
        if phones_only and not all(it.margin.seat for it in entries[known:]):
            return []
        self.look()
        return self.seen[known:]

    def catch_up(self, own: bool = False) -> Talk[bool]:
        """Say what became of the file since the table last looked, if anything."""
        self._campaign.refresh()
        seen, path = self.seen, self._campaign.path
        self.look()
        lost = parting(seen, self.seen)
        if (lost and not lost.shared) or self._campaign.history.game_or_last is not self._game:
            yield Message(f"{path} now holds another campaign, so the prompt closes.")
            yield from self._rescue(lost)
            raise AnotherCampaign
        news = self.seen[lost.shared if lost else len(seen) :]
        if lost and news:
            yield Message(
                f"{path} parted ways with this table after entry {lost.shared}. It now has:"
            )
        elif lost:
            yield Message(
                f"{path} went back to entry {lost.shared}: an earlier copy took its place."
            )
        elif news and not own:
            yield Message("Meanwhile, from another terminal:")
        for entry in news[-10:] if lost or not own else ():
            yield Message(f"#{entry.number} {entry.text}", "  ")
        if lost:
            yield from self._offer_again(lost)
        return bool(lost or news)

    def leave(self) -> Talk[None]:
        try:
            yield from self.catch_up()
        except LedgerError as error:
            yield from (*explained(error), *self._rescue(parting(self.seen, ())))
        else:
            saved = "The rest" if self._lost else "Everything"
            yield Message(f"{saved} is saved in {self._campaign.path}.")

    def _rescue(self, lost: Parting | None) -> Iterator[Message]:
        return map(Message, _keep(self._campaign.path, lost) if lost else ())

    def _offer_again(self, lost: Parting) -> Talk[None]:
        yield from self._rescue(lost)
        earlier, self._lost = self._lost, self._lost or bool(_gone(lost))
        if lost.lines and (yield from agrees("Record them again?", "y")):
            for line in lost.lines:
                yield from self._desk.answers(self._desk.record(line))
            self._lost = earlier or bool(lost.corrections)


def _gone(lost: Parting) -> list[str]:
    return [*lost.lines, *(f"# To make again: {change_words(it)}" for it in lost.corrections)]


def _keep(ledger: Path, lost: Parting) -> list[str]:
    """Write the lines to a new file of notes beside the ledger, and say so."""
    if not (lines := _gone(lost)):
        return ["No line in force was lost."]
    names = (f"{ledger.stem}-lost-lines{f'-{it}' if it > 1 else ''}.txt" for it in count(1))
    path = next(it for it in map(ledger.with_name, names) if not it.exists())
    try:
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    except OSError as error:
        trouble = f"They could not be kept in {path} ({error.strerror}), so copy them from here."
        return ["These lines are gone:", *(f"  {it}" for it in lines), trouble]
    listed = [f"  {it}" for it in lines[-_MOST_LISTED:]]
    earlier = f", with {len(lines) - len(listed)} earlier ones" if len(lines) > len(listed) else ""
    return ["These lines are gone:", *listed, f"They are kept in {path}{earlier}."]
