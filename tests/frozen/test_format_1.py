"""Ledgers of releases 1.0, 1.1 and 2.0. These files are never regenerated, and must always open."""

import json
import shutil

import pytest

from ledger.games.common import packs
from tests.frozen.freeze import FOLDER

pytestmark = pytest.mark.parametrize(
    "name", [f"{game}-v{release}" for game in ("street", "stride") for release in (1, 1.1, 2)]
)


def assert_whole(rivercity, name):
    expected = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    verdict = rivercity.json("verify")
    assert (verdict["ok"], verdict["seal"]) == (True, expected["seal"])
    for sheet, old in zip(rivercity.json("sheet"), expected["sheets"], strict=True):
        assert old.items() <= sheet.items()
    for number, race in enumerate(expected["races"], 1):
        assert race.items() <= rivercity.json("audit", number).items()
    assert "Seal:" in rivercity("recap", "--all").stdout


def test_the_ledger_opens(rivercity, name):
    shutil.copyfile(FOLDER / f"{name}.rivercity", "old.rivercity")
    assert_whole(rivercity, name)


def test_the_export_restores(rivercity, name):
    rivercity("import", FOLDER / f"{name}.jsonl")
    assert_whole(rivercity, name)


def test_the_ledger_takes_new_entries(rivercity, name):
    shutil.copyfile(FOLDER / f"{name}.rivercity", "old.rivercity")
    seal = rivercity.json("verify")["seal"]
    rivercity("undo")
    rivercity("add", "turn")
    assert rivercity.json("verify", "--seal", seal)["ok"]


def test_changed_packs_change_nothing(rivercity, name, tmp_path, monkeypatch):
    for path in packs.built_in().values():
        edited = path.read_text(encoding="utf-8").replace('"G3"', '"G1"').replace("sprint", "long")
        (tmp_path / path.name).write_text(edited, encoding="utf-8")
    monkeypatch.setattr(packs, "built_in", lambda: {it.stem: it for it in tmp_path.glob("*.toml")})
    shutil.copyfile(FOLDER / f"{name}.rivercity", "old.rivercity")
    rivercity("rebuild")
    assert_whole(rivercity, name)
    assert rivercity.json("audit", 1)["differences"] == []
