"""Scores, winners, series and the title."""

import pytest


@pytest.mark.parametrize(
    ("turn", "rule", "score"),
    [
        *[(6, "all", 20), (8, "all", 24), (10, "all", 21), (14, "all", 25)],
        *[(6, "pair", 10), (8, "pair", 18), (10, "pair", 12), (14, "pair", 20)],
    ],
)
def test_sprint_mile_medium_and_long_each_double_two_results(season, turn, rule, score):
    table = season(turn=turn)
    table.play(f"rule race-dice {rule}")
    table.adjust("power +2, tactics +7", "Ann")
    table.fortnight(ann="race 3 1 1 1")  # Results of 1, 2, 4 and 8.
    assert table.race()["totals"] == {"Ann": score}


def test_a_die_at_or_above_its_stat_scores_nothing(table):
    table.fortnight(ann="race 4 8 3 1")
    assert table.race()["totals"] == {"Ann": 1}


@pytest.mark.parametrize(("turn", "threshold", "vp"), [(6, 6, 1), (10, 8, 3), (13, 10, 7)])
@pytest.mark.parametrize(("rule", "margin"), [("", 1), ("rule threshold meet", 0)])
def test_each_grade_has_its_threshold_and_pay(season, turn, threshold, vp, rule, margin):
    table = season(turn=turn)
    table.play(rule)
    table.fortnight(ann=f"race ={threshold + margin - 1}")
    assert (table.race()["winners"], table.figures("vp")) == ([], [0, 0, 0])
    table.play(f"Ann: race ={threshold + margin}")
    assert (table.race()["winners"], table.figures("vp")) == (["Ann"], [vp, 0, 0])


def test_level_best_scores_all_win_in_full(season):
    table = season(turn=13)
    table.fortnight("black", "race =12", "race =12", "race =11")
    assert table.figures("vp") == [7, 7, 0]


def test_racing_tires_and_never_injures(table):
    table.adjust("exhaustion +20", "Ann")
    table.fortnight(ann="race 8 8 8 8")
    assert (table.sheet("Ann")["exhaustion"], table.sheet("Ann")["injured"]) == (21, False)


@pytest.mark.parametrize("qualifier", ["New Rose Plate", "Shirow Sho", "Last Chance Run"])
def test_neon_dawn_admits_only_winners_of_a_qualifier(season, qualifier):
    table = season("cyber-athletes")
    table.win("Gibson Stakes", "Bo")
    table.win(qualifier)
    table.play("Cy: race 8 8 8 8")
    table.win("Neon Dawn Invitational")
    assert table.race()["winners"] == ["Ann"]
    for name in ("Bo", "Cy"):
        assert qualifier in table.refuses(f"{name}: race 1 1 1 1", "not-qualified").message


SPONSOR = {"Medtechlabs Prize": 1, "Mirage Mile": 3, "Black Iron Blitz": 7}
SUMMER = {"Correos Cup": 1, "Parker Plate": 1, "Sami Purse": 3, "Gamble Stakes": 7}
THUNDER = {"Storm Mile": 1, "Lightning Bolt": 1}
BLAZE = {"Lazaryn Memorial Cup": 3, "Black Flame Prize": 3}
FROST = {"Umbral Cup": 7, "Crystal Cup": 7}


@pytest.mark.parametrize(
    ("setting", "rule", "races", "bonuses"),
    [
        ("cyber-athletes", "", SPONSOR, [0, 2, 3]),
        ("cyber-athletes", "rule series-bonus add", SPONSOR, [0, 2, 5]),
        ("cyber-athletes", "", {"Medtechlabs Prize": 1, "Black Iron Blitz": 7}, [0, 2]),
        ("horses", "", {"Horne Plate": 3, "Davies Derby": 7}, [0, 3]),
        ("horses", "", SUMMER, [0, 0, 0, 5]),
        ("patrons", "", THUNDER | BLAZE | FROST, [0, 3, 0, 3, 0, 3]),
        ("patrons", "", {"Storm Mile": 1, "Black Flame Prize": 3, "Umbral Cup": 7}, [0, 0, 0]),
    ],
)
def test_a_series_bonus_comes_with_the_win_that_earns_it(season, setting, rule, races, bonuses):
    table, total = season(setting), 0
    table.play(rule)
    for (race, vp), bonus in zip(races.items(), bonuses, strict=True):
        table.win(race)
        total += vp + bonus
        assert table.figures("vp") == [total, 0, 0]


def test_a_replaced_win_takes_its_bonus_with_it(table):
    table.win("Horne Plate")
    table.win("Davies Derby")
    table.play("Ann: rest; Bo: race 1 1 1 1")
    assert table.figures("vp") == [3, 7, 0]


@pytest.mark.parametrize(("bo", "titles"), [("race 1111", ["Champion"]), ("race 2111", [])])
def test_most_vp_is_champion_and_ties_share(table, bo, titles):
    table.fortnight("black", "race 1111", bo)
    table.play("end")
    assert table.figures("titles") == [["Champion"], titles, []]
