"""What holds the rooms apart: stored types that are listed, and types that mypy can see."""

import json
import tomllib
from pathlib import Path

import pytest

from ledger import games

ROOT = Path(__file__).parents[1]
SOURCE = [*(ROOT / "ledger").rglob("*.py"), *(ROOT / "narrator").rglob("*.py")]


@pytest.mark.parametrize("game", [*map(games.load, games.NAMES)], ids=games.NAMES)
def test_every_stored_type_is_listed_and_no_released_tag_is_gone(game):
    assert set(game.commands) == set(game.rules.cases) <= set(game.spell.cases)
    assert set(game.events) == set(game.evolve.cases)
    released = json.loads((ROOT / "tests/frozen/tags-v1.json").read_text())[game.name]
    tags = {it.__struct_config__.tag for it in (*game.commands, *game.events)}
    assert set(released) <= tags


def test_an_install_gets_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {".".join(it.parent.relative_to(ROOT).parts) for it in SOURCE} <= set(listed)
