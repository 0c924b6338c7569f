"""Noticing what becomes of the ledger's file, and keeping any lines that it loses."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ledger import Campaign, LedgerError
from ledger.model.entries import Entry
from ledger.transfer.parting import Parting, parting
from narrator.reports.audits import change_words
from narrator.story import privacy

ANOTHER_CAMPAIGN = (
    "Another campaign has taken this one's place on the laptop, so the table is shut."
)
_MOST_LISTED = 40


class Loss(NamedTuple):
    """Another file took the ledger's place. `report` says so, and where the lost lines are."""

    parting: Parting
    report: list[str]


class Watch:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._known: list[Entry] = list(campaign.history.entries)
        self._game = campaign.history.game
        self._stamp: object = None
        self.seal = campaign.seal
        # Until the laptop has shown them.
        self.losses: list[Loss] = []
        # The lost lines that each seat sent, until it has read of them.
        self.lost: dict[str, list[str]] = {}

    @property
    def is_another_campaign(self) -> bool:
        history = self._campaign.history
        return (
            history.entries[0].hash != self._known[0].hash or history.game_or_last is not self._game
        )

    def poll(self) -> None:
        """It is cheap if the file has not changed."""
        with suppress(OSError, LedgerError):
            found = self._campaign.path.stat()
            if (stamp := (found.st_mtime_ns, found.st_size, found.st_ino)) != self._stamp:
                self._campaign.refresh()
                self._stamp = stamp
        self.look()

    def refresh(self) -> None:
        self.look()
        self._campaign.refresh()
        self.look()

    def look(self) -> None:
        campaign = self._campaign
        if campaign.seal == self.seal:
            return
        was_ours, self.seal = self.seal == self._known[-1].hash, campaign.seal
        if self.is_another_campaign and not was_ours:
            return
        if lost := parting(self._known, campaign.history.entries):
            self.losses.append(Loss(lost, [self._what_happened(lost), *_keep(campaign.path, lost)]))
        if self.is_another_campaign:
            return
        if lost:
            hidden = privacy.private(self._known)
            gone = [it for it in self._known[lost.shared :] if it.number not in hidden]
            for seat in campaign.history.state.players:
                own = [it.text for it in gone if it.margin.seat == seat]
                self.lost.setdefault(seat, []).extend(own)
        self._known = list(campaign.history.entries)

    def rescue(self) -> list[str]:
        """When the file can no longer be read."""
        lost = parting(self._known, ())
        return _keep(self._campaign.path, lost) if lost else []

    def _what_happened(self, lost: Parting) -> str:
        path = self._campaign.path
        if self.is_another_campaign:
            return f"{path} now holds another campaign."
        if len(self._campaign.history.entries) > lost.shared:
            return f"{path} parted ways with this table after entry {lost.shared}."
        return f"{path} went back to entry {lost.shared}: an earlier copy took its place."


def _keep(ledger: Path, lost: Parting) -> list[str]:
    """Write the lines to a new file of notes beside the ledger, and say so."""
    lines = [*lost.lines, *(f"# To make again: {change_words(it)}" for it in lost.corrections)]
    if not lines:
        return ["No line in force was lost."]
    names = (f"{ledger.stem}-lost-lines{f'-{it}' if it > 1 else ''}.txt" for it in count(1))
    path = next(it for it in map(ledger.with_name, names) if not it.exists())
    try:
        path.write_bytes("".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        trouble = f"They could not be kept in {path} ({error.strerror}), so copy them from here."
        return ["These lines are gone:", *(f"  {it}" for it in lines), trouble]
    listed = [f"  {it}" for it in lines[-_MOST_LISTED:]]
    earlier = f", with {len(lines) - len(listed)} earlier ones" if len(lines) > len(listed) else ""
    return ["These lines are gone:", *listed, f"They are kept in {path}{earlier}."]
