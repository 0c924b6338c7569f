"""Checks, damage and rerolls."""

import pytest


@pytest.mark.parametrize(
    ("speed", "die", "score"),
    [(4, 1, 3), (4, 3, 1), (4, 4, 0), (4, 7, 0), (7, 8, 0), (8, 8, 0), (10, 8, 2), (10, 1, 9)],
)
def test_a_check_scores_what_the_die_is_under_the_stat(duel, speed, die, score):
    duel.play(f"Ahmed: adjust speed {speed - 4:+} because testing")
    duel.play(f"start 7 7; leg {die} 7")
    assert duel.totals() == [score, 0]
    assert duel.car("Ahmed")["durability"] == (2 if die == 8 else 3)


def test_mods_never_take_a_stat_below_zero(table):
    table.play("Ahmed: tune buy Junker; define mod Rust: power -9")
    assert table.car("Ahmed", "Junker")["power"] == 0


def test_each_eight_costs_one_durability(table):
    table.play("race Ahmed, Juniper; course Straightaway, Hairpin; start 1 1; leg 88 81")
    assert [table.car(it)["durability"] for it in ("Ahmed", "Juniper")] == [1, 2]


@pytest.mark.parametrize(("switch", "left"), [("on", [1, 2]), ("off", [3, 2])])
def test_skill_damage_covers_the_start_and_tiebreaks_but_not_legs(duel, switch, left):
    duel.play(f"rule skill-damage {switch}; start 8 7; leg 7 8; leg 7 7; tiebreak 8 1")
    assert [duel.car(it)["durability"] for it in ("Ahmed", "Juniper")] == left


def test_skill_rolls_do_damage_by_default(duel):
    duel.play("start 8 1")
    assert duel.car("Ahmed")["durability"] == 2


def test_a_reroll_costs_skill_and_only_the_last_face_counts(duel):
    duel.play("start 7 7; leg 8r3 1r8")
    assert duel.totals() == [1, 0]
    assert duel.figures("skill") == [2, 3, 2]
    assert [duel.car(it)["durability"] for it in ("Ahmed", "Juniper")] == [3, 2]


def test_rerolls_repeat_while_skill_lasts(duel):
    duel.play("start 7 7")
    duel.refuses("leg 8r7r6r5r1 7", "no-skill")
    duel.play("leg 8r7r6r1 7")
    assert (duel.totals(), duel.sheet("Ahmed")["skill"]) == ([3, 0], 0)
    duel.refuses("leg 8r1 7", "no-skill")


def test_a_rerolled_skill_check_uses_the_skill_that_is_left(duel):
    duel.play("start 7r1 7r6r1")
    assert duel.totals() == [2 - 1, 2 - 1]


def test_wages_and_the_d4_are_no_checks(duel):
    duel.first_car_wins()
    duel.refuses("Juniper: learn 1r4", "bad-die")
    duel.play("turn; define job Courier: 1d8 x $50")
    duel.refuses("Ahmed: work as Courier 1r8", "not-pay")
    duel.play("Ahmed: work 8")
    assert (duel.sheet("Ahmed")["cash"], duel.car("Ahmed")["durability"]) == (1400, 3)


def test_spent_skill_is_gone(duel):
    duel.play("start 7 1; leg 8r7 1; leg 7 1; turn")
    assert duel.sheet("Ahmed")["skill"] == 2


def test_refreshed_skill_returns_at_the_finish_and_before_the_d4(duel):
    duel.play("rule skill-refresh race; start 7 1; leg 8r7 2r1")
    assert duel.figures("skill") == [2, 3, 2]
    duel.play("leg 7 1; Ahmed: learn 3")
    assert duel.figures("skill") == [3, 4, 2]


def test_a_late_reroll_restates_the_latest_roll(duel):
    duel.play("start 7 7; leg 1 8; Juniper: reroll 8 to 3")
    assert duel.totals() == [3, 3]
    assert (duel.sheet("Juniper")["skill"], duel.car("Juniper")["durability"]) == (3, 3)
    duel.refuses("Juniper: reroll 8 to 3", "no-such-die")


def test_a_late_reroll_undoes_a_wreck(table):
    table.play("race Ahmed, Mei; course speed, speed; start 7 7; leg 3 8; Mei: reroll 8 to 1")
    table.play("leg 7 7")
    assert not table.car("Mei")["wrecked"]
    assert table.race()["winners"] == ["Mei"]


def test_a_late_reroll_needs_the_dice_that_the_wreck_left_unrolled(table):
    table.play("race Ahmed, Mei; course Straightaway, speed; start 7 7; leg 77 8-")
    table.refuses("Mei: reroll 8 to 1", "missing-die")
    table.play("Mei: reroll 8 to 1 then 2")
    assert table.totals() == [0, 3 + 2]


def test_a_late_reroll_can_change_who_won(duel):
    duel.play("Ahmed: wager $100; Juniper: wager $200; start 1 7; leg 7 7; leg 7 8")
    assert duel.figures("cash") == [1200, 800, 1000]
    duel.play("Juniper: reroll 8 to 3")
    assert duel.figures("cash") == [900, 1100, 1000]
    assert duel.figures("respect") == [0, 2, 0]


def test_totals_stand_in_for_dice(table):
    table.play("race Ahmed, Juniper; course Chicane, Chicane; start 7 7; leg =8 =4!")
    assert table.totals() == [8, 4]
    assert table.car("Juniper")["durability"] == 2
    table.play("leg =0,14")
    assert table.totals() == [8, 4 + 4 + 1]


@pytest.mark.parametrize("dice", ["=11 =0", "=0 =5!", "=0 =0!!!"])
def test_a_total_that_no_dice_make_is_refused(table, dice):
    table.play("race Ahmed, Juniper; course Chicane, Chicane; start 7 7")
    table.refuses(f"leg {dice}", "impossible-total")


@pytest.mark.parametrize(
    "dice",
    [
        "61 23",
        "6123",
        "6 1, 2 3",
        "6,1,2,3",
        "6 1, 2 8r3",
        "Juniper 23, Ahmed 61",
        "ahm 6 1 jun 2 3",
    ],
)
def test_ways_to_write_a_leg(table, dice):
    table.play(f"race Ahmed, Juniper; course Straightaway, Hairpin; start 7 7; leg {dice}")
    assert table.totals() == [0 + 3, 4 + 3]


def test_the_start_and_tiebreaks_take_names_too(duel):
    duel.play("start Juniper 2, Ahmed 1; leg 7 7; leg 7 7; tiebreak Juniper 1, Ahmed 7")
    assert (duel.totals(), duel.race()["winners"]) == ([2, 2], ["Juniper"])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("start 1", "dice-count"),
        ("start 1 2 3", "dice-count"),
        ("start 1 9", "bad-die"),
        ("start 0 1", "bad-die"),
        ("start - 1", "missing-die"),
        ("leg 1 2", "wrong-round"),
        ("tiebreak 1 2", "wrong-round"),
    ],
)
def test_dice_that_do_not_fit_are_refused(duel, line, code):
    duel.refuses(line, code)


def test_the_entry_keeps_the_face_that_the_program_rolled(duel):
    duel.play("start ? 2")
    _, line = duel.view.lines()[-1]
    face = int(line[line.index("?") + 1])
    assert duel.totals() == [max(3 - face, 0), 2]
    duel.play("leg ?1 7")
    assert duel.totals()[0] == max(3 - face, 0) + 3
