"""The three settings, and a fourth written as a pack."""

import pytest

from ledger.games.stride.features import pack_file
from ledger.transfer import exports
from tests.table import Table

MOON = """
game = "stride"
name = "Moon League"
races = [
    { name = "Crater Dash", type = "sprint", grade = "G3" },
    { name = "Far Side Final", type = "long", grade = "G1", qualifiers = ["Crater Dash"] },
]

[series.Eclipse]
races = ["Crater Dash", "Far Side Final"]
bonus = [{ wins = 2, vp = 4 }]
"""


@pytest.fixture
def moon(tmp_path):
    path = tmp_path / "moon.toml"
    path.write_text(MOON, encoding="utf-8")
    return path


@pytest.mark.parametrize(("name", "vp"), [("cyber-athletes", 58), ("horses", 64), ("patrons", 64)])
def test_a_calendar_has_24_races_and_its_base_vp(season, name, vp):
    calendar = season(name, turn=0).state.calendar
    assert len(calendar) == 24
    assert sum({"G1": 7, "G2": 3, "G3": 1}[it.grade] for it in calendar) == vp


def test_a_season_needs_exactly_one_setting():
    table = Table("game stride Spring Season\nracer Ann: speed 4, stamina 3, power 3, tactics 2")
    table.refuses("turn", "no-setting")
    table.play("pack horses")
    table.refuses("pack patrons", "second-setting")


def test_a_fourth_setting_plays_and_outlives_its_file(season, moon):
    table = season(moon)
    moon.unlink()
    table.win("Crater Dash")
    table.win("Far Side Final")
    table.refuses("Bo: race 1 1 1 1", "not-qualified")
    table.refuses("turn", "last-turn")
    assert table.figures("vp") == [12, 0, 0]
    assert Table(exports.notes(table.view)).view.sheets() == table.view.sheets()


@pytest.mark.parametrize("name", ["cyber-athletes", "horses", "patrons"])
def test_a_saved_setting_loads_the_same(season, moon, name):
    original = season(name, turn=0).state
    moon.write_text(pack_file.save(original), encoding="utf-8")
    copy = season(moon, turn=0).state
    assert (copy.calendar, copy.series) == (original.calendar, original.series)


@pytest.mark.parametrize(
    ("right", "wrong", "key"),
    [
        ('"sprint"', '"hop"', "races[0].type"),
        ('"G1"', '"G4"', "races[1].grade"),
        (', grade = "G3"', "", "grade"),
        ("qualifiers =", "heats =", "heats"),
        ('name = "Far Side Final"', 'name = "Crater Dash"', "races[1].name"),
        ('["Crater Dash"]', '["Nowhere Cup"]', "races[1].qualifiers"),
        ('"Far Side Final"]', '"Nowhere Cup"]', 'series."Eclipse".races'),
        ("wins = 2", "wins = 3", 'series."Eclipse".bonus'),
        ("vp = 4", 'vp = "four"', "bonus[0].vp"),
    ],
)
def test_a_faulty_pack_is_refused_by_file_and_key(moon, right, wrong, key):
    moon.write_text(MOON.replace(right, wrong), encoding="utf-8")
    message = Table("game stride Spring Season").refuses(f"pack {moon}", "bad-pack").message
    assert key in message.partition("moon.toml")[2]
