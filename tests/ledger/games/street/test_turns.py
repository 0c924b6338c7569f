"""Turns, actions, hands, the end and its titles."""

import pytest


def test_a_game_is_twenty_turns_until_that_is_raised(table):
    table.play("turn\n" * 19)
    table.refuses("turn", "last-turn")
    table.play("rule turns 21; turn")
    assert table.state.turn == 21
    table.refuses("turn", "last-turn")


def test_end_closes_the_game_on_any_turn(table):
    table.play("end")
    for line in ("turn", "Juniper: work", "Ahmed: give $1 to Mei", "end"):
        table.refuses(line, "game-over")


@pytest.mark.parametrize("line", ["turn", "end"])
def test_an_open_race_holds_up_the_turn_and_the_end(duel, line):
    duel.refuses(line, "race-open")
    duel.play("start 1 1")
    duel.refuses(line, "race-open")


@pytest.mark.parametrize("first", ["work 1 1", "tune buy Kart", "repair Coupe"])
def test_one_action_a_turn(table, first):
    table.play(f"Ahmed: adjust durability -1 because kerb\nAhmed: {first}")
    for line in ("Ahmed: work 1 1", "Ahmed: tune buy Kart", "Ahmed: repair", "race Mei, Ahmed"):
        table.refuses(line, "second-action")


def test_racing_is_an_action_and_a_turn_has_one_race(duel):
    duel.refuses("race Ahmed", "race-open")
    duel.first_car_wins()
    duel.refuses("Juniper: work", "second-action")
    duel.refuses("race Mei", "second-race")


def test_a_driver_with_no_action_sits_the_turn_out(table):
    before = table.view.sheets()
    table.play("turn")
    assert table.view.sheets() == before


def test_hands_are_not_tracked_by_default(table):
    table.refuses("Ahmed: draw Hairpin", "hands-off")
    table.refuses("Ahmed: discard Hairpin", "hands-off")


@pytest.fixture
def hands(table):
    table.play("rule hands on")
    table.play("Ahmed: draw Hairpin, Hairpin, Hairpin, Chicane, Chicane, Chicane")
    table.play("Juniper: draw Uphill, Uphill, Uphill, Uphill, Uphill, Straightaway")
    return table


def test_a_hand_holds_six_with_one_discard_a_turn(hands):
    hands.refuses("Ahmed: draw Uphill", "hand-full")
    hands.play("turn")
    hands.refuses("Ahmed: discard Uphill", "not-in-hand")
    hands.play("Ahmed: discard Hairpin; Ahmed: draw Uphill")
    hands.refuses("Ahmed: discard Uphill", "second-discard")
    hands.play("turn; Ahmed: discard Uphill")
    assert [len(driver.hand) for driver in hands.state.players.values()] == [5, 6, 0]


def test_drivers_draft_in_turn_from_their_hands(hands):
    hands.play("race Ahmed, Juniper")
    hands.refuses("course Hairpin, Chicane, Uphill, Uphill", "not-in-hand")
    hands.refuses("course Hairpin, Straightaway, Hairpin, Straightaway", "not-in-hand")
    hands.play("course Hairpin, Uphill, Chicane, Straightaway; start 1 1")
    assert [len(driver.hand) for driver in hands.state.players.values()] == [4, 4, 0]


def test_the_deck_drafts_for_the_stranger(hands):
    hands.play("race Ahmed; course Hairpin, Uphill, Chicane, Uphill; start 1 1")
    assert [len(driver.hand) for driver in hands.state.players.values()] == [4, 6, 0]


def test_legend_counts_the_five_from_moneybags(table):
    table.play("Juniper: work; Ahmed: adjust respect +4 because fame\nend")
    assert table.figures("respect") == [4, 5, 0]
    assert table.figures("titles") == [[], ["Legend", "Moneybags"], []]


def test_ties_share_both_titles_in_full(table):
    table.play("Mei: give $2 to Ahmed; Ahmed: give $1 to Juniper")
    table.play("Mei: adjust respect +5 because fame\nend")
    assert table.figures("respect") == [5, 5, 5]
    assert table.figures("titles") == [["Legend", "Moneybags"]] * 2 + [["Legend"]]


def test_titles_wait_for_the_end_and_standings_show_who_is_on_course(table):
    table.wreck("Mei")
    table.play("Mei: repair; Juniper: work; Ahmed: adjust respect +6 because fame")
    assert table.figures("titles") == [[], [], []]
    on_course = {it.name: it.on_course for it in table.view.standings()}
    assert on_course == {"Ahmed": ["Legend"], "Juniper": ["Moneybags"], "Mei": ["Phoenix"]}
    table.play("end")
    assert table.figures("titles") == list(on_course.values())


def holders(table, title):
    table.play("end")
    return [sheet["name"] for sheet in table.view.sheets() if title in sheet["titles"]]


@pytest.mark.parametrize(
    ("steps", "sleepers"),
    [
        ("install Sway Bar, install Sway Bar", []),
        ("install Sway Bar, install Sway Bar, swap Rust for Sway Bar", []),
        ("install Sway Bar, install Sway Bar, install Sway Bar", ["Ahmed"]),
        ("install Sway Bar, install Sway Bar, install Sway Bar, remove Rust", ["Ahmed"]),
    ],
)
def test_sleeper_goes_to_whoever_filled_a_junker(table, steps, sleepers):
    table.win_spares("Ahmed", "Sway Bar", "Sway Bar", "Sway Bar")
    table.play(f"Ahmed: tune buy Junker, {steps}; Ahmed: give car Junker to Mei")
    assert holders(table, "Sleeper") == sleepers


def test_rhino_enthusiast_is_only_for_the_shops_customer(table):
    table.play("define vehicle Main Battle Tank: spd 2, pwr 8, hdl 2, durability 6, price $1000")
    table.play("driver Dolores: car Main Battle Tank")
    table.play("Ahmed: tune buy Tank; Ahmed: trade car Tank to Mei for $1")
    table.play("race Juniper, Dolores; course speed, speed; Dolores: wager car Tank")
    table.first_car_wins()
    assert holders(table, "Rhino Enthusiast") == ["Ahmed"]


def test_phoenix_needs_your_own_wreck_repaired_to_full(table):
    for driver in ("Ahmed", "Juniper", "Mei"):
        table.wreck(driver)
    table.play("rule repair per-point; Ahmed: repair; Juniper: repair by 2; turn")
    table.play("Mei: give car Kart to Juniper; Juniper: repair Kart")
    assert holders(table, "Phoenix") == ["Ahmed"]


def test_cursed_takes_two_wrecks_in_any_cars(table):
    table.wreck("Ahmed")
    table.wreck("Mei")
    table.play("Mei: tune buy Junker; turn")
    table.wreck("Mei")
    assert holders(table, "Cursed") == ["Mei"]
