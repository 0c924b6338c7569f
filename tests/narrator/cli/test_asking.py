"""What `add` and `import` ask in a terminal, and refuse without one."""

from pathlib import Path

import pytest

from ledger import Campaign

TABLE = """game street Friday
define job Clerk: $150
define job Courier: $100 + 2d6 x $20
driver Ann: job Clerk, cash $500
driver Bo: job Courier
driver Cy: job Clerk
"""
WEEK = "turn\nann works\ncy works\nBo: pass\n"


def turns(*dice):
    return "".join(f"turn\nann works\ncy works\nbo works {it}\n" for it in dice)


@pytest.fixture
def game(rivercity, start):
    start(TABLE)
    return rivercity


def bring(game, text, *flags, name="n.txt", status=0):
    Path(name).write_text(text, encoding="utf-8")
    return game("import", name, *flags, status=status).stderr


def cash(game):
    return [sheet["cash"] for sheet in game.json("sheet")]


MONTH = turns("1 1", "1 2", "1 3", "1 4")
UNSURE = {
    "top deleted": (MONTH, turns("1 3", "1 4", "1 5"), "n.txt"),
    "top deleted, no dice": (WEEK * 4, WEEK * 2, "n.txt"),
    "top deleted and mended": (MONTH, turns("1 3", "2 4", "1 5"), "n.txt"),
    "mended copy": (MONTH, MONTH.replace("1 2", "2 2"), "n (1).txt"),
    "three lines": ("turn\nann works\nbo works 1 1", "turn\nann works\nbo works 1 2", "n.txt"),
    "three, copied": ("turn\nann works\nbo works 1 1", "turn\nann works\nbo works 1 2", "m.txt"),
    "one line": ("Ann: give $5 to Bo", "Ann: give $6 to Bo", "n.txt"),
    "same opening": (WEEK, WEEK + turns("1 1"), "week2.txt"),
}


@pytest.mark.parametrize(("old", "new", "name"), UNSURE.values(), ids=UNSURE)
def test_lines_that_may_be_old_are_neither_doubled_nor_skipped(game, old, new, name):
    bring(game, old)
    before = cash(game)
    told = bring(game, new, "--yes", name=name, status=1)
    assert "--new" in told
    assert "--grown" in told
    assert cash(game) == before


@pytest.mark.parametrize("at_terminal", [False, True])
@pytest.mark.parametrize(
    ("case", "answer", "anns"),
    [
        ("top deleted", "grown", 1250),
        ("top deleted", "new", 1550),
        ("same opening", "grown", 800),
        ("same opening", "new", 950),
    ],
)
def test_the_table_says_which(game, typing, at_terminal, case, answer, anns):
    old, new, name = UNSURE[case]
    bring(game, old)
    if at_terminal:
        typing("y", answer)
    bring(game, new, *([] if at_terminal else [f"--{answer}"]), name=name)
    assert cash(game)[0] == anns


def test_a_mended_copy_imports_once_it_is_amended(game):
    old, new, name = UNSURE["mended copy"]
    bring(game, old)
    assert "amend 14 'bo works 2 2'" in bring(game, new, "--grown", name=name, status=1)
    game("amend", 14, "bo works 2 2", "--yes")
    assert "Added 4 new lines" in bring(game, new + WEEK, "--grown", name=name)


def test_another_evening_with_other_dice_is_simply_new(game):
    bring(game, turns("1 1", "1 2") + "Ann: give $5 to Bo\nnote Rain\n")
    assert "Added 8 lines" in bring(game, turns("2 1", "2 2"), name="week2.txt")


def test_notes_cannot_have_grown_from_nothing(game):
    assert "--new" in bring(game, WEEK, "--grown", status=1)
    bring(game, WEEK, "--grown", "--new", status=2)


def test_import_shows_how_it_read_table_talk(game):
    told = bring(game, "turn\nann goes to work\nCy: work")
    assert "n.txt:2: Read “ann goes to work” as: Ann: work" in told
    assert "n.txt:3" not in told


DOUBTFUL = "turn\ncy leaves the game\nann wroks\n"


def test_doubtful_lines_are_refused_without_a_terminal(game):
    told = bring(game, DOUBTFUL, status=1)
    assert "Try: Cy: leave" in told
    assert "2 problems" in told
    assert "--yes" in told
    assert "n.txt:3: Read “ann wroks” as: " in bring(game, DOUBTFUL, "--yes")
    assert cash(game)[0] == 650


def test_a_terminal_asks_about_each_doubtful_line(game, typing):
    typing("n", "y")
    assert "Left out “cy leaves the game”" in bring(game, DOUBTFUL)
    assert len(game.json("history")) == 8
    assert cash(game)[0] == 650


@pytest.mark.parametrize("command", [("add", "ann wroks"), ("import", "n.txt")])
def test_a_yes_is_for_the_ledger_that_was_shown_which_is_not_locked(game, typing, command):
    def meanwhile():
        Campaign.open("friday.rivercity").record("turn")
        return "y"

    game("add", "turn")
    Path("n.txt").write_text("ann wroks", encoding="utf-8")
    typing(meanwhile)
    assert "new entries" in game(*command, status=1).stderr
    assert cash(game)[0] == 500


def test_add_asks_about_a_doubtful_line(game, typing):
    game("add", "turn")
    assert "--yes" in game("add", "ann wroks", status=1).stderr
    game("add", "cy wroks", "--yes")
    typing("", "y")
    game("add", "ann wroks", status=1)
    game("add", "ann wroks")
    assert cash(game) == [650, 0, 150]


def test_add_asks_about_an_amount_with_no_dollar_sign(game, typing):
    questions = typing("n", "y")
    assert "single quotes" in game("add", "ann gives bo 50", status=1).stderr
    game("add", "ann gives bo 50")
    game("add", "ann gives bo 1", "--yes")
    game("add", "turn 1; ann gives bo $150; bo works 3 5; note 50")
    assert questions == ["Record $50? [y/N] "] * 2
    assert cash(game) == [299, 461, 0]
