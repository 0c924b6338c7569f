"""Respect, scenes, the prize, the d4 and wagers."""

import pytest


@pytest.mark.parametrize(
    ("field", "legs", "respect"),
    [("Ahmed, Juniper", 4, 2 + 1), ("Ahmed, Juniper, Mei", 3, 1 + 2), ("Ahmed", 4, 2 + 1)],
)
@pytest.mark.parametrize(("rule", "extra"), [("", 0), ("rule race-reward participants", 1)])
def test_the_reward(table, field, legs, respect, rule, extra):
    table.play(f"{rule}\nrace {field}; course {'speed, ' * legs}")
    table.first_car_wins()
    assert table.figures("respect") == [respect + extra, 0, 0]


def test_the_rulebooks_example_pays_four(table):
    table.play("race Ahmed, Juniper; course Straightaway, Chicane, Hairpin, Uphill")
    table.play("start 1 2; leg 61 28; leg =8 =5; leg =3 =4; leg =2 =4")
    assert table.race() == {
        "winners": ["Juniper"],
        "totals": {"Ahmed": 18, "Juniper": 19},
        "dead_heat": True,
        "respect": 4,
    }


def test_a_switch_leaves_earlier_results_alone(duel):
    duel.first_car_wins()
    duel.play("rule race-reward participants")
    assert duel.sheet("Ahmed")["respect"] == duel.race()["respect"] == 2


@pytest.mark.parametrize(
    ("scenes", "bonus"),
    [
        ("scene Ahmed, Juniper", 2),
        ("scene Ahmed, Juniper; scene Juniper, Ahmed", 2),
        ("scene Ahmed, Juniper, Mei", 2),
        ("scene Juniper, Mei", 1),
    ],
)
def test_each_racer_in_a_scene_adds_one(duel, scenes, bonus):
    duel.play(scenes)
    duel.first_car_wins()
    assert duel.figures("respect") == [2 + bonus, 0, 0]


def test_an_early_scene_counts_once_for_the_next_race_that_two_of_its_drivers_share(table):
    table.play("scene Ahmed, Juniper")
    for rival in ("Mei", "Juniper", "Juniper"):
        table.play(f"turn; race Ahmed, {rival}; course speed, speed")
        table.first_car_wins()
    assert [table.race(number)["respect"] for number in (1, 2, 3)] == [2, 4, 2]


def test_a_scene_keeps_its_place_and_text(duel):
    (scene,) = duel.play("scene Ahmed, Juniper at Danny's Diner: Words; then, at last: waffles.")
    assert (scene.place, scene.text) == ("Danny's Diner", "Words; then, at last: waffles.")


def test_course_scene_and_wager_come_in_any_order(table):
    table.play("race Ahmed, Juniper; wager $100 each; scene Ahmed, Juniper; course speed, speed")
    table.first_car_wins()
    assert (table.sheet("Ahmed")["cash"], table.sheet("Ahmed")["respect"]) == (1100, 4)


def test_the_prize_is_one_mod_from_a_course_card_as_a_spare(duel):
    duel.play("define card Hairpin: handling handling, mod Sticky Tires, mod Sway Bar")
    duel.play("course Hairpin, Hairpin")
    duel.first_car_wins()
    duel.refuses("prize Turbo Kit", "not-on-course")
    duel.play("prize Sway Bar")
    assert duel.figures("spare_mods") == [["Sway Bar"], [], []]
    assert duel.car("Ahmed")["mods"] == []
    duel.refuses("prize Sticky Tires", "not-owed")


def test_a_card_that_lists_no_mods_allows_any(duel):
    duel.play("define card Hairpin: handling handling, mod Sway Bar; course Hairpin, Uphill")
    duel.first_car_wins()
    duel.play("prize Turbo Kit")
    assert duel.sheet("Ahmed")["spare_mods"] == ["Turbo Kit"]


@pytest.mark.parametrize(("die", "skill"), [(2, 2), (3, 3), (4, 3)])
def test_a_wrecked_loser_learns_on_a_d4_above_their_skill(table, die, skill):
    table.play(f"race Ahmed, Mei; course speed, speed; start 1 8; leg 1; leg 1; Mei: learn {die}")
    assert table.sheet("Mei")["skill"] == skill
    table.refuses("Mei: learn 4", "not-owed")
    table.refuses("Ahmed: learn 4", "not-owed")


def test_the_d4_meets_the_skill_left_after_rerolls(duel):
    duel.play("start 1 7; leg 1 8r8r7; leg 1 7")
    duel.refuses("Juniper: learn 5", "bad-die")
    duel.play("Juniper: learn 3")
    assert duel.sheet("Juniper")["skill"] == 4 - 2 + 1


