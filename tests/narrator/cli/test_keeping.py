import csv
import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from contextvars import ContextVar
from pathlib import Path

import pytest

from ledger.store import file
from tests.ledgers import NOTES, REPAIRS, first_lines, tamper

READS = ["status", "sheet", "standings", "history", "audit", "verify", "export", "backup copy"]
WRITES = ["add turn", "import more.txt", "undo", "void 22 --yes", "rebuild"]


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture
def refused(rivercity):
    """Each command fails with these words, and leaves every file as it was."""
    Path("more.txt").write_text("note More\n")

    def refused(commands, words, *options):
        before = folder()
        for command in commands:
            result = rivercity(*command.split(), *options, status=1)
            assert words in result.stderr, command
            assert folder() == before, command

    return refused


@pytest.fixture
def corrected(rivercity, ledger):
    Path("repairs.txt").write_text(REPAIRS + "insert 19: note One\ninsert 19: note Two\n")
    rivercity("fix", "repairs.txt", "--why", "misread", "--yes")
    rivercity("undo")
    rivercity("redo")
    return ledger


def test_a_bad_line_is_located_quoted_explained_and_mended(rivercity, refused):
    Path("bad.txt").write_text(first_lines(9) + "\n# Next\nJunpier: work 3 5\nturn\nturn 7\n")
    refused(["import bad.txt"], "bad.txt:12: No driver is called “Junpier”.\n  > Junpier: work")
    refused(["import bad.txt"], "Try: Juniper: work 3 5")
    refused(["import bad.txt"], "bad.txt:14: The next turn is 3, not 7.\n  > turn 7\n")


def test_an_illegal_line_keeps_the_good_ones_before_it_out(ledger, refused):
    Path("bad.txt").write_text("prize Sticky Tires\nMei: work 1 1\n")
    refused(["import bad.txt"], "bad.txt:2: Mei already raced this turn")
    refused(["add prize Sticky Tires; Mei: work 1 1"], "one action a turn")


@pytest.mark.parametrize(
    ("content", "words"), [(b"note caf\xe9", "not UTF-8"), (b"# Hm", "no lines"), (b"{x", "bad:1")]
)
def test_unreadable_notes_are_refused(content, words, refused):
    refused(["import bad"], "Cannot read bad")
    Path("bad").write_bytes(content)
    refused(["import bad"], words)


def test_a_missing_ledger_is_named_and_not_created(refused):
    commands = [it for it in READS + WRITES if "import" not in it]
    refused(commands, "no ledger at gone.rivercity", "--ledger", "gone.rivercity")
    refused([*READS, "add turn"], "no ledger in this folder")


@pytest.mark.parametrize("kind", ["empty", "text", "database", "folder"])
def test_a_file_that_is_no_ledger_is_named_and_not_changed(kind, refused):
    if kind == "database":
        tamper("other", "CREATE TABLE entries (number)")
    elif kind == "folder":
        Path("other").mkdir()
    else:
        Path("other").write_text(NOTES * (kind == "text"))
    commands = [*READS, *WRITES, "add game street New"]
    refused(commands, "other is not a rivercity ledger", "--ledger", "other")


def test_a_newer_format_asks_for_an_upgrade(ledger, refused):
    tamper(ledger, f"PRAGMA user_version = {file.FORMAT_VERSION + 1}")
    refused(READS + WRITES, "Upgrade rivercity")


def test_a_read_only_ledger_is_read_and_not_written(rivercity, ledger, refused):
    ledger.chmod(0o444)
    refused(WRITES, "read-only")
    assert rivercity.json("verify")["ok"]


