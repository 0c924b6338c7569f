"""Jobs, cars, Tune, Repair, selling and trading."""

import pytest


@pytest.mark.parametrize("pay", ["3 5", "8", "as Courier 3 5", "$260", "260"])
def test_rolled_wages(table, pay):
    table.play(f"Ahmed: work {pay}")
    assert table.sheet("Ahmed")["cash"] == 1000 + 100 + 8 * 20


def test_fixed_wages(table):
    table.play("Juniper: work")
    assert table.sheet("Juniper")["cash"] == 1150


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Mei: work", "no-job"),
        ("Mei: work as Clerk", "not-owned"),
        ("Ahmed: work", "wage-dice"),
        ("Ahmed: work 3 7", "bad-die"),
        ("Ahmed: work $261", "wrong-wage"),
    ],
)
def test_work_that_is_refused(table, line, code):
    table.refuses(line, code)


def test_one_of_several_jobs_is_named_only_if_they_differ(table):
    table.play("driver Dolores: job Clerk; Dolores: give job Clerk to Juniper; Juniper: work")
    table.play("turn; Ahmed: give job Courier to Juniper")
    table.refuses("Juniper: work", "which-job")
    table.play("Juniper: work as Clerk")
    assert table.sheet("Juniper")["cash"] == 1300


def test_a_second_car_of_a_kind_is_numbered(table):
    table.play("Ahmed: tune buy Junker, buy Junker; Mei: give car Kart to Ahmed")
    table.play("Juniper: tune buy Kart; Juniper: give car Kart to Ahmed")
    assert table.garage("Ahmed") == ["Coupe", "Junker", "Junker 2", "Kart", "Kart 2"]


def test_a_car_takes_its_damage_and_mods_along(table):
    table.play("Ahmed: tune buy Junker; Ahmed: adjust durability -1 because kerb")
    junker = table.car("Ahmed", "Junker")
    table.play("Ahmed: give car Junker to Mei")
    assert table.car("Mei", "Junker") == junker
    assert (junker["durability"], junker["mods"]) == (2, ["Bald Tires", "Rust"])
    table.play("Mei: sell car Junker for $400")
    assert (table.garage("Mei"), table.figures("spare_mods")) == (["Kart"], [[], [], []])
    assert table.sheet("Mei")["cash"] == 1400


def test_the_current_car_is_the_one_last_bought_or_raced(table):
    def raced(line):
        table.play(f"turn; {line}; course speed, speed, speed, speed")
        table.first_car_wins()
        return table.state.car_name(table.state.raced_car(table.state.race.drivers[0]))

    table.play("Ahmed: tune buy Junker; Mei: give car Kart to Ahmed")
    lines = ["race Ahmed", "race Ahmed in Coupe", "race Ahmed"]
    assert [raced(line) for line in lines] == ["Junker", "Coupe", "Coupe"]
    table.play("Ahmed: sell car Coupe for $1; turn")
    table.refuses("race Ahmed", "which-car")
    table.refuses("race Mei", "no-car")
    table.play("Ahmed: sell car Junker for $1")
    assert raced("race Ahmed") == "Kart"


def test_a_tune_with_every_kind_of_step(table):
    table.win_spares("Ahmed", "Turbo Kit", "Sway Bar")
    table.play(
        "Ahmed: tune buy Junker, remove Rust from Junker, install Turbo Kit on Junker, "
        "swap Bald Tires for Sway Bar on Junker"
    )
    car, sheet = table.car("Ahmed", "Junker"), table.sheet("Ahmed")
    assert sheet["cash"] == 1000 - 300 - 50 - 100 - 150
    assert (sheet["spare_mods"], car["mods"]) == (["Bald Tires", "Rust"], ["Sway Bar", "Turbo Kit"])
    assert (car["speed"], car["power"], car["handling"]) == (5, 4, 4 - 1 + 2)