@pytest.mark.parametrize("line", ["", "Juniper: learn 4"])
def test_at_skill_four_the_d4_is_optional(duel, line):
    duel.first_car_wins()
    duel.play(f"prize Rust\n{line}\nMei: pass; turn; race Mei")
    assert (duel.warnings, duel.sheet("Juniper")["skill"]) == ([], 4)


@pytest.fixture
def forgetful(table):
    table.win_spares("Mei", "Sway Bar")
    table.play("race Ahmed, Mei; course speed, speed; Mei: wager any mod")
    table.first_car_wins()
    table.play("turn; turn")
    return table


def test_what_is_owed_outlasts_the_turn(forgetful):
    forgetful.play("prize Rust; take Sway Bar from Mei; Mei: learn 3")
    assert forgetful.figures("spare_mods") == [["Rust", "Sway Bar"], [], []]
    assert forgetful.sheet("Mei")["skill"] == 3


def test_what_is_owed_lapses_when_the_next_race_opens(forgetful):
    forgetful.play("race Juniper")
    insert = f"before entry {forgetful.entry('race Juniper')}."
    assert [insert in warning for warning in forgetful.warnings] == [True] * 3
    for line in ("prize Rust", "take Sway Bar from Mei", "Mei: learn 3"):
        forgetful.refuses(line, "not-owed")


def test_the_winner_takes_every_kind_of_stake(table):
    table.win_spares("Juniper", "Sway Bar")
    table.play("race Ahmed, Juniper, Mei; course speed, speed, speed; Ahmed: wager $5")
    table.play("Juniper: wager mod Sway Bar, car Roadster, job Clerk")
    table.play("Mei: wager $500; Mei: wager 200")
    assert table.figures("cash") == [1000] * 3
    table.first_car_wins()
    assert table.figures("cash") == [1700, 1000, 300]
    assert table.figures("spare_mods") == [["Sway Bar"], [], []]
    assert table.figures("jobs") == [["Clerk", "Courier"], [], []]
    assert (table.garage("Ahmed"), table.garage("Juniper")) == (["Coupe", "Roadster"], [])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ahmed: wager 2 [R]", "respect"),
        ("Ahmed: wager $1001", "no-cash"),
        ("Ahmed: wager mod Rust", "not-owned"),
        ("Ahmed: wager any mod", "not-owned"),
        ("Ahmed: wager job Clerk", "not-owned"),
        ("Ahmed: wager car Roadster", "unknown-name"),
        ("Mei: wager $5", "not-racing"),
    ],
)
def test_what_cannot_be_staked(duel, line, code):
    duel.refuses(line, code)


def test_wagers_close_with_the_start_roll(duel):
    duel.play("start 1 1")
    duel.refuses("Ahmed: wager $5", "started")


def test_stakes_are_locked_until_the_race_ends(table):
    table.win_spares("Ahmed", "Sway Bar")
    table.play("Ahmed: tune buy Kart; turn; race Ahmed in Coupe, Juniper; course speed, speed")
    table.play("Ahmed: wager $800, Sway Bar, Kart, Courier")
    table.refuses("Ahmed: wager $101", "no-cash")
    table.refuses("Ahmed: give $101 to Mei", "no-cash")
    for line in ("sell mod Sway Bar", "sell car Kart for $5", "give job Courier to Mei"):
        table.refuses(f"Ahmed: {line}", "staked")
    table.first_car_wins()
    table.play("Ahmed: give $900, Sway Bar, Kart, Courier to Mei")
    assert table.sheet("Mei")["cash"] == 1900


def test_any_mod_locks_them_all_until_the_winner_picks(table):
    table.win_spares("Juniper", "Sway Bar", "Rust", "Nitrous")
    table.play("Juniper: tune install Sway Bar; turn")
    table.play("race Ahmed, Juniper; course speed, speed; Juniper: wager any mod")
    table.refuses("Juniper: sell mod Rust", "locked")
    table.first_car_wins()
    table.refuses("Juniper: give Rust to Mei", "locked")
    table.refuses("take Turbo Kit from Juniper", "not-owned")
    table.play("take Sway Bar from Juniper; Juniper: sell mod Rust")
    assert table.figures("spare_mods") == [["Sway Bar"], ["Nitrous"], []]
    assert table.car("Juniper")["mods"] == []
    table.refuses("take Nitrous from Juniper", "not-owed")


def test_a_lost_mod_is_a_spare_first_then_the_raced_cars(table):
    table.win_spares("Juniper", "Rust")
    table.play("Juniper: tune buy Junker, buy Junker")
    held = []
    for _ in range(3):
        table.play("turn; race Ahmed, Juniper in Junker 2; course speed, speed")
        table.play("Juniper: wager mod Rust")
        table.first_car_wins()
        held.append(["Rust" in table.car("Juniper", it)["mods"] for it in ("Junker", "Junker 2")])
    assert held == [[True, True], [True, False], [False, False]]
    assert table.figures("spare_mods") == [["Rust"] * 3, [], []]
