import pytest

from tests.ledger.games.street.test_car_by_car import said, tell_everything


def field(table):
    return [table.state.name(it) for it in table.state.race.entrants]


@pytest.mark.parametrize("line", ["Mei: race", "race Mei", "Mei: race in Kart", "race Mei, Ahmed"])
def test_a_joiner_rolls_last_and_displaces_the_stranger(table, line):
    table.play("race Ahmed; course speed, speed, speed, speed")
    assert said(table, line) == (
        "Mei joins the race in the Kart. The Stranger drives off. The order of dice: Ahmed, Mei."
    )
    table.refuses("Mei: tune buy Junker", "second-action")
    table.first_car_wins()
    tell_everything(table)


def test_stakes_stand_and_a_course_that_no_longer_divides_is_owed_again(duel):
    duel.play("wager $100 each")
    assert "A course of 2 legs does not suit 3 drivers" in said(duel, "Mei: race")
    duel.refuses("start 1 1 1", "no-course")
    duel.play("course speed, speed, speed")
    duel.first_car_wins()
    assert duel.figures("cash") == [1100, 900, 1000]


def test_joining_is_an_action(duel):
    duel.play("Mei: tune buy Junker")
    duel.refuses("Mei: race", "second-action")
    duel.refuses("Ahmed: race", "race-open")


def test_a_driver_withdraws_with_their_stake_and_their_action(table):
    table.play("race Ahmed, Juniper, Mei; course " + ", ".join(["speed"] * 6))
    table.play("wager $100 each; Juniper: forfeit; Juniper: work")
    table.first_car_wins()
    assert table.figures("cash") == [1100, 1150, 900]
    tell_everything(table)


def test_a_driver_left_alone_races_the_stranger_for_no_stakes(duel):
    duel.play("wager $100 each")
    assert said(duel, "Ahmed: forfeit") == (
        "Ahmed withdraws, keeps $100 and is free to act. Juniper now races the Stranger, and "
        "takes back $100. A course of 2 legs does not suit 1 driver, so name a new one."
    )
    assert field(duel) == ["Juniper", "Stranger"]
    duel.play("course speed, speed, speed, speed")
    duel.first_car_wins()
    assert duel.figures("cash") == [1000] * 3
    tell_everything(duel)


def test_the_last_driver_to_withdraw_calls_the_race_off(duel):
    duel.play("Ahmed: forfeit; Juniper: forfeit")
    assert not duel.state.race
    duel.play("race Juniper, Ahmed")
