"""Lines as they arrive through the shell."""

import pytest


@pytest.fixture
def game(rivercity):
    rivercity("add", "game street T; pack starter; driver Ahmed: car Coupe, job Clerk; turn")
    return rivercity


def last_line(rivercity):
    return rivercity.json("history")[-1]["line"]


@pytest.mark.parametrize("line", ["Ahmed: work", "note Sunny day", "ahmed says hello"])
def test_a_lists_dash_is_no_option(game, line):
    game("add", f"- {line}")
    assert last_line(game) == line


def test_a_line_with_a_dash_cannot_answer_yes(game):
    game("add", "note a")
    game("amend", "last", "- note Sunny day", status=1)
    assert last_line(game) == "note a"
    game("amend", "last", "- note Sunny day", "--yes")
    assert last_line(game) == "note Sunny day"


def test_an_unquoted_line_can_hold_a_negative_number(game):
    game("add", "Ahmed: work")
    game("add", "Ahmed:", "adjust", "cash", "-50", "because", "a", "fine")
    assert game.json("sheet")[0]["cash"] == 200


def test_an_unknown_option_is_wrong_usage_and_no_part_of_the_line(game):
    game("add", "note a", "--loud", status=2)
    assert last_line(game) == "turn"


def test_the_refused_part_of_a_line_is_named_and_can_be_forced(game):
    said = game("add", "Ahmed: work; ahmed works", status=1).stderr
    assert "The trouble is in “ahmed works”" in said
    assert "force ahmed works because REASON" in said
    assert last_line(game) == "turn"


def test_history_follows_a_name_that_a_correction_changed(game):
    game("add", "ahmed works")
    game("amend", 3, "driver Zed: car Coupe, job Clerk", "--yes")
    assert last_line(game) == "Zed: work"


def test_an_unknown_game_is_wrong_usage(rivercity):
    assert "street" in rivercity("demo", "chess", status=2).stderr


def test_an_unknown_suffix_is_pointed_out(game):
    assert "No format goes with .pdf" in game("recap", "-o", "x.pdf").stderr
