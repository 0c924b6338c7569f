from pathlib import Path

import pytest

from ledger import Campaign
from narrator.conversation.setting_up import SettingUp
from narrator.conversation.sitting import Sitting
from narrator.talk import advance
from tests.evening import written

STARTER = ("street", "Friday", "", "starter")
HORSES = ("stride", "Friday", "horses")


@pytest.fixture
def answer(rivercity):
    """Gives the reply to the last answer, on one line."""
    talk = SettingUp(None, None, None, Sitting).talk()
    advance(talk)
    return lambda *lines: " ".join([written(advance(talk, it)) for it in lines][-1].split())


@pytest.mark.parametrize(
    "stats", ["speed 4, power 3, stam 2, tactics 3", "tac 3 pwr 3 sta 2 spd 4", "4 2 3 3", "4233"]
)
def test_stats_go_by_their_labels_or_else_in_order(stats, answer):
    assert answer(*HORSES, "Sand", "", stats, "none") == (
        "#3 Sand (they/them) joins: Speed 4, Stamina 2, Power 3, Tactics 3. "
        "Name of racer 2? (Enter if that is everyone)"
    )


def test_a_bad_answer_is_asked_for_again_and_the_driver_is_kept(answer):
    assert answer(*STARTER, "Dana", "300") == (
        "Pronouns look like they/them. Keep “300” anyway? (y/n) [n]"
    )
    assert answer("", "she/her", "a minivan", "baker", "lots") == (
        "Cash cannot be “lots”. Type whole dollars, such as $1,200. "
        "Dana's cash, after the car? [$600]"
    )
    assert answer("250 bucks", "skill 4", "") == (
        "#3 Dana (she/her) joins: Skill 4, $250, works as Baker. Dana drives the Minivan, "
        "with Luggage Rack. Name of driver 2? (Enter if that is everyone)"
    )
    assert answer("dana") == (
        "There is already a driver called dana. Pick another name. "
        "Name of driver 2? (Enter if that is everyone)"
    )


def test_a_slip_in_a_cars_name_is_mended(answer):
    assert answer(*STARTER, "Dana", "", "minvan", "y") == "Dana's job? [Clerk]"


@pytest.mark.parametrize(
    "said",
    [
        ["Tom he/him coupe clerk $500"],
        ["Tom: he/him, Coupe, clerk, 500 bucks"],
        ["Tom", "he/him", "coupe, clerk, $500"],
    ],
)
def test_what_has_been_said_is_not_asked(said, answer):
    assert answer(*STARTER, *said) == "Tom's Skill? [3]"
    assert answer("", "").startswith("#3 Tom (he/him) joins: Skill 3, $500, works as Clerk.")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Dana, Marcus and Priya", ["Dana", "Marcus", "Priya"]),
        ("Dana she/her, Marcus he/him", ["Dana", "Marcus"]),
        ("Billy Banks she/her", ["Billy Banks"]),
        ('"Salt and Pepper"', ["Salt and Pepper"]),
    ],
)
def test_each_name_makes_a_player(names, expected, answer, rivercity):
    reply = answer(*HORSES, names)
    while "Name of racer" not in reply:
        reply = answer("")
    assert [it["name"] for it in rivercity.json("sheet")] == expected


def test_cancel_leaves_one_player_out_and_otherwise_stops(answer, rivercity):
    assert (
        answer(*HORSES, "Al and Bo", "", "cancel") == "Al is left out. Bo's pronouns? [they/them]"
    )
    assert answer("", "", "", "cancel") == (
        "Stopped. Saved in friday.rivercity. `rivercity play` picks it up."
    )
    assert [it["name"] for it in rivercity.json("sheet")] == ["Bo"]


def test_back_retraces_every_question_and_leaves_no_trace(answer):
    lines = ["street", "Friday", "12", "published", "Mei", "", "Kei", "3 4 6 2", *[""] * 5]
    replies = [answer(it) for it in lines]
    assert [answer("back") for _ in replies[1:]] == replies[-2::-1]
    assert answer("back", "back") == "This is the first question. Which game? [1]"
    assert not list(Path().glob("*.rivercity"))


def test_back_passes_over_refused_answers(answer):
    asked = answer(*HORSES, "Al")
    assert answer("", "4444", "4 3", "back") == asked


def test_back_never_costs_a_line_from_another_terminal(answer, recorded):
    answer(*STARTER)
    Campaign.open("friday.rivercity").record("driver Bo")
    assert answer("back").startswith("Another terminal has written here")
    assert len(recorded()) == 3


def test_chat_round_an_answer_is_no_part_of_it(answer):
    names = "ok we've got Priya, Tom and Big Walt"
    assert answer("street please", "Friday", "let's do 6", "the starter set", names).startswith(
        "3 drivers: Priya, Tom and “Big Walt”."
    )
    answer(
        "she/her", "she's a baker", "I'll take the roadster", "yep", "default", "she wears a hat"
    )
    state = Campaign.open("friday.rivercity").history.state
    (priya,) = state.players.values()
    assert (state.planned_turns, priya.cash, priya.look) == (6, 200, "a hat")
    assert [state.catalog.jobs[it].name for it in priya.jobs] == ["Baker"]


@pytest.mark.parametrize(
    ("said", "joins"), [("he doesn't have one", "joins:"), ("he runs for Dune", "joins for Dune:")]
)
def test_a_house_is_taken_from_a_sentence(said, joins, answer):
    assert joins in answer(*HORSES, "Dave", "", "4 in stamina, 2 in speed, the rest 3s", said)


def test_names_in_a_rush_are_asked_about(answer):
    assert "Is that 3 drivers: dez, kat and jules?" in answer(*STARTER, "dez kat and jules")
    assert "works as Waiter" in answer(
        "ya", "", "the coupe, naturally enough", "waitress", "", "", ""
    )


@pytest.mark.parametrize("name", ["Wren of Ashford", "Sir Trips-a-Lot", "big tuesday"])
def test_a_name_has_no_bearing_on_the_answers(name, answer):
    said = (f'"{name}"', "they/them is fine", "2, 4, 3 and 3", "Ashford, obviously")
    assert "(they/them) joins for Ashford: Speed 2, Stamina 4" in answer(*HORSES, *said)


@pytest.mark.parametrize(
    "stats", ["3 3 4 2 is fine", "power is his best, then speed and stamina 3, tactics 2"]
)
def test_stats_in_a_sentence_are_all_kept(stats, answer):
    assert answer(*HORSES, "Gary", "Gary is a he", stats, "").startswith(
        "#3 Gary (he/him) joins: Speed 3, Stamina 3, Power 4, Tactics 2."
    )


def test_the_same_as_another_is_copied(answer):
    answer(*HORSES, "Toast, Bea", "", "4 3 3 2", "Breakfast Club")
    assert answer("", "same as me", "same as Toast").startswith(
        "#4 Bea (they/them) joins for Breakfast Club: Speed 4, Stamina 3, Power 3, Tactics 2."
    )


def test_an_answer_to_another_question_is_noted_and_a_question_is_answered(answer):
    assert answer(
        "street", "Friday", "", "the starter cards", "Priya", "she", "I work at a bakery"
    ) == ("Noted: job Baker. Priya's first car? [Junker]")
    assert answer("Priya is going with the coupe", "wait, you never asked about her job") == (
        "In the game: nobody yet. Priya: pronouns she, job Baker, car Coupe. `back` changes that. "
        "Priya's cash, after the car? [$200]"
    )
