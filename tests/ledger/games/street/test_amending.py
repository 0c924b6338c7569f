import pytest

from ledger import Request
from tests.table import Table

RACE = """game street Friday
pack starter
driver Dana: car Coupe
driver Tony: car Coupe
driver Josie: car Coupe
turn
race Dana, Tony at the docks
course Hairpin, Uphill
"""


def amended(lines, old, new):
    table = Table(RACE + lines)
    entry = table.entry(old)
    table.scribe.correct(table.scribe.plan([Request("amend", entry, new)]))
    return dict(table.view.lines())[entry], table


@pytest.mark.parametrize("new", ["leg 18 33", "leg 12 33"])
def test_a_late_reroll_outlives_a_change_to_the_other_car(new):
    line, table = amended("start 1 2\nleg 18 34\nDana: reroll 8 to 2", "leg", new)
    assert line == "leg 18r2 33"
    assert table.sheet("Dana")["skill"] == 2


def test_a_reroll_is_dropped_when_that_is_the_only_change():
    line, table = amended("start 1 2\nleg 18 34\nDana: reroll 8 to 2", "leg", "leg 18 34")
    assert line == "leg 18 34"
    assert table.sheet("Dana")["skill"] == 3


@pytest.mark.parametrize("new", ["tony 2 6", "Tony: roll 26"])
def test_one_cars_dice_leave_the_others(new):
    assert amended("start 1 2\nleg 15 34\nleg 11 11", "leg 15", new)[0] == "leg 15 26"


def test_a_new_cast_keeps_the_scenes_place_and_text():
    scene = "scene Dana, Tony at the diner: Cold waffles."
    line, _ = amended(scene, "scene", "scene Tony, Josie")
    assert line == "scene Tony, Josie at the diner: Cold waffles."


def test_a_new_field_keeps_the_races_place():
    assert amended("", "race", "race Dana, Josie")[0] == "race Dana, Josie at the docks"
