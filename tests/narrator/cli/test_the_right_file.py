import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.model import files
from narrator.cli import output

NOTES = "game street Friday\ndriver Ann: cash $500\nturn\nnote one\n"
LEDGER = "friday.rivercity"


@pytest.fixture
def friday(rivercity):
    Path("notes.txt").write_text(NOTES)
    rivercity("import", "notes.txt")
    return rivercity


def grow(text=NOTES):
    Path("notes.txt").write_text(text + "note two\n", encoding="utf-8")


def count(path=LEDGER):
    return len(Campaign.open(path).history.entries)


@pytest.mark.parametrize("mark", ["\u200e", "\ufeff", "\u200b\n", "\ufeff# remark\n"])
@pytest.mark.parametrize("word", ["game", "turn", "note"])
def test_an_invisible_mark_imports_nothing_twice(friday, mark, word):
    grow(NOTES.replace(word, mark + word))
    friday("import", "notes.txt")
    assert count() == 5


def test_among_copies_the_title_names_the_ledger(friday):
    copy = shutil.copy(LEDGER, "friday (conflicted copy).rivercity")
    grow()
    assert copy in friday("import", "notes.txt").stderr
    assert (count(), count(copy)) == (5, 4)
    Path(LEDGER).rename("b.rivercity")
    assert f"b.rivercity and {copy}" in friday("import", "notes.txt", status=1).stderr


def test_a_macs_leftover_is_no_campaign(friday):
    Path(f"._{LEDGER}").write_bytes(b"\0\5\26\7")
    friday("status")


def test_the_picker_tells_copies_apart(friday, monkeypatch):
    Campaign.open(shutil.copy(LEDGER, "z.rivercity")).record("force end because late")
    monkeypatch.setattr(output, "at_terminal", lambda: True)
    monkeypatch.setattr(output, "ask", lambda question: "1")
    first, second, *_ = friday("history").stdout.splitlines()
    time = Campaign.open(LEDGER).history.entries[-1].time[:16].replace("T", " ")
    assert first == f"1. {LEDGER} (turn 1, last entry {time})"
    assert second.endswith(", ended)")


@pytest.mark.parametrize(
    "command",
    ["recap -o", "ceremony -o", "sheet -o", "pack print starter -o", "pack save", "export -o"],
)
@pytest.mark.parametrize(
    "data",
    [
        NOTES.encode(),
        NOTES.encode("utf-16"),
        b"Second evening\n- turn\n- ann works\nleg 61 28\n",
        b"card 6H\nSnake Stomper: train speed 3 4\n",
    ],
)
def test_notes_are_never_replaced(friday, command, data):
    Path("ours.txt").write_bytes(data)
    assert "campaign notes" in friday(*command.split(), "ours.txt", status=1).stderr
    assert Path("ours.txt").read_bytes() == data


def test_only_a_pack_replaces_a_pack(friday):
    for _ in range(2):
        friday("pack", "save", "ours.toml")
    for command in ("recap", "export"):
        assert "is a pack" in friday(command, "-o", "ours.toml", status=1).stderr


def test_the_demo_spares_notes_and_then_writes_nothing(rivercity):
    Path("d.html").write_text(NOTES)
    rivercity("demo", "-l", "d.rivercity", status=1)
    assert not Path("d.rivercity").exists()


@pytest.mark.parametrize("game", ["street", "stride"])
def test_a_report_replaces_a_report(rivercity, game):
    rivercity("import", files.shipped("ledger.campaigns") / f"demo-{game}.txt")
    recaps = [f"recap --race 1 --format {it}" for it in ("chat", "discord", "markdown", "html")]
    for command in (*recaps, "recap --json", "recap --cite", "audit", "sheet", "sheet"):
        rivercity(*command.split(), "-o", "out")


def test_an_export_replaces_an_export_until_it_is_edited(friday):
    friday("export", "-o", "out")
    friday("recap", "-o", "out", status=1)
    friday("amend", 4, "note uno", "--yes")
    for form in ("notes", "jsonl", "csv", "notes"):
        friday("export", "--format", form, "-o", "out")
    Path("out").write_text(Path("out").read_text() + "note by hand\n")
    friday("export", "-o", "out", status=1)


def test_the_suffix_names_the_export(friday):
    for form, mark in (("csv", b"\xef\xbb\xbf"), ("jsonl", b"")):
        plain, path = friday("export", "--format", form).stdout_bytes, Path(f"all.{form}")
        friday("export", "-o", path)
        assert path.read_bytes() == mark + plain
        friday("export", "--format", form, "-o", path)
        assert path.read_bytes() == plain
