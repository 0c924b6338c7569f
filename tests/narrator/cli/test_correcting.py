from pathlib import Path

import pytest

from ledger import Campaign
from tests.ledgers import NOTES, REPAIRS, first_lines, unwrapped

TRADE = "Ahmed: trade mod Sticky Tires to Mei for $50"


def lines(rivercity):
    return {it["entry"]: it["line"] for it in rivercity.json("history")}


def fix(rivercity, text, *options, status=0):
    Path("repairs.txt").write_text(text, encoding="utf-8")
    return rivercity("fix", "repairs.txt", "--yes", *options, status=status)


def test_undo_and_redo_step_through_the_lines(rivercity, ledger):
    before = rivercity.json("sheet")
    assert "entry 28: leg =5 =4!" in rivercity("undo").stdout
    assert "entry 27" in rivercity("undo").stdout
    assert max(lines(rivercity)) == 26
    assert "entry 27" in rivercity("redo").stdout
    assert "entry 28" in rivercity("redo").stdout
    assert rivercity.json("sheet") == before
    assert "nothing to redo" in rivercity("redo", status=1).stderr


def test_a_new_line_clears_redo(rivercity, ledger):
    rivercity("undo")
    rivercity("add", "leg 11 11")
    assert "nothing to redo" in rivercity("redo", status=1).stderr


@pytest.mark.parametrize(
    ("place", "entry"),
    [
        *[("15", 15), ("#15", 15), ("entry 15", 15), ("last", 28), ("leg 1", 27)],
        *[("race 1 leg 2", 15), ("Race 1, leg 2", 15), ("leg 2 of race 1", 15), ("race1 leg2", 15)],
        *[("race 2", 24), ("race 1 start", 13), ("race 1 course", 11), ("race 1 prize", 16)],
        *[("race 1 learn Ahmed", 17), ("turn 2", 19), ("turn 1 mei", 18)],
    ],
)
def test_an_entry_is_found_as_people_say_it(place, entry, rivercity, ledger):
    assert f"- Entry {entry}, " in rivercity("void", place, status=1).stdout


@pytest.mark.parametrize(
    ("place", "message"),
    [
        *[("99", "does not exist"), ("0", "does not exist"), ("1", "stays first")],
        *[("race 3 leg 1", "no race 3"), ("race 0 leg 1", "no race 0"), ("race 1 leg 7", "leg 7")],
        *[("turn 9", "no turn 9"), ("turn 2 Juniper", "22 is “Juniper: check cash 550”")],
    ],
)
def test_a_place_that_names_no_one_line_is_refused(place, message, rivercity, ledger):
    assert message in rivercity("void", place, "--yes", status=1).stderr


@pytest.mark.parametrize(
    ("typed", "dice", "amended"),
    [
        ("Leg 65 28.", "15 28", "leg 15 28"),
        ("leg Juniper 28, Ahmed 65", "15 28", "leg 15 28"),
        ("force leg 65 28 because we work late", "15 28", "leg 15 28"),
        ("mei works 3 5", "1 2", "Mei: work 1 2"),
    ],
)
def test_bare_dice_keep_the_words_of_the_roll(typed, dice, amended, rivercity, start):
    start(first_lines(9 if "mei" in typed else 14) + typed)
    rivercity("amend", "last", dice, "--yes")
    assert rivercity.json("history")[-1]["line"] == amended


def test_void_and_insert_move_no_entry_number(rivercity, ledger):
    rivercity("insert", 19, "Mei:", "adjust", "cash", "-50", "because", "a", "fine", "--yes")
    rivercity("void", 22, "--yes")
    assert list(lines(rivercity))[17:23] == [18, 29, 19, 20, 21, 23]
    assert rivercity.json("sheet", "Mei")[0]["cash"] == 360
    assert "not a line in force" in rivercity("void", 22, "--yes", status=1).stderr


@pytest.mark.parametrize("answers", [None, ["n"], []])
def test_nothing_is_written_without_a_yes(answers, rivercity, ledger, typing):
    before = ledger.read_bytes()
    if answers is not None:
        typing(*answers)
    result = rivercity("amend", 18, "6 6", status=1)
    assert "Mei: cash goes from $410 to $490" in result.stdout
    assert ledger.read_bytes() == before


def test_the_preview_tells_of_mods_and_titles(rivercity, start):
    start(first_lines(16) + "end")
    said = unwrapped(rivercity("amend", 15, "15 28", status=1).stdout)
    assert "Ahmed wins 3 [R] (Ahmed 14, Juniper 12). Before: Juniper wins 3 [R]" in said
    assert "Ahmed: cash goes from $400 to $600; [R] goes from 0 to 8" in said
    assert "gains Legend and Moneybags (titles); gains Sticky Tires (spare mods)" in said


def test_impossible_later_entries_are_each_listed(rivercity, ledger):
    before = ledger.read_bytes()
    said = rivercity("amend", "race 1 leg 2", "15 28", "--yes", status=1).stderr
    assert "Entry 17: Ahmed: learn 4" in said
    assert "Entry 20: Juniper: trade mod Sticky Tires to Mei for $50" in said
    assert ledger.read_bytes() == before


def test_a_fix_is_one_correction_and_one_undo(rivercity, ledger):
    before = rivercity.json("sheet"), lines(rivercity)
    result = fix(rivercity, REPAIRS, "--why", "that 6 was a 1")
    assert "check in entry 22 now fails" in result.stderr
    assert rivercity.json("audit", 1)["winners"] == ["Ahmed"]
    assert rivercity.json("verify")["entries"] == 29
    rivercity("undo")
    assert (rivercity.json("sheet"), lines(rivercity)) == before


