"""The course, a card at a time, and mods that a car turns out to come with."""

import pytest

from tests.narrator.story.scripts import street
from tests.table import Table


@pytest.fixture
def table():
    return Table(street("turn", "race Ann, Bo, Cy"))


def plays(*names):
    return "\n".join(f"{it}: play Strip" for it in names)


def test_the_course_is_set_when_it_is_as_long_as_was_agreed(table):
    table.play("legs 6\n" + plays("Ann", "Bo", "Cy", "Ann", "Bo"))
    assert "5 cards so far, and needs 6" in table.refuses("start 1 2 3", "no-course").message
    table.play("Cy: play Hairpin")
    assert [table.state.leg_name(it) for it in table.state.race.course] == ["Strip"] * 5 + [
        "Hairpin"
    ]
    table.refuses("Ann: play Strip", "course-length")


def test_with_no_length_it_is_the_cards_that_are_down_at_the_first_die(table):
    table.play(plays("Ann", "Bo", "Cy", "Ann"))
    table.refuses("Ann: roll 3", "no-course")
    table.play(plays("Bo", "Cy") + "\nAnn: roll 3")
    assert len(table.state.race.course) == 6
    table.refuses("Ann: play Strip", "started")


def test_a_length_must_suit_the_field_and_goes_if_the_field_changes(table):
    table.refuses("legs 4", "course-length")
    table.play("legs 3\nAnn: play Strip\nCy: forfeit")
    assert (table.state.race.length, table.state.race.drafted) == (0, ())


def test_with_hands_each_card_is_checked_as_it_is_played():
    hands = "rule hands on\nturn\nAnn: draw Strip\nBo: draw Hairpin\nrace Ann, Bo\nAnn: play Strip"
    table = Table(street(hands))
    table.refuses("Ann: play Strip", "out-of-turn")
    table.refuses("Bo: play Uphill", "not-in-hand")
    table.play("Bo: play Hairpin\nstart 1 2")
    assert [it.hand for it in table.state.players.values()] == [[], [], []]


def test_a_mod_that_is_added_to_a_model_goes_into_the_copies_already_owned(table):
    table.play("cancel\ndefine mod Rust: speed -1\ndefine mod Cage: durability +1")
    table.play("define vehicle Coupe: with Rust\ndefine vehicle Coupe: with Cage")
    table.play("define vehicle Coupe: with Rust\nAnn: tune buy Coupe")
    for car in (*table.sheet("Ann")["vehicles"], *table.sheet("Bo")["vehicles"]):
        assert (sorted(car["mods"]), car["speed"], car["durability"]) == (["Cage", "Rust"], 5, 4)


def test_a_nickname_finds_its_player_and_is_nobody_elses(table):
    table.play(
        "Ann: nickname Nan\ncourse Strip, Strip, Strip\nstart nan 1, bo 2, cy 3\nnan rolls 2"
    )
    assert table.state.race.totals[next(iter(table.state.players))] == 3
    assert len(table.state.race.held) == 1
    table.refuses("Bo: nickname nan", "name-taken")
    table.refuses("Bo: rename Nan", "name-taken")
