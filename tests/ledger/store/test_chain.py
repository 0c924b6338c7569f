import sqlite3
from contextlib import closing

import pytest

from ledger import Campaign
from ledger.model.errors import BrokenChain, TooNew
from ledger.store.chain import Row
from ledger.transfer.verifying import sound_rows, verify
from tests.ledgers import rewrite, tamper

SWAP = """
UPDATE entries SET number = -14 WHERE number = 14;
UPDATE entries SET number = 14 WHERE number = 15;
UPDATE entries SET number = 15 WHERE number = -14;
"""
EDITS = [f"UPDATE entries SET {it} = {it} || ' ' WHERE number = 14" for it in Row._fields[1:]]


@pytest.mark.parametrize(
    "script",
    [
        *EDITS,
        "UPDATE entries SET text = CAST(x'ff' AS TEXT) WHERE number = 14",
        "DELETE FROM entries WHERE number = 14",
        "DELETE FROM entries WHERE number = 14; UPDATE entries SET number = number - 1 "
        "WHERE number > 14",
        SWAP,
    ],
)
def test_editing_deleting_or_reordering_is_caught_where_it_starts(script, campaign):
    tamper(campaign.path, script)
    assert verify(campaign.path).damaged_entry == 14
    with pytest.raises(BrokenChain, match="entry 14"):
        Campaign.open(campaign.path)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET text = 'x'",
        "DELETE FROM entries WHERE number = 28",
        "INSERT OR REPLACE INTO entries SELECT * FROM entries WHERE number = 28",
    ],
)
def test_the_file_itself_refuses_to_change_an_entry(statement, campaign):
    campaign.rebuild()
    with (
        closing(sqlite3.connect(campaign.path)) as database,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        database.execute(statement)


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: rows[:-3],
        lambda rows: [it._replace(text=it.text.replace(b"65 28", b"15 28")) for it in rows],
    ],
    ids=["dropped tail", "rehashed"],
)
def test_a_careful_rewrite_is_caught_only_with_a_seal(change, campaign):
    rewrite(campaign.path, change)
    Campaign(campaign.path).rebuild()
    assert verify(campaign.path).problems == []
    assert "No entry has that seal" in verify(campaign.path, campaign.seal[:16]).problems[0]


def test_a_rewrite_that_makes_no_sense_is_reported_too(campaign):
    rewrite(campaign.path, lambda rows: rows[:5] + rows[6:])
    first, second = verify(campaign.path, campaign.seal).problems
    assert "rewritten" in first
    assert "No entry has that seal" in second


def test_an_event_of_a_later_release_asks_for_an_upgrade(campaign):
    rewrite(
        campaign.path,
        lambda rows: [*rows[:-1], rows[-1]._replace(events=b'[{"type":"hover/1"}]')],
    )
    with pytest.raises(TooNew, match="Entry 28"):
        Campaign.open(campaign.path)


def test_a_file_cut_short_gives_up_what_is_left_and_never_passes(campaign):
    whole, (rows, _), saved = campaign.path.read_bytes(), sound_rows(campaign.path), set()
    for size in range(8192, len(whole), 2048):
        campaign.path.write_bytes(whole[:size])
        sound, _ = sound_rows(campaign.path)
        assert sound == rows[: len(sound)]
        assert "damaged" in verify(campaign.path).problems[0]
        saved.add(len(sound))
    assert len(saved) > 2
    assert max(saved) == len(rows)