def test_a_step_without_a_car_means_the_last_named_else_the_current_one(table):
    table.win_spares("Ahmed", "Turbo Kit", "Sway Bar", "Sticky Tires")
    table.play("Ahmed: tune buy Kart; turn")
    table.play("Ahmed: tune install Turbo Kit, install Sway Bar on Coupe, install Sticky Tires")
    assert table.car("Ahmed", "Kart")["mods"] == ["Turbo Kit"]
    assert table.car("Ahmed", "Coupe")["mods"] == ["Sticky Tires", "Sway Bar"]


def test_steps_go_in_order_and_each_is_paid(table):
    table.refuses("Ahmed: tune buy Junker, install Rust on Coupe, remove Rust", "not-owned")
    table.refuses("Ahmed: tune buy Coupe, buy Kart, buy Kart", "no-cash")
    table.play("Ahmed: tune buy Junker, remove Rust, install Rust on Coupe")
    assert (table.car("Ahmed")["mods"], table.sheet("Ahmed")["cash"]) == (["Rust"], 550)


def test_malus_mods_fill_slots_and_a_swap_frees_one_first(table):
    table.win_spares("Ahmed", "Sway Bar")
    table.play("define vehicle Junker: slots 2; Ahmed: tune buy Junker; turn")
    table.refuses("Ahmed: tune install Sway Bar", "no-slot")
    table.play("Ahmed: tune swap Rust for Sway Bar")
    assert table.car("Ahmed", "Junker")["mods"] == ["Bald Tires", "Sway Bar"]


def health(table, driver):
    car = table.car(driver)
    return car["durability"], car["max_durability"], car["wrecked"]


def test_a_durability_mod_moves_both_values(table):
    table.win_spares("Ahmed", "Roll Cage")
    table.play("Ahmed: adjust durability -1 because kerb\nAhmed: tune install Roll Cage")
    assert health(table, "Ahmed") == (4, 5, False)
    table.play("turn; Ahmed: tune remove Roll Cage")
    assert health(table, "Ahmed") == (2, 3, False)


@pytest.fixture
def fragile(table):
    table.win_spares("Ahmed", "Roll Cage", "Roll Cage", "Nitrous")
    table.play("Ahmed: tune install Roll Cage; turn; Ahmed: adjust durability -4 because kerb")
    return table


@pytest.mark.parametrize(
    "step", ["remove Roll Cage", "install Nitrous", "swap Roll Cage for Roll Cage"]
)
def test_no_step_takes_a_running_car_below_one(fragile, step):
    fragile.refuses(f"Ahmed: tune {step}", "too-fragile")


def test_a_lost_stake_leaves_the_car_at_one(fragile):
    fragile.play("Ahmed: sell mod Roll Cage; race Juniper, Ahmed; course speed, speed")
    fragile.play("Ahmed: wager mod Roll Cage")
    fragile.first_car_wins()
    assert health(fragile, "Ahmed") == (1, 3, False)


def test_on_a_wreck_only_the_maximum_moves_and_it_caps_the_rest(table):
    table.win_spares("Ahmed", "Roll Cage")
    table.wreck("Ahmed")
    table.play("Ahmed: tune install Roll Cage")
    assert health(table, "Ahmed") == (0, 5, True)
    table.play("rule repair per-point; turn; Ahmed: repair by 4")
    table.play("turn; Ahmed: tune remove Roll Cage")
    assert health(table, "Ahmed")[:2] == (3, 3)


@pytest.mark.parametrize("line", ["Ahmed: repair", "Ahmed: repair Coupe"])
def test_a_repair_goes_to_full_for_the_listed_cost(table, line):
    table.refuses(line, "undamaged")
    table.wreck("Ahmed")
    table.refuses("Ahmed: repair Coupe by 2", "flat-repair")
    table.play(line)
    assert (health(table, "Ahmed"), table.sheet("Ahmed")["cash"]) == ((3, 3, False), 900)


def test_a_repair_is_for_one_car(table):
    table.wreck("Ahmed")
    table.play("Ahmed: tune buy Junker; turn; Ahmed: adjust durability -1 because kerb")
    table.play("Ahmed: repair")
    assert [car["durability"] for car in table.sheet("Ahmed")["vehicles"]] == [0, 3]