@pytest.mark.parametrize(
    ("lock", "commands"),
    [("BEGIN EXCLUSIVE", READS + WRITES), ("BEGIN IMMEDIATE", WRITES), ("BEGIN", WRITES)],
)
def test_a_locked_ledger_says_so(lock, commands, ledger, refused, monkeypatch):
    monkeypatch.setattr(file, "lock_wait", ContextVar("wait", default=0.01))
    with closing(sqlite3.connect(ledger, isolation_level=None)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM entries").fetchall()
        refused(commands, "locked by another program")


def test_a_full_disk_leaves_no_partial_write(ledger, refused, monkeypatch):
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # Raised to the pages now in use.
        return connection

    Path("long.txt").write_text(f"note {'la ' * 200}\n" * 40)
    monkeypatch.setattr(sqlite3, "connect", cramped)
    refused(["import long.txt", "import notes.txt --ledger new"], "the disk is full")


@pytest.mark.parametrize("command", ["import long.txt", "backup copy"])
def test_a_write_that_the_system_cuts_short_leaves_nothing(command, rivercity, ledger):
    Path("long.txt").write_text(f"note {'la ' * 200}\n" * 40)
    before, limit = folder(), ledger.stat().st_size - 4096 * ("backup" in command)
    result = subprocess.run(
        [sys.executable, "-B", "-m", "narrator", *command.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "disk is not full" in result.stderr
    assert rivercity.json("verify")["ok"]
    assert folder() == before


def test_no_command_overwrites_a_ledger(rivercity, ledger, refused):
    rivercity("export", "--format", "jsonl", "-o", "all.jsonl")
    rivercity("backup", "copy")
    for target in (ledger, "copy"):
        refused([f"{it} {target}" for it in ("backup", "export -o", "audit -o")], "never overwr")
    refused(["import all.jsonl", "import all.jsonl --ledger copy"], "already exists")
    refused(["add game street Disputed Nights"], "already holds")


def test_verify_names_the_first_damaged_entry_and_the_rest_is_rescued(rivercity, ledger, refused):
    then = rivercity.json("sheet", "--at", 17)
    tamper(ledger, "UPDATE entries SET text = 'Mei: work 6 6' WHERE number IN (18, 21)")
    refused(["verify", "sheet", "backup copy", *WRITES], "damaged at entry 18")
    assert '"ok": false' in rivercity("verify", "--json", status=1).stdout
    for form in ("jsonl", "notes"):
        result = rivercity("export", "--format", form, "-o", form)
        assert "Only entries 1 to 17" in result.stderr
        rivercity("import", form, "--ledger", f"from-{form}")
        assert rivercity.json("sheet", "--ledger", f"from-{form}") == then


@pytest.mark.parametrize("script", ["UPDATE sheets SET cash = 9", "DROP TABLE sheets"])
def test_an_edited_table_is_noticed_never_believed_and_rebuilt(script, rivercity, ledger):
    before = rivercity.json("sheet")
    tamper(ledger, script)
    assert "`sheets` does not match" in rivercity("verify", status=1).stderr
    assert rivercity.json("sheet") == before
    rivercity("rebuild")
    assert rivercity.json("verify")["ok"]


def test_a_seal_lists_what_was_corrected_since(rivercity, ledger):
    rivercity("amend", 18, "6 6", "--yes")
    seal = rivercity.json("verify")["seal"]
    rivercity("undo")
    rivercity("void", 22, "--why", "smudged", "--yes")
    said = rivercity("verify", "--seal", f"Seal: {seal[:16].upper()}").stdout
    assert "The seal is that of entry 29" in said
    assert "Since the seal: The correction in entry 29 was undone" in said
    assert "Since the seal: Entry 22, “Juniper: check cash 550”, was dropped" in said
    assert "16 to 64" in rivercity("verify", "--seal", seal[:15], status=1).stderr
    assert "No entry has" in rivercity("verify", "--seal", "0" * 16, status=1).stderr


def test_a_backup_is_the_same_until_the_copies_part(rivercity, ledger):
    assert rivercity.json("verify")["seal"] in rivercity("backup", "copy").stderr
    assert "is the same" in rivercity("verify", "--against", "copy").stdout
    rivercity("add", "note Ours")
    assert "agree up to entry 28" in rivercity("verify", "--against", "copy").stdout
    rivercity("add", "note Theirs", "--ledger", "copy")
    assert "part at entry 29" in rivercity("verify", "--against", "copy", status=1).stderr


def test_notes_are_the_corrected_history_and_import_to_the_same_sheets(rivercity, corrected):
    notes = rivercity("export", "--format", "notes").stdout
    assert "leg 15 28\n" in notes
    assert "# No longer true, since a correction: Juniper: check cash 550\n" in notes
    Path("out.txt").write_text(notes, encoding="utf-8")
    rivercity("import", "out.txt", "--ledger", "again")
    assert rivercity.json("sheet", "--ledger", "again") == rivercity.json("sheet")


def test_json_lines_import_to_the_same_seal(rivercity, corrected, refused):
    export = rivercity("export", "--format", "jsonl").stdout
    Path("all.jsonl").write_text(export, encoding="utf-8")
    rivercity("import", "all.jsonl", "--ledger", "again")
    assert rivercity.json("verify", "--ledger", "again") == rivercity.json("verify")
    Path("all.jsonl").write_text(export.replace("65 28", "15 28"), encoding="utf-8")
    refused(["import all.jsonl --ledger edited"], "damaged at entry 15")


def test_json_lines_are_cut_only_as_recorded(rivercity, ledger, refused):
    assert rivercity("export", "--format", "jsonl", "--as-recorded", 5).stdout.count("\n") == 5
    refused([f"export --format jsonl --as-recorded {it}" for it in (-1, 0, 99)], "no entry")
    refused(["export --format jsonl --turn 1"], "--as-recorded")


def test_csv_has_one_row_for_each_corrected_die(clock, rivercity, corrected):
    rivercity("add", "Ahmed: learn 1")
    rows = list(csv.DictReader(rivercity("export", "--format", "csv").stdout.splitlines()))
    assert "".join(row["face"] for row in rows) == "113324152843523834441"
    assert [row["fate"] for row in rows].count("rerolled") == 1
    assert {row["time"][:16] for row in rows} == {"2026-01-09T20:00"}


def test_csv_keeps_a_name_from_running_as_a_formula(rivercity, start):
    start(first_lines(9) + "Mei: rename @Mei\n@Mei: work 1 2")
    assert ",'@Mei," in rivercity("export", "--format", "csv").stdout


def test_of_several_campaigns_the_user_picks(rivercity, ledger, refused, typing, monkeypatch):
    rivercity("add", "game street Other")
    refused(["history"], "several campaigns")
    typing("3", "2")
    assert "game street Other" in rivercity("history").stdout
    monkeypatch.setenv("RIVERCITY_LEDGER", str(ledger))
    assert len(rivercity.json("history")) == 28
