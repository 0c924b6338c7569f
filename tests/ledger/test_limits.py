from pathlib import Path

import pytest

from ledger import LedgerError
from ledger.model import files, limits
from tests.table import Table

INVISIBLE = [
    "\u3164",
    "\u115f\u1160",
    "\uffa0",
    "\u2800",
    "\ufe0f",
    "\u200d",
    "\U000e0041",
    "\u0301",
]


def imported(rivercity, text, status=0):
    Path("notes.txt").write_text(text, encoding="utf-8")
    return rivercity("import", "notes.txt", status=status).stderr


@pytest.mark.parametrize("name", INVISIBLE)
@pytest.mark.parametrize("line", ["driver {}", "define mod {}: speed +1", "Ann: rename {}"])
def test_an_invisible_name_is_refused(name, line):
    Table("game street T\ndriver Ann").refuses(line.format(name), "bad-name")


@pytest.mark.parametrize("name", ["👩\u200d🚀", "❤\ufe0f", "नमस्ते", "⠁", "\U0001fae9"])
def test_a_visible_name_may_hold_invisible_characters(name):
    assert Table(f"game street T\ndriver {name}").sheet(name)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('name = "\u3164"', "one line of text"),
        ('name = "P"\n[mods."\u2800"]', "only invisible"),
        ("#" * limits.PACK_BYTES, "limit of 1 MB"),
        ("a." * 10_000 + "a = 1", "64 full stops"),
    ],
    ids=range(4),
)
def test_a_bad_pack_is_refused(rivercity, body, words):
    Path("p.toml").write_text(f'game = "street"\n{body}', encoding="utf-8")
    assert words in imported(rivercity, "game street T\npack p.toml", 1)


@pytest.mark.parametrize("line", ["turn\n", "{}\n"])
def test_too_many_lines_are_refused_before_any_is_read(rivercity, line):
    assert "limit of 50,000 lines" in imported(rivercity, line * (limits.LINES + 1), 1)


@pytest.mark.parametrize("lines", ["turn; " * 9 + "turn", "pack starter"])
def test_joined_lines_and_packs_count_in_full(rivercity, monkeypatch, lines):
    monkeypatch.setattr(limits, "LINES", 10)
    assert "at most 10 lines" in imported(rivercity, f"game street T\ndriver Ann\n{lines}", 1)


def test_definitions_are_limited_over_the_whole_campaign(rivercity, monkeypatch):
    monkeypatch.setattr(limits, "DEFINITIONS", 6)  # The rulebook has four cards.
    notes = "game street T\ndriver Ann\ndefine job A: $1\ndefine job B: $1\ndefine job B: $2\n"
    imported(rivercity, notes)
    assert "at most 6 definitions" in imported(rivercity, notes + "define job C: $1", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_marked_files_are_read(rivercity, encoding):
    Path("a.txt").write_bytes("\ufeffgame street T\r\n\r\n # hm\rdriver Zoë\n".encode(encoding))
    assert files.read_lines(Path("a.txt")) == [(1, "game street T"), (4, "driver Zoë")]
    rivercity("import", "a.txt")
    export = rivercity("export", "--format", "jsonl").stdout
    Path("a.jsonl").write_bytes(f"\ufeff{export}".encode(encoding))
    rivercity("import", "a.jsonl", "--ledger", "b.rivercity")
    assert rivercity.json("sheet", "--ledger", "b.rivercity")[0]["name"] == "Zoë"


@pytest.mark.parametrize("data", [b"\xef\xbb\xbfa\n\xe9", "\u0a0a\n".encode("utf-16") + b"x"])
def test_a_broken_file_is_refused_at_its_line(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(LedgerError, match="a:2: this is not UTF-8"):
        files.read_text(tmp_path / "a")


def test_a_typed_line_is_held_to_the_same_limits(rivercity, monkeypatch):
    monkeypatch.setattr(limits, "LINES", 10)
    rivercity("add", "game street T")
    assert "at most 10 lines" in rivercity("add", "pack starter", status=1).stderr