def test_repairs_by_the_point(table):
    table.wreck("Ahmed")
    table.play("rule repair per-point; Ahmed: repair Coupe by 1; turn")
    assert (health(table, "Ahmed"), table.sheet("Ahmed")["cash"]) == ((1, 3, True), 900)
    table.refuses("race Ahmed", "wrecked")
    table.refuses("Ahmed: repair by 3", "undamaged")
    table.play("Ahmed: repair")
    assert (health(table, "Ahmed"), table.sheet("Ahmed")["cash"]) == ((3, 3, False), 700)


def test_selling_and_trading_are_no_actions(table):
    table.win_spares("Ahmed", "Turbo Kit", "Turbo Kit")
    table.play("Ahmed: sell mod Turbo Kit; Ahmed: work 1 1; Ahmed: give $100 to Juniper")
    table.play("Ahmed: trade mod Turbo Kit, $50 to Juniper for car Roadster; Juniper: work")
    assert table.figures("cash") == [1000 + 200 + 140 - 100 - 50, 1000 + 100 + 50 + 150, 1000]
    assert table.figures("spare_mods") == [[], ["Turbo Kit"], []]
    assert table.garage("Ahmed") == ["Coupe", "Roadster"]


def test_in_a_race_all_but_the_racing_car_can_change_hands(table):
    table.play("Ahmed: tune buy Kart; turn; race Ahmed in Coupe, Juniper; course speed, speed")
    table.play("start 1 1; Ahmed: sell car Kart for $70")
    assert table.sheet("Ahmed")["cash"] == 970
    table.refuses("Ahmed: sell car Coupe for $70", "racing")
    table.refuses("Mei: trade $5 to Ahmed for car Coupe", "racing")


def test_a_mod_has_a_listed_price_and_a_car_has_none(table):
    table.win_spares("Ahmed", "Turbo Kit")
    table.refuses("Ahmed: sell mod Turbo Kit for $900", "listed-value")
    table.refuses("Ahmed: sell car Coupe", "no-price")


def test_an_installed_mod_is_sold_or_traded_only_by_the_switch(table):
    table.play("Ahmed: tune buy Junker")
    for line in ("Ahmed: sell mod Rust", "Ahmed: give mod Bald Tires to Mei"):
        table.refuses(line, "installed")
    table.play("rule sell-installed yes; Ahmed: sell mod Rust; Ahmed: give mod Bald Tires to Mei")
    assert (table.car("Ahmed", "Junker")["mods"], table.sheet("Ahmed")["cash"]) == ([], 710)
    assert table.sheet("Mei")["spare_mods"] == ["Bald Tires"]


@pytest.mark.parametrize(
    "line",
    [
        "Mei: sell car Kart for $5",
        "Mei: trade car Kart to Ahmed for $5",
        "Ahmed: trade $5, car Coupe to Mei for car Kart",
    ],
)
def test_a_wreck_brings_no_cash(table, line):
    table.wreck("Mei")
    table.refuses(line, "wrecked")


def test_a_wreck_can_be_given_swapped_and_staked(table):
    table.wreck("Mei")
    table.play("Mei: trade car Kart to Ahmed for car Coupe; Ahmed: give car Kart to Juniper")
    table.play("race Mei, Juniper in Roadster; course speed, speed; Juniper: wager car Kart")
    table.first_car_wins()
    assert table.car("Mei", "Kart")["wrecked"]


@pytest.mark.parametrize(
    "line",
    [
        "Ahmed: repair",
        "Ahmed: tune buy Kart",
        "Ahmed: give $1 to Mei",
        "Mei: trade car Kart to Ahmed for $1",
        "Ahmed: adjust cash -1 because fine",
    ],
)
def test_cash_never_goes_below_zero(table, line):
    table.play("Ahmed: give $1000 to Mei; Ahmed: adjust durability -1 because kerb")
    table.refuses(line, "no-cash")