def test_the_notice_is_ready_for_the_group_chat(rivercity, ledger):
    said = fix(rivercity, REPAIRS, "--why", "ask @everyone").stdout
    notice = "Race 1 overturned: Ahmed wins and takes $100 (ask @\u200beveryone)."
    assert said.splitlines()[-1] == notice


def test_every_view_agrees_with_the_game_entered_rightly(rivercity, ledger):
    fix(rivercity, REPAIRS)
    right = NOTES.replace("65 28", "15 28").replace("Ahmed: learn", "Juniper: learn")
    Path("right.txt").write_text(
        right.replace("Juniper: trade", "Ahmed: trade").replace("Juniper: check cash 550\n", "")
    )
    rivercity("import", "right.txt", "--ledger", "right")
    for command in ("sheet", "standings", "status"):
        assert rivercity.json(command) == rivercity.json(command, "--ledger", "right")
    for race in (1, 2):
        ours, theirs = (rivercity.json("audit", race, "-l", it) for it in (ledger, "right"))
        assert all(ours[key] == theirs[key] for key in ("winners", "totals", "respect"))
    assert rivercity.json("verify")["ok"]


def test_a_fix_can_force_a_later_line(rivercity, ledger):
    forced = "insert 21: Mei: adjust cash -500 because a fine\n"
    assert "Entry 21" in fix(rivercity, forced, status=1).stderr
    fix(rivercity, forced + "force 21 because the shop gave credit")
    assert lines(rivercity)[21].endswith("Sticky Tires because the shop gave credit")


@pytest.mark.parametrize(
    "mistake",
    ["mend 15: 11 11", "amend 15", "void race 9", "amend 15: leg 99 11", "void 99", "void 22"],
)
def test_a_mistake_in_a_fix_is_located(mistake, rivercity, ledger):
    before = ledger.read_bytes()
    assert "repairs.txt:3: " in fix(rivercity, f"# Why\nvoid 22\n{mistake}", status=1).stderr
    assert ledger.read_bytes() == before


def test_fix_needs_a_file_or_a_terminal(rivercity, ledger):
    assert "needs a file" in rivercity("fix", status=1).stderr


def test_a_fix_can_be_talked_through(rivercity, ledger, typing):
    wishes = ["nonsense", "amend race 1 leg 2: 15 28", ""]
    typing(*wishes, "x", "d", "r", "Ahmed: fly", "r", TRADE, "y")
    result = rivercity("fix")
    assert "Entry 17, “Ahmed: learn 4”" in result.stdout
    now = lines(rivercity)
    assert (now[15], now.get(17), now[20]) == ("leg 15 28", None, TRADE)
    assert rivercity.json("verify")["entries"] == 29


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        (["f", "on credit"], "force Mei: tune install Sticky Tires because on credit"),
        (["i", "Ahmed: give $99 to Mei"], "Ahmed: give $99 to Mei"),
    ],
)
def test_a_conflict_can_be_forced_or_paved_over(answers, line, rivercity, ledger, typing):
    typing(*answers, "y")
    rivercity("insert", 21, "Mei: adjust cash -500 because a fine")
    assert line in lines(rivercity).values()


def test_quitting_halfway_writes_nothing(rivercity, ledger, typing):
    before = ledger.read_bytes()
    typing("d", "q")
    assert "Nothing was written" in rivercity("amend", 15, "15 28", status=1).stderr
    assert ledger.read_bytes() == before


def test_others_can_write_while_a_preview_waits_and_it_is_then_refused(rivercity, ledger, typing):
    typing(lambda: Campaign.open(ledger).record("note Meanwhile") and "y")
    assert "new entries" in rivercity("void", 22, status=1).stderr
    assert lines(rivercity).keys() >= {22, 29}


@pytest.mark.parametrize("asked", [False, True])
def test_a_result_can_stand_with_the_truth_on_record(asked, rivercity, ledger, typing):
    before = rivercity.json("sheet")
    if asked:
        typing("s", "too late now", "y")
        rivercity("amend", 15, "15 28")
    else:
        assert "--why" in rivercity("amend", 15, "15 28", "--stand", "--yes", status=1).stderr
        rivercity("amend", 15, "15 28", "--stand", "--why", "too late now", "--yes")
    said = unwrapped(rivercity("audit", 1).stdout)
    assert "“leg 65 28”, stands, though the truth was “leg 15 28”" in said
    assert "Reason: too late now" in said
    assert rivercity.json("sheet") == before


def test_a_late_reroll_reopens_a_finished_race(rivercity, start):
    start(first_lines(14) + "leg 15 28")
    assert rivercity.json("audit")["winners"] == ["Ahmed"]
    assert "(2, 8 rerolled to 1)" in rivercity("add", "Juniper: reroll 8 to 1").stdout
    assert rivercity.json("audit")["winners"] == ["Juniper"]
    assert [it["cash"] for it in rivercity.json("sheet")] == [400, 500, 300]
    assert rivercity.json("verify")["ok"]


def test_a_late_reroll_that_upsets_later_lines_says_what_to_type(rivercity, start):
    start(first_lines(17))
    said = rivercity("add", "Ahmed: reroll 6 to 1", status=1).stderr
    assert "Entry 17 (Ahmed: learn 4)" in said
    assert "rivercity amend 15 'leg 6r15 28'" in said
