"""Importing notes that have grown, were edited, or hold mistakes."""

import re
import shlex
from pathlib import Path

import pytest

from ledger import Campaign, LedgerError
from ledger.model import limits
from tests.table import EXAMPLES

OPENING = """game street Tofu
define job Clerk: $150
define job Courier: $100 + 2d6 x $20
driver Ahmed: job Clerk
driver Juniper: job Courier
"""
EVENING = OPENING + "turn\n- ahmed works.\nturn; ahmed works; jun works 3 5\nturn\njun works 1 1\n"
LATER = "turn\nahmed works\n"


def write(text, name="notes.txt"):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return name


def cash(rivercity):
    return [sheet["cash"] for sheet in rivercity.json("sheet")]


def test_grown_notes_add_only_the_rest(rivercity):
    rivercity("import", write(EVENING))
    grown = "\ufeff" + (EVENING + "# later\n" + LATER).replace("\n", "\r\n")
    assert "Skipped the first 10 lines" in rivercity("import", write(grown)).stderr
    assert "Added 0 new lines" in rivercity("import", "notes.txt").stderr
    assert cash(rivercity) == [450, 400]


@pytest.mark.parametrize("name", ["notes.txt", "second.txt"])
def test_a_second_evening_may_have_its_own_file(rivercity, name):
    rivercity("import", write(EVENING))
    rivercity("import", write("session\n" + LATER, name))
    rivercity("import", write("session\n" + LATER * 2, name))
    assert cash(rivercity) == [600, 400]


@pytest.mark.parametrize(
    ("old", "new", "place", "expected"),
    [
        ("works 1 1", "works 1 2", 10, [450, 420]),
        ("works 3 5", "works 3 6", 8, [450, 420]),
        ("- ahmed works.", "- note Nobody works.", 7, [300, 400]),
        ("- ahmed works.\n", "", 7, [300, 400]),
        ("- ahmed", "jun works 6 6\n- ahmed", 7, [450, 740]),
    ],
)
def test_edited_notes_import_once_the_advice_is_followed(rivercity, old, new, place, expected):
    rivercity("import", write(EVENING))
    told = rivercity("import", write(EVENING.replace(old, new) + LATER), status=1).stderr
    assert f"notes.txt:{place}: " in told
    rivercity(*shlex.split(re.search("`rivercity (.*?)`", told)[1]), "--yes")
    rivercity("import", "notes.txt")
    assert cash(rivercity) == expected


def test_an_edit_that_asks_for_a_roll_imports_once_amended(rivercity):
    rivercity("import", write(EVENING))
    rivercity("amend", 12, "jun works ?", "--yes")
    rivercity("import", write(EVENING.replace("works 1 1", "works ?") + LATER))
    assert cash(rivercity)[0] == 450


def test_checking_writes_nothing(rivercity):
    assert "No problems" in rivercity("import", "--check", write(EVENING)).stderr
    assert [it.name for it in Path().iterdir()] == ["notes.txt"]
    rivercity("import", "notes.txt")
    rivercity("import", "--check", write(EVENING + LATER))
    assert cash(rivercity) == [300, 400]


def problems(rivercity, text):
    told = rivercity("import", write(text), status=1).stderr
    assert [it.name for it in Path().iterdir()] == ["notes.txt"]
    return [int(it) for it in re.findall(r"(?m)^notes\.txt:(\d+): ", told)], told


@pytest.mark.parametrize(
    ("name", "edits", "places"),
    [
        (
            "street-campaign",
            {35: "Uint 7: work", 40: "leg 956 3r174", 54: "start 5 4"},
            [35, 40, 54],
        ),
        ("street-campaign", {40: "leg 956 3r174", 55: "leg 35 12 7"}, [40, 55]),
        ("street-campaign", {19: "define vehicle Junker: zoom 4", 35: "Uint 7: work"}, [19, 35]),
        ("street-campaign", {48: ""}, [49]),
        ("street-campaign", {43: ""}, [44]),
        ("street-campaign", {4: "define mod Turbo Kit: sped +2, handling -1, value $300"}, [4]),
        ("street-house-rules", {144: "leg 8r8 6, 7"}, [144]),
        ("stride-horses", {3: ""}, [9]),
        ("stride-horses", {27: ""}, [41]),
        ("stride-horses", {191: "card 14D"}, [191]),
        ("stride-horses", {191: ""}, [192]),
    ],
)
def test_each_mistake_is_reported_once(rivercity, name, edits, places):
    lines = (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    text = "\n".join(edits.get(number, line) for number, line in enumerate(lines, 1))
    assert problems(rivercity, text)[0] == places


def test_a_slip_comes_with_the_line_that_was_meant(rivercity):
    places, told = problems(rivercity, OPENING + "turn; Ahmd: work; jun works 9 1\nturn 2")
    assert places == [6, 6]
    assert "Try: Ahmed: work" in told


def test_a_forgotten_turn_does_not_fault_every_later_number(rivercity):
    turns = "turn 1\nahmed works\nahmed works\nturn 3\nturn 4\nturn 5\nturn 9"
    assert problems(rivercity, OPENING + turns)[0] == [8, 12]


def test_a_file_past_the_limit_is_refused(rivercity):
    told = rivercity("import", write("#" * (limits.FILE_BYTES + 1)), status=1).stderr
    assert "10 MB" in told


def test_a_slip_hides_no_problem_of_another_players(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("game street T\ndriver Ann\ndriver Bo\ndriver Cy\nAnn: fly\nBo: give $5 to Cy")
    with pytest.raises(LedgerError) as caught:
        Campaign.create(tmp_path / "t").import_notes(notes)
    assert [it.code for it in caught.value.refusals] == ["unknown-name", "no-cash"]


def test_two_imported_files_may_be_joined_and_go_on_growing(rivercity):
    weeks = "turn\nahmed works\njun works 1 2\n", "turn\njun works 5 6\nahmed passes\n"
    for name, text in zip(("0.txt", "1.txt", "2.txt"), (OPENING, *weeks), strict=True):
        rivercity("import", write(text, name))
    both = "".join(weeks) + LATER
    assert "1.txt and 2.txt" in rivercity("import", write(both), status=1).stderr
    rivercity("import", "notes.txt", "--grown")
    rivercity("import", write(both + LATER), "--grown")
    assert cash(rivercity) == [450, 480]


WEEK = "turn\nahmed works\njun works 1 1\n"
GIFT = "turn\nahmed works\nahmed gives $20 to jun\njun works 1 1\n"


def test_a_figure_mended_in_notes_whose_top_is_gone_is_traced_to_its_own_entry(rivercity):
    rivercity("import", write(OPENING + WEEK + WEEK + GIFT))
    told = rivercity("import", write(GIFT.replace("20", "30") + LATER), status=1).stderr
    assert "rivercity amend 14 " in told


@pytest.mark.parametrize("text", [OPENING + GIFT + LATER, OPENING + WEEK])
def test_no_correction_is_advised_for_notes_that_lack_many_old_lines(rivercity, text):
    rivercity("import", write(OPENING + WEEK + WEEK + GIFT))
    told = rivercity("import", write(text), status=1).stderr
    assert not re.search("rivercity (amend|insert|void) [0-9]", told)
