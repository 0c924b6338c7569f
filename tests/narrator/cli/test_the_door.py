"""Exit status 0 means written, and 1 means not, whatever becomes of the output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Campaign

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def campaign(rivercity):
    Campaign.create("t.rivercity").record_all(["game street T", "note a", "note b", "note c"])
    rivercity("undo")
    Path("more.txt").write_text("note d\n")
    Path("fix.txt").write_text("void 2\n")


def run(command):
    """Unless the command redirects it, standard output is a pipe that nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as broken:
        shell = ["sh", "-c", f'"$0" -m narrator {command}', sys.executable]
        done = subprocess.run(shell, stdout=broken, stderr=subprocess.PIPE, text=True, check=False)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done.returncode


@pytest.mark.parametrize(
    "command",
    [
        *(f"add note d {it}" for it in ("", ">/dev/full", ">&-", ">&- 2>&-", ">/dev/full 2>&1")),
        "import more.txt 2>/dev/full",
        "undo >/dev/full",
        "redo >&-",
        "amend 2 note z --yes",
        "void 2 --yes >/dev/full",
        "insert 2 note z --yes 2>&1",
        "fix fix.txt --yes >&- 2>&-",
    ],
)
def test_an_entry_written_is_success(command):
    assert run(command) == 0
    assert len(Campaign.open("t.rivercity").history.entries) == 6


@pytest.mark.parametrize(
    "command", ["new --game street --title U", "backup u", "rebuild", "export -o u"]
)
def test_a_file_written_is_success(command):
    assert run(f"{command} >/dev/full 2>&1") == 0


@pytest.mark.parametrize(
    "command", ["export", "export >&-", "history >/dev/full", "void 2", "add bad 2>/dev/full"]
)
def test_nothing_written_is_failure(command):
    assert run(command) == 1
    assert len(Campaign.open("t.rivercity").history.entries) == 5
