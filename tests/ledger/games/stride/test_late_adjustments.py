"""An adjustment made after a turn resolved stays after it when a late line reopens the turn."""

import pytest

from tests.table import Table

RESOLVED = (
    "game stride T\npack horses\n"
    "racer Mei: speed 4, stamina 3, power 3, tactics 2\n"
    "racer Bo: speed 4, stamina 3, power 3, tactics 2\n"
    + "turn\nothers train speed 1 1\n" * 5
    + "turn\ncard black\nMei: adjust exhaustion +2 because flu\nothers rest\n"
)


@pytest.mark.parametrize("late", ["Bo: train speed 3 4", "Bo: train speed 3 4; Bo: rest"])
def test_exhaustion_added_after_a_rest_stays(late):
    table = Table(RESOLVED + f"Mei: adjust exhaustion +1 because cold\n{late}")
    assert table.sheet("Mei")["exhaustion"] == 1
    table.play("turn; card black; others train power 3 4; Bo: rest")
    assert table.sheet("Mei")["exhaustion"] == 2


def test_a_stat_raised_afterwards_does_not_change_the_race():
    table = Table(RESOLVED + "Mei: race 1 1 1 1")
    totals = table.race()["totals"]
    table.play("Mei: adjust speed +3 because shoes\nBo: train speed 3 4")
    assert table.race()["totals"] == totals
    assert table.sheet("Mei")["speed"] == 7
