"""Noticing what becomes of the ledger's file, and keeping any lines that it loses."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Protocol

from ledger import Campaign, LedgerError
from ledger.model.entries import Entry
from ledger.transfer.parting import Parting, parting
from narrator.messages import Message, explained
from narrator.reports.audits import change_words
from narrator.story import privacy
from narrator.talk import Desk, Talk, agrees

ANOTHER_CAMPAIGN = (
    "Another campaign has taken this one's place on the laptop, so the table is shut."
)
_MOST_LISTED = 40


class AnotherCampaign(Exception):
    """The file is no longer the campaign that the table was playing."""


class Witness:
    """The phones' watch, which needs nobody at the prompt."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.start()

    def start(self) -> None:
        self._known, self.seal = list(self._campaign.history.entries), self._campaign.seal
        self._report: list[str] = []
        # The entries before the file was replaced, until the prompt takes them.
        self.replaced: list[Entry] = []
        # The lost lines that each seat sent, until it has read of them.
        self.lost: dict[str, list[str]] = {}

    @property
    def is_another_campaign(self) -> bool:
        return self._campaign.history.entries[0].hash != self._known[0].hash

    def look(self) -> None:
        campaign = self._campaign
        if campaign.seal == self.seal:
            return
        was_ours, self.seal = self.seal == self._known[-1].hash, campaign.seal
        if self.is_another_campaign and not was_ours:
            return
        if lost := parting(self._known, campaign.history.entries):
            self.replaced = self.replaced or self._known
            what = "Another copy" if lost.shared else "Another campaign"
            self._report += [f"{what} took the place of {campaign.path}."]
            self._report += _keep(campaign.path, lost)
        if self.is_another_campaign:
            return
        if lost:
            hidden = privacy.private(self._known)
            gone = [it for it in self._known[lost.shared :] if it.number not in hidden]
            for seat in campaign.history.state.players:
                own = [it.text for it in gone if it.margin.seat == seat]
                self.lost.setdefault(seat, []).extend(own)
        self._known = list(campaign.history.entries)

    def report(self) -> list[Message]:
        """What is new, for a laptop that has no prompt."""
        report, self._report = self._report, []
        return [*map(Message, report)]


class _Witnessed(Protocol):
    witness: Witness


class _Table(Desk, Protocol):
    @property
    def seats(self) -> _Witnessed: ...


class Watch:
    def __init__(self, desk: _Table) -> None:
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
        witness = self._desk.seats.witness
        witness.look()
        replaced, witness.replaced = witness.replaced, []
        # It may have taps that the prompt never got to show.
        if replaced and (len(replaced) > len(seen) or not parting(seen, self.seen)):
            seen = replaced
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
            yield from self._offer_again(lost, [it.text for it in news if it.margin.seat])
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

    def _offer_again(self, lost: Parting, tapped_since: list[str]) -> Talk[None]:
        yield from self._rescue(lost)
        lost = lost._replace(lines=[it for it in lost.lines if it not in tapped_since])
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
    paths = map(ledger.with_name, names)
    text = "".join(f"{line}\n" for line in lines).encode()
    path = next(paths)
    try:
        # The phones' watch and the prompt's both come here, and one file will do.
        while path.exists() and path.read_bytes() != text:
            path = next(paths)
        path.write_bytes(text)
    except OSError as error:
        trouble = f"They could not be kept in {path} ({error.strerror}), so copy them from here."
        return ["These lines are gone:", *(f"  {it}" for it in lines), trouble]
    listed = [f"  {it}" for it in lines[-_MOST_LISTED:]]
    earlier = f", with {len(lines) - len(listed)} earlier ones" if len(lines) > len(listed) else ""
    return ["These lines are gone:", *listed, f"They are kept in {path}{earlier}."]
