"""The lines that both games share, definitions, names and hurried typing."""

import pytest

from tests.table import Table


def test_the_first_line_names_the_game_and_the_campaign():
    table = Table()
    table.refuses("turn", "no-game")
    table.play("game street Friday Night Tofu")
    assert table.state.title == "Friday Night Tofu"
    table.refuses("game street Again", "game-begun")


def test_a_new_game_knows_only_the_rulebooks_four_legs():
    catalog = Table("game street Bare").state.catalog
    assert {item.name: item.checks for item in catalog.everything()} == {
        "Straightaway": ("speed", "speed"),
        "Chicane": ("power", "handling"),
        "Hairpin": ("handling", "handling"),
        "Uphill": ("power", "power"),
    }


def test_unknown_switches_and_values_are_refused(table):
    table.refuses("rule dead-heat twice", "bad-switch")
    table.refuses("rule gravity off", "unknown-name")


def test_a_session_before_the_first_turn_only_names_the_first():
    table = Table("game street Bare; session 2026-12-18 Rematch night")
    state = table.state
    assert (state.session, state.session_date) == (1, "2026-12-18")
    assert state.session_title == "Rematch night"
    table.play("turn; session")
    assert (table.state.session, table.state.session_title) == (2, "")


def test_a_numbered_turn_must_be_the_next(table):
    table.refuses("turn 3", "wrong-turn")
    table.play("turn 2")
    assert table.state.turn == 2


def test_colour_is_free_text_and_fits_anywhere(duel):
    events = duel.play("start 1 1\nnote Dark; turn.\nAhmed: say Keep the change.\naside Pizza")
    assert [(it.text, bool(it.speaker), it.aside) for it in events[-3:]] == [
        ("Dark; turn.", False, False),
        ("Keep the change.", True, False),
        ("Pizza", False, True),
    ]


def test_adjust_changes_any_number_and_needs_a_reason(table):
    table.refuses("Ahmed: adjust cash +50", "unreadable")
    table.play("Ahmed: adjust cash +50 because birthday")
    table.play("Ahmed: adjust durability -2 on Coupe because hail")
    table.play("Ahmed: adjust durability +1 on Coupe because it was less")
    assert (table.sheet("Ahmed")["cash"], table.car("Ahmed")["durability"]) == (1050, 2)


def test_check_shows_both_sides_of_a_difference(table):
    table.play("Ahmed: check cash 1000, skill 3")
    refusal = table.refuses("Ahmed: check cash 450, skill 3", "check-failed")
    assert "450" in refusal.message and "1000" in refusal.message.replace(",", "")


def test_a_driver_who_left_acts_again_on_returning(table):
    table.play("Juniper: leave")
    table.refuses("Juniper: work", "away")
    table.play("turn; Juniper: return; Juniper: work")
    assert table.sheet("Juniper")["cash"] == 1150


def test_rename(table):
    table.refuses("Juniper: rename mei", "name-taken")
    table.play("Juniper: rename Sand Shark; Sand Shark: work")
    assert table.sheet("Sand Shark")["cash"] == 1150
    table.refuses("Juniper: leave", "unknown-name")


def test_force_overrules_a_rule_but_not_nonsense(duel):
    duel.refuses("force Zed: work because why not", "unknown-name")
    duel.refuses("force start 9 1 because why not", "bad-die")
    duel.refuses("force Juniper: work", "unreadable")
    duel.play("force Juniper: work because overtime")
    assert duel.sheet("Juniper")["cash"] == 1150
    assert duel.view.steps[-1].forced.why == "overtime"


def test_a_driver_with_every_detail_gets_the_first_car_free(table):
    table.play(
        "turn; driver Sal: pronouns he/him, look Nice Jacket, skill 2, cash $1,200, job Courier, "
        "car Junker"
    )
    *_, sal = table.state.players.values()
    assert (sal.pronouns, sal.look, sal.skill, sal.cash) == ("he/him", "Nice Jacket", 2, 1200)
    assert table.sheet("Sal")["jobs"] == ["Courier"]
    assert table.car("Sal") == {
        "name": "Junker",
        "speed": 4,
        "power": 3,
        "handling": 3,
        "durability": 3,
        "max_durability": 3,
        "wrecked": False,
        "mods": ["Bald Tires", "Rust"],
    }


def test_a_driver_with_no_details(table):
    table.play("driver Sal")
    *_, sal = table.state.players.values()
    assert (sal.pronouns, sal.skill, sal.cash, sal.jobs, sal.cars) == ("they/them", 3, 0, [], {})


def test_defining_again_changes_the_copies_already_owned(table):
    table.play("Ahmed: tune buy Junker; define mod RUST: speed -2, durability -1")
    car = table.car("Ahmed", "Junker")
    assert (car["speed"], car["power"], car["max_durability"]) == (2, 4, 2)
    assert "Rust" in car["mods"]


def test_a_price_or_value_is_asked_for_only_when_needed(table):
    table.play("define mod Spoiler: speed +1")
    table.play("define vehicle Van: speed 2, power 2, handling 2, durability 4, slots 1")
    table.win_spares("Ahmed", "Spoiler")
    table.refuses("Ahmed: sell mod Spoiler", "missing-figure")
    table.refuses("Ahmed: tune buy Van", "missing-figure")
    table.play("define mod Spoiler: value $70; define vehicle Van: price $500")
    table.play("Ahmed: sell mod Spoiler; Ahmed: tune buy Van")
    assert table.sheet("Ahmed")["cash"] == 570


