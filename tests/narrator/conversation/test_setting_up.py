from pathlib import Path

import pytest

from ledger import Campaign
from narrator.cli.prompt import ACTOR
from narrator.conversation.conversation import Conversation
from narrator.conversation.setting_up import SetUp, answered
from tests.evening import written

STARTER = ("street", "Friday", "", "starter")
HORSES = ("stride", "Friday", "horses")


@pytest.fixture
def answer(rivercity):
    """Gives the reply to the last answer, on one line."""
    conversation = Conversation(Campaign(Path()))
    conversation.handle(ACTOR, SetUp())

    def answer(*lines):
        replies = [written(answered(conversation, ACTOR, it)) for it in lines]
        return " ".join(replies[-1].split())

    return answer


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
    answer("")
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
    lines = ["street", "Friday", "12", "published", "Mei", "", "Kei", "3 4 6 2", *[""] * 4]
    replies = [answer(it) for it in lines]
    assert [answer("back") for _ in replies[1:]] == replies[-2::-1]
    assert answer("back", "back").startswith("This is the first question.")
    assert not list(Path().glob("*.rivercity"))


def test_back_passes_over_refused_answers(answer):
    asked = answer(*HORSES, "Al")
    assert answer("", "4444", "4 3", "back") == asked


def test_nothing_is_written_until_the_end_and_no_file_is_overwritten(answer, recorded):
    answer(*STARTER)
    Campaign.create("friday.rivercity").record("game street Mine")
    assert "already exists" in answer("back")
    assert recorded() == ["game street Mine"]


def test_chat_round_an_answer_is_no_part_of_it(answer):
    names = "ok we've got Priya, Tom and Big Walt"
    assert answer("street please", "Friday", "let's do 6", "the starter set", names).startswith(
        "3 drivers: Priya, Tom and “Big Walt”."
    )
    answer(
        "she/her", "she's a baker", "I'll take the roadster", "yep", "default", "she wears a hat"
    )
    answer("quit")
    state = Campaign.open("friday.rivercity").history.state
    (priya,) = state.players.values()
    assert (state.planned_turns, priya.cash, priya.look) == (6, 200, "a hat")
    assert [state.catalog.jobs[it].name for it in priya.jobs] == ["Baker"]


@pytest.mark.parametrize(
    ("said", "joins"), [("he doesn't have one", "joins:"), ("he runs for Dune", "joins for Dune:")]
)
def test_a_house_is_taken_from_a_sentence(said, joins, answer):
    assert joins in answer(*HORSES, "Dave", "", "2 4 3 3", said)


@pytest.mark.parametrize("name", ["Wren of Ashford", "Sir Trips-a-Lot", "big tuesday"])
def test_a_name_has_no_bearing_on_the_answers(name, answer):
    said = (f'"{name}"', "they/them is fine", "2, 4, 3 and 3", "Ashford")
    assert "(they/them) joins for Ashford: Speed 2, Stamina 4" in answer(*HORSES, *said)


@pytest.mark.parametrize("stats", ["3 3 4 2 is fine", "power 4, speed 3, stamina 3, tactics 2"])
def test_stats_in_a_sentence_are_all_kept(stats, answer):
    assert answer(*HORSES, "Gary", "he", stats, "").startswith(
        "#3 Gary (he/him) joins: Speed 3, Stamina 3, Power 4, Tactics 2."
    )


def test_an_answer_to_another_question_is_noted(answer):
    said = ("street", "Friday", "", "the starter cards", "Priya", "she", "she's a baker")
    assert answer(*said) == "Noted: job Baker. Priya's first car? [Junker]"
    assert answer("the coupe") == "Priya's cash, after the car? [$200]"
