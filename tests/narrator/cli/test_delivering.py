"""Output reaches a poor console, and a file is written whole or not at all."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import LedgerError
from narrator.cli import output
from narrator.shown import Delivery
from tests.table import EXAMPLES


def test_a_full_disk_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.write_text(data[:2].decode(), encoding="utf-8")
        raise OSError(errno.ENOSPC, "No space left on device")

    page = tmp_path / "recap.md"
    output.show([Delivery("old", page)])
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(LedgerError, match="No space"):
        output.show([Delivery("new words", page)])
    assert list(tmp_path.iterdir()) == [page]
    assert page.read_text(encoding="utf-8") == "old"


def test_a_console_that_is_only_ascii_gets_an_answer(rivercity):
    rivercity("import", EXAMPLES / "worked-example.txt")
    rivercity("add", "Ahmed: rename 拓海 Ōtomo")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "narrator", "sheet"]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "Juniper" in done.stdout.decode("ascii")
