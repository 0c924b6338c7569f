"""From the field and the course to who crosses the line first."""

import pytest


def test_results_add_up_from_the_start_roll(duel):
    duel.play("start 1 7; leg 3 2; leg 1 5")
    assert duel.race()["totals"] == {"Ahmed": 2 + 1 + 3, "Juniper": 0 + 4 + 1}
    assert duel.race()["winners"] == ["Ahmed"]


def test_the_race_line_fixes_the_order_of_dice_and_the_place(table):
    table.play("race Mei, Ahmed at Lookout Point; course speed, speed; start 1 7")
    assert table.race()["totals"] == {"Mei": 1, "Ahmed": 0}
    assert table.state.race.place == "Lookout Point"


@pytest.mark.parametrize(
    "rolls",
    ["start 1 2; leg 1 7; leg 7 7", "start 1 7; leg 7 4; leg 1 7", "start 1 7; leg 7 7; leg 7 4"],
)
def test_level_after_any_round_is_a_dead_heat(duel, rolls):
    duel.play(rolls)
    duel.first_car_wins()
    assert (duel.race()["dead_heat"], duel.race()["respect"]) == (True, 1 + 1 + 1)


def test_level_in_the_middle_of_a_leg_is_no_dead_heat(table):
    table.play("race Ahmed, Juniper; course Straightaway, speed; start 1 7; leg 71 47; leg 7 7")
    assert not table.race()["dead_heat"]


def test_only_the_two_best_running_cars_make_a_dead_heat(table):
    table.play("race Ahmed, Juniper, Mei; course speed, speed, speed; start 2 7 7")
    table.play("leg 7 7 1; leg 2 7 8; leg 7 7")
    assert table.totals() == [3, 0, 3]
    assert (table.race()["dead_heat"], table.race()["winners"]) == (False, ["Ahmed"])


@pytest.mark.parametrize(("rule", "bonus"), [("", 1), ("rule dead-heat each", 3)])
def test_several_dead_heats_and_a_tiebreak_which_is_never_one(duel, rule, bonus):
    duel.play(rule)
    duel.play("start 7 7; leg 7 7; leg 7 7; tiebreak 7 7; tiebreak 1 7")
    assert duel.race()["respect"] == 1 + 1 + bonus
    assert duel.totals() == [0, 0]


def test_a_tiebreak_goes_by_result_not_by_die(duel):
    duel.play("start 7 7; leg 7 7; leg 7 7; tiebreak 1 2")
    assert duel.state.open_race
    duel.play("tiebreak 2 2")
    assert duel.race()["winners"] == ["Juniper"]


@pytest.fixture
def three(table):
    table.play("race Ahmed, Juniper, Mei; course speed, speed, speed")
    return table


def test_only_those_who_share_the_best_result_roll_again(three):
    three.play("start 777; leg 777; leg 777; leg 777; tiebreak 2 7 1")
    three.refuses("tiebreak 1 1 1", "dice-count")
    three.play("tiebreak 7 1")
    assert three.race()["winners"] == ["Mei"]


def test_a_wreck_drops_out_of_a_tiebreak(three):
    three.play("start 2 7 1; leg 777; leg 777; leg 777; tiebreak 7 8")
    assert three.race()["winners"] == ["Ahmed"]


def test_at_skill_one_or_less_the_lowest_die_is_best(duel):
    duel.play("Ahmed: adjust skill -3 because tired\nJuniper: adjust skill -3 because tired")
    duel.play("start 7 7; leg 7 7; leg 7 7; tiebreak 5 5; tiebreak 5 6")
    assert duel.race()["winners"] == ["Ahmed"]


def test_the_lowest_die_is_not_best_while_anyone_has_skill_two(duel):
    duel.play("Ahmed: adjust skill -2 because tired\nJuniper: adjust skill -2 because tired")
    duel.play("start 7 7; leg 7 7; leg 7 7; tiebreak 5 6")
    assert duel.state.race.phase == "tiebreak"


def test_the_skill_of_a_wrecked_leader_does_not_count_against_the_lowest_die(three):
    three.play("Ahmed: adjust skill -2 because tired\nJuniper: adjust skill -3 because tired")
    three.play("start 777; leg 777; leg 777; leg 777; tiebreak 6 5 8")
    assert three.race()["winners"] == ["Juniper"]


def test_if_all_the_level_leaders_wreck_the_next_car_wins(three):
    three.play("start 2 7 1; leg 877; leg 877; leg 777; tiebreak 8 8")
    assert three.race()["winners"] == ["Juniper"]


def test_leaders_found_afresh_may_be_level_too(table):
    table.play("driver Dolores: skill 2, car Kart")
    table.play("race Ahmed, Juniper, Mei, Dolores; course speed, speed, speed, speed")
    table.play("start 7711; leg 7777; leg 7777; leg 7777; leg 7777; tiebreak 8 8; tiebreak 7 1")
    assert table.race()["winners"] == ["Juniper"]


def test_a_wreck_keeps_its_total_and_its_later_dice_do_nothing(table):
    table.play("Mei: adjust speed +6 because testing")
    table.play("race Ahmed, Mei; course speed/speed/speed, speed; start 7 7; leg 777 187r1")
    assert table.totals() == [0, 9 + 2]
    assert (table.sheet("Mei")["skill"], table.car("Mei")["durability"]) == (2, 0)
    assert table.car("Mei")["wrecked"]


