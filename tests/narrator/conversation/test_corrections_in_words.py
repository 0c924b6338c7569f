import pytest

from narrator.web.screens import told
from narrator.web.seats import Phone

LEG = ("race Ahmed, Juniper", "course Tunnel, Alley", "start 1 2", "leg 25 55")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("sorry, Ahmed's 5 was actually a 3", "leg 23 55"),
        ("ahmed rolled a 3, not a 2", "leg 35 55"),
        ("oops, juniper's second die was a 1", "leg 25 51"),
        ("jun speed die was 1 not 5", "leg 25 15"),
        ("juniper's dice should be 2 and 3", "leg 25 23"),
        ("amend 9 - [x] **leg** 11 22", "leg 11 22"),
    ],
)
def test_only_the_die_that_is_named_changes(street, recorded, text, line):
    street(*LEG).type(text, "y")
    assert recorded()[-1] == line


@pytest.mark.parametrize("text", ["that 5 was a 3", "juniper's 5 was a 3", "ahmed's 7 was a 3"])
def test_a_die_that_cannot_be_told_apart_is_left_alone(street, text):
    assert "The correction" not in street(*LEG).type(text)


def test_an_offer_lapses_with_the_next_line(street, recorded):
    street().type("ahmed werks", "status", "y")
    assert recorded()[-1] == "turn"


def test_a_phone_is_not_told_to_type_the_tables_lines(street):
    outcome = street("race Ahmed, Juniper").send("Ahmed", "Ahmed: roll 3")
    assert [it.text for it in told(outcome, Phone("")).blocks] == ["The race has no course yet."]


def test_a_trade_hidden_behind_a_wide_semicolon_still_needs_consent(street, recorded):
    evening = street()
    evening.send("Ahmed", "Ahmed: player Sam；Ahmed: trade $1 to Juniper for car Roadster")
    assert len(evening.prompt.conversation.proposals.open) == 1
    assert recorded()[-1] == "turn"


def test_a_correction_about_one_driver_keeps_the_others_in_the_race(street, recorded):
    evening = street("race Ahmed, Juniper")
    assert "becomes “race Ahmed”" not in evening.type("oops ahmed races")


def test_one_drivers_new_stake_leaves_the_other_theirs(street, recorded):
    street("race Ahmed, Juniper", "wager $50 each").type("amend 7 Ahmed: wager $80", "y")
    assert recorded()[-2:] == ["Juniper: wager $50", "Ahmed: wager $80"]


def test_a_races_scene_is_a_place(street, recorded):
    evening = street(LEG[0], "scene Ahmed, Juniper: Words.", *LEG[1:])
    evening.type("amend race 1 scene scene Ahmed: Silence.", "y")
    assert recorded()[6] == "scene Ahmed: Silence."
