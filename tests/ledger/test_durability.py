import os
from contextlib import closing
from pathlib import PureWindowsPath

from ledger import Campaign
from ledger.store import file


def test_commits_and_new_names_are_synced(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda it: synced.append(os.fstat(it).st_ino))
    (safe := tmp_path / "safe").mkdir()
    campaign = Campaign.create(tmp_path / "t.rivercity")
    campaign.record("game street T")
    campaign.backup(safe / "copy")
    assert synced == [tmp_path.stat().st_ino, safe.stat().st_ino]
    with closing(file._connect(campaign.path)) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (3,)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_windows_share_is_no_host():
    assert file._uri(PureWindowsPath(r"\\server\share\a#")) == "file:////server/share/a%23?mode=rw"
    assert file._uri(PureWindowsPath(r"C:\a")) == "file:///C:/a?mode=rw"