def test_the_last_car_running_must_finish_and_beats_any_wreck(table):
    table.play("race Mei, Ahmed; course Straightaway, speed; start 1 7; leg 8- 45")
    assert table.race()["winners"] == []
    table.refuses("leg 1 7", "dice-count")
    table.play("leg 7")
    assert (table.race()["winners"], table.totals()) == (["Ahmed"], [1, 0])


def test_a_wrecked_car_cannot_race(table):
    table.wreck("Mei")
    table.refuses("race Mei", "wrecked")


def test_if_everyone_wrecks_nobody_wins_and_the_stakes_stay(table):
    table.play("race Ahmed, Mei; course speed, speed, speed, speed; wager $100 each")
    table.play("start 8 8; leg 8; leg 8")
    assert not table.state.open_race
    assert (table.race()["winners"], table.race()["respect"]) == ([], 0)
    assert table.figures("cash") == [1000] * 3
    table.refuses("prize Rust", "not-owed")
    table.play("Ahmed: learn 4; Mei: learn 3")
    assert table.figures("skill") == [4, 4, 3]


def test_a_forfeit_keeps_the_total_loses_the_stake_and_still_counts(duel):
    duel.play("wager $100 each; start 1 7; Ahmed: forfeit; leg 7; leg 7; Ahmed: learn 4")
    assert (duel.totals(), duel.race()["winners"]) == ([2, 0], ["Juniper"])
    assert duel.figures("cash") == [900, 1100, 1000]
    assert duel.figures("respect") == [0, 1 + 1, 0]
    assert duel.sheet("Ahmed")["skill"] == 4


def test_a_forfeit_settles_a_tiebreak(duel):
    duel.play("start 7 7; leg 7 7; leg 7 7; Juniper: forfeit")
    assert duel.race()["winners"] == ["Ahmed"]


def test_cancel_is_for_before_the_start_and_forfeit_for_after(duel):
    duel.play("start 1 1")
    duel.refuses("cancel", "started")
    duel.refuses("Mei: forfeit", "not-racing")


def test_cancel_frees_the_actions_and_the_stakes(duel):
    duel.play("wager $1000 each; cancel; Juniper: work; Ahmed: give $1000 to Mei; race Ahmed, Mei")
    assert duel.figures("cash") == [0, 1150, 2000]
    assert duel.view.races == []


def test_the_legs_divide_by_the_drivers(three):
    three.refuses("course speed, speed, speed, speed", "course-length")
    three.play("course speed, speed, speed, speed, speed, speed")
    assert len(three.state.race.course) == 6


def test_a_second_course_replaces_the_first(duel):
    duel.play("course Straightaway, Chicane, Hairpin, speed/handling; start 7 7")
    duel.play("leg 11 77; leg 11 77; leg 11 77; leg 12 77")
    assert duel.totals() == [(3 + 3) + (5 + 5) + (5 + 5) + (3 + 4), 0]
    assert not duel.state.open_race


def test_the_course_comes_before_the_start(table):
    table.play("race Ahmed, Juniper")
    table.refuses("start 1 1", "no-course")
    table.play("course Uphill, Uphill; start 1 1")
    table.refuses("course Hairpin, Hairpin", "started")


def test_cards_are_dealt_only_from_a_deck(duel):
    duel.refuses("course ?, ?", "no-deck")
    duel.play("define card Tunnel: power, copies 1; course Hairpin, ?")
    assert [duel.state.leg_name(leg) for leg in duel.state.race.course] == ["Hairpin", "Tunnel"]


@pytest.fixture
def lone(table):
    table.play("race Ahmed; course speed, power, handling, speed")
    return table


def test_a_lone_course_has_four_legs(lone):
    lone.refuses("course speed, speed", "course-length")


def test_the_stranger_rolls_last_against_three_and_keeps_nothing(lone):
    lone.play("start 7 1; leg 7 1; leg 7 1; leg 7 1; leg 7 2")
    assert lone.race()["totals"] == {"Ahmed": 0, "Stranger": 2 + 2 + 2 + 2 + 1}
    assert (lone.race()["winners"], lone.race()["respect"]) == ([], 0)
    assert lone.figures("name") == ["Ahmed", "Juniper", "Mei"]
    lone.refuses("prize Rust", "not-owed")


def test_the_stranger_wrecks_on_a_third_eight_and_counts_as_an_opponent(lone):
    lone.play("start 1 8; leg 7 8; leg 7 8; leg 7; leg 7")
    assert (lone.race()["winners"], lone.race()["respect"]) == (["Ahmed"], 2 + 1)
    lone.play("turn; race Ahmed; course speed, speed, speed, speed; start 1 8; leg 7 8")
    assert len(lone.state.race.running) == 2


def test_the_stranger_never_rerolls_or_wagers(lone):
    lone.refuses("Ahmed: wager $5", "lone-wager")
    lone.refuses("start 1 8r1", "no-reroll")


@pytest.mark.parametrize("line", ["driver Stranger", "driver STRANGER", "Mei: rename stranger"])
def test_no_player_is_called_stranger(table, line):
    table.refuses(line, "name-taken")
