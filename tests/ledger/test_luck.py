from random import Random
from types import SimpleNamespace

import pytest

from ledger.analysis import luck
from ledger.games.street import odds
from tests.table import Table

DUEL = """
game street Luck
define vehicle Tank: speed 5, power 5, handling 5, durability 99
driver Ann: skill 3, car Tank
driver Bo: skill 3, car Tank
turn
race Ann, Bo
"""


def named(table):
    return {table.state.name(it.player): it for it in luck.luck(table.view)}


def test_points_wins_and_standings_are_set_against_the_odds():
    table = Table(DUEL + "course speed, speed")
    chance = next(iter(odds.of_race(table.state).win.values()))
    table.play("start 1 2; leg 1 7; leg 2 7")
    ann, bo = named(table)["Ann"], named(table)["Bo"]
    assert (ann.points, bo.points) == (9, 1)
    assert ann.expected_points == bo.expected_points == (3 + 10 + 10) / 8
    assert (ann.wins, ann.expected_wins) == pytest.approx((1, chance), abs=1e-3)
    assert (ann.standing, bo.standing) == (2, 0)
    assert (ann.standing_without_luck, bo.standing_without_luck) == pytest.approx((1, 1), abs=1e-3)


def test_totals_are_counted_and_left_out_but_rerolled_faces_count():
    ann = named(Table(DUEL + "course speed, speed; start 8r1 2; leg =4 =0; leg =3 =0"))["Ann"]
    assert ann.totals_left_out == 2
    assert ann.dice[0].counts == [1, 0, 0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("legs", "verdicts"), [(4, ["too few", "too few"]), (20, ["unusual", "ordinary"])]
)
def test_a_die_is_judged_only_on_enough_rolls(legs, verdicts):
    course = ", ".join(["speed/speed/speed/speed"] * legs)
    table = Table(
        f"{DUEL}course {course}\nstart 1 2\n" + "leg 1112 1234\nleg 1111 5678\n" * (legs // 2)
    )
    assert [named(table)[it].dice[0].verdict for it in ("Ann", "Bo")] == verdicts


@pytest.mark.parametrize("players", [2, 12])
def test_fair_dice_raise_an_alarm_at_about_one_table_in_a_hundred(players):
    random, tables = Random(players), 600

    def alarm():
        rolls = [SimpleNamespace(sides=8, face=it) for it in random.choices(range(1, 9), k=80)]
        return luck._histogram(8, rolls, players).verdict == "unusual"

    assert sum(any(alarm() for _ in range(players)) for _ in range(tables)) <= 0.02 * tables


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(0, 7, 1), (14.067, 7, 0.05), (15.086, 5, 0.01), (16.266, 3, 0.001), (5000, 7, 0)],
)
def test_the_chi_squared_tail_matches_the_printed_tables(statistic, freedom, tail):
    assert luck.chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3, abs=1e-9)
