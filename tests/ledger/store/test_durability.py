"""Whatever happens to a writer, the file holds the whole entry or none of it."""

import multiprocessing
import os
import signal
import sqlite3
import time
from itertools import count
from random import Random

import pytest

from ledger import Campaign, LedgerError, Request
from ledger.transfer.verifying import verify
from tests.ledgers import dump

processes = multiprocessing.get_context("fork")


def import_more(campaign):
    notes = campaign.path.with_name("more.txt")
    notes.write_text("prize Sticky Tires\nturn\nMei: work 1 2\n")
    campaign.import_notes(notes)


INSERTS = [Request("insert", 19, "note One"), Request("insert", 19, "Mei: give $5 to Ahmed")]
WRITES = {
    "line": lambda it: it.record("prize Sticky Tires"),
    "two lines": lambda it: it.record("turn; Mei: work 1 2"),
    "import": import_more,
    "undo": lambda it: it.undo(),
    "correction": lambda it: it.correct(it.plan(INSERTS)),
    "late reroll": lambda it: it.record("Ahmed: reroll 4 to 1"),
    "rebuild": lambda it: it.rebuild(),
}


def interrupt(patch, at, action):
    """Call `action` in place of the statement with this index."""
    statements, connect = count(), sqlite3.connect

    class Connection(sqlite3.Connection):
        def execute(self, *arguments):
            if next(statements) == at:
                action()
            return super().execute(*arguments)

        def executemany(self, sql, rows):
            for row in rows:
                self.execute(sql, row)

    patch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Connection))


def fail():
    raise sqlite3.OperationalError("injected failure")


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def fails_at(statement, write):
    with pytest.MonkeyPatch.context() as patch:
        interrupt(patch, statement, fail)
        try:
            write()
        except LedgerError as error:
            assert "injected failure" in error.message
            return True
    return False


def dies_at(statement, write):
    def run():
        interrupt(pytest.MonkeyPatch(), statement, die)
        write()

    writer = processes.Process(target=run)
    writer.start()
    writer.join()
    assert writer.exitcode in (0, -signal.SIGKILL)
    return writer.exitcode != 0


@pytest.mark.parametrize("name", WRITES)
def test_a_failure_at_any_statement_leaves_no_trace(name, campaign):
    if name == "late reroll":
        campaign.undo()
    before, seal, sheets = campaign.path.read_bytes(), campaign.seal, campaign.view().sheets()
    statement = 0
    while fails_at(statement, lambda: WRITES[name](campaign)):
        assert campaign.path.read_bytes() == before, statement
        assert (campaign.seal, campaign.view().sheets()) == (seal, sheets), statement
        statement += 1
    verdict = verify(campaign.path)
    assert statement > 6
    assert (verdict.problems, verdict.seal) == ([], campaign.seal)
    assert (campaign.seal == seal) == (name == "rebuild")


@pytest.mark.parametrize("interrupted", [fails_at, dies_at])
def test_a_new_ledger_appears_whole_or_not_at_all(interrupted, campaign):
    path, statement = campaign.path.with_name("new.rivercity"), 0
    while interrupted(statement, lambda: Campaign.create(path).record("game street New")):
        assert not path.exists()
        statement += 1
    assert statement > 6
    assert verify(path).problems == []


def test_a_writer_killed_at_any_statement_leaves_no_trace(campaign):
    before, statement = dump(campaign.path), 0
    while dies_at(statement, lambda: campaign.record("turn; Mei: work 1 2")):
        assert verify(campaign.path).seal == campaign.seal
        assert dump(campaign.path) == before
        statement += 1
    assert statement > 6
    assert verify(campaign.path)[::2] == (30, [], None)


def keep_writing(path, pipe):
    campaign = Campaign.open(path)
    while True:
        campaign.record("Mei: adjust cash +1 because luck")
        pipe.send(campaign.seal)


def test_a_writer_killed_at_random_loses_no_acknowledged_entry(campaign):
    random, cash = Random(0), campaign.view().sheets()[2]["cash"] - len(campaign.history.entries)
    for _ in range(20):
        ours, theirs = processes.Pipe(duplex=False)
        writer = processes.Process(target=keep_writing, args=(campaign.path, theirs))
        writer.start()
        theirs.close()
        try:
            seals = [ours.recv()]
            time.sleep(random.uniform(0, 0.02))
        finally:
            writer.kill()
            writer.join()
        with ours, pytest.raises(EOFError):
            while True:
                seals.append(ours.recv())

        assert verify(campaign.path).problems == []
        campaign.refresh()
        hashes = [entry.hash for entry in campaign.history.entries]
        assert seals[-1] in hashes[-2:]
        assert set(seals) <= set(hashes)
        assert campaign.view().sheets()[2]["cash"] == cash + len(hashes)


def write_five(path, writer, barrier):
    campaign = Campaign.open(path)
    barrier.wait(60)
    for line in range(5):
        campaign.record(f"Mei: adjust cash +1 because writer {writer} line {line}")


def test_twelve_writers_at_once_all_succeed_on_one_chain(campaign):
    cash, barrier = campaign.view().sheets()[2]["cash"], processes.Barrier(12)
    writers = [
        processes.Process(target=write_five, args=(campaign.path, number, barrier))
        for number in range(12)
    ]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()

    assert [writer.exitcode for writer in writers] == [0] * 12
    assert len({entry.text for entry in campaign.refresh()}) == 60
    assert campaign.view().sheets()[2]["cash"] == cash + 60
    assert verify(campaign.path).problems == []


def test_a_ledger_can_be_made_on_a_disk_without_links(tmp_path, monkeypatch):
    def link(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", link)
    Campaign.create(tmp_path / "stick.rivercity").record("game street Stick")
    assert [it.name for it in tmp_path.iterdir()] == ["stick.rivercity"]
    assert verify(tmp_path / "stick.rivercity").problems == []


def test_of_two_who_create_one_ledger_the_second_is_refused(tmp_path):
    first, second = (Campaign.create(tmp_path / "one.rivercity") for _ in range(2))
    first.record("game street First")
    with pytest.raises(LedgerError, match="never overwritten"):
        second.record("game street Second")
    assert Campaign.open(first.path).seal == first.seal