def test_a_card_has_one_to_four_checks(duel):
    duel.refuses("define card Maze: speed speed speed speed speed", "unreadable")
    duel.refuses("define card Maze", "unreadable")
    duel.play("define card Maze: speed power handling speed; course Maze, Maze; start 7 7")
    duel.play("leg 1234 7777")
    assert duel.totals() == [3 + 4 + 3 + 0, 0]


NAMES = [
    "Race Queen",
    "Unit 7",
    "Built for Speed",
    "O'Leary",
    "Ōtomo",
    "Work",
    "Turn 3",
    "Al at Sea",
]


@pytest.mark.parametrize("name", NAMES)
def test_an_awkward_name_for_a_driver(table, name):
    table.play(f"driver {name}: cash $100, job Clerk, car Coupe")
    table.play(f"{name}: work; turn; {name} works; turn; Mei: give $5 to {name}")
    table.play(f"race {name} in Coupe, Mei at Lookout Point; course Straightaway, speed")
    table.play(f"scene Mei, {name} at Danny's Diner: Words.\n{name}: wager $100")
    table.play(f"start Mei 1, {name} 7; leg Mei 11, {name} 76; leg {name} 7, Mei 1")
    table.play(f"{name} learns 4; turn; {name} vs Mei")
    assert (table.sheet(name)["cash"], table.sheet(name)["skill"]) == (100 + 300 + 5 - 100, 4)
    assert table.race(1)["totals"] == {name: 0, "Mei": 1 + 6 + 3}


@pytest.mark.parametrize("name", [*NAMES, "Bolt on Wing", "Zero to Sixty", "Gift from Rud"])
def test_an_awkward_name_for_a_mod(table, name):
    table.play(f"define mod {name}: speed +1, value $70")
    table.win_spares("Ahmed", name, "Sway Bar")
    table.play(f"Ahmed: tune install {name} on Coupe, swap {name} for Sway Bar")
    table.play(f"turn; Ahmed: tune swap Sway Bar for {name}, remove {name} from Coupe")
    table.play(f"Ahmed: trade mod {name} to Mei for $5; Mei: trade $5 to Ahmed for Sway Bar")
    table.play(f"Ahmed: trade $10 to Mei for {name}; Ahmed: sell {name}")
    assert table.sheet("Ahmed")["cash"] == 1000 - 250 - 200 + 5 + 5 - 10 + 70


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ōtomo", "OTOMO"),
        ("O'Leary", "o’leary"),
        ("Race Queen", "race   queen"),
        ("Race Queen", "que"),
        ("Race Queen", "race q"),
        ("Unit 7", "unit"),
        ("Jun", "jun"),
    ],
)
def test_looking_up_a_name(table, name, typed):
    table.play(f"driver {name}: job Clerk; {typed}: work")
    assert table.sheet(name)["cash"] == 150


def test_a_shared_prefix_is_refused_with_both_names(table):
    table.play("driver June: job Clerk")
    refusal = table.refuses("jun: work", "ambiguous")
    assert "June" in refusal.message and "Juniper" in refusal.message


def test_a_line_with_two_readings_is_refused_with_both(table):
    table.play("define mod Coupe: speed +1, value $5")
    table.win_spares("Ahmed", "Coupe")
    refusal = table.refuses("Ahmed: give Coupe to Mei", "ambiguous")
    assert "mod" in refusal.message and "car" in refusal.message
    table.play("Ahmed: give mod Coupe to Mei")
    assert table.sheet("Mei")["spare_mods"] == ["Coupe"]


def test_the_longest_known_name_wins(table):
    table.play("driver Mei Works: job Clerk; Mei Works works")
    assert table.sheet("Mei Works")["cash"] == 150


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("driver ÁHMED", "name-taken"),
        ("driver Al, Jr", "bad-name"),
        ("driver #1", "bad-name"),
        ("driver A\x07l", "control-character"),
    ],
)
def test_what_cannot_be_a_name(table, line, code):
    table.refuses(line, code)


@pytest.mark.parametrize("amount", ["$1,200", "1200", "$1200", "1,200"])
def test_ways_to_write_money(table, amount):
    table.play(f"Ahmed: sell car Coupe for {amount}; Ahmed: give {amount} to Mei")
    assert table.figures("cash") == [1000, 1000, 2200]


def test_blank_lines_and_comments_are_skipped(table):
    assert table.play("\n   \n# turn") == []


@pytest.mark.parametrize(
    "line", ["juniper works", "jun work", "- Juniper: work", "Juniper: work.", " JUNIPER :  Work "]
)
def test_hurried_work(table, line):
    table.play(line)
    assert table.sheet("Juniper")["cash"] == 1150


def test_a_hurried_race(table):
    table.play("- Juniper vs Ahmed; course spd/pwr, hdl; start 1 7; leg 11 77; leg 1 7.")
    table.play("prize sway; ahm learns 4.")
    assert table.race()["totals"] == {"Juniper": 3 + 5 + 4 + 4, "Ahmed": 0}
    assert (table.sheet("Juniper")["spare_mods"], table.sheet("Ahmed")["skill"]) == (
        ["Sway Bar"],
        4,
    )
