from pathlib import Path

import pytest

from tests.ledgers import NOTES, REPAIRS, first_lines, unwrapped


def report(rivercity, *arguments):
    return unwrapped(rivercity("audit", *arguments).stdout)


def test_the_report_shows_how_the_race_was_decided(clock, rivercity, ledger):
    first, second = report(rivercity, 1, "--full"), report(rivercity, "--full")
    for words in (
        "Juniper won. Totals: Ahmed 9, Juniper 12.",
        "Ahmed staked $100.",
        "Leg 2, Hairpin (entry 15, 2026-01-09 20:00:00)",
        "Juniper Handling 6 8 0 table 1 damage",
        "Dead heat.",
        "Juniper leads by 3.",
        "3 [R] = 1 for the legs + 1 for the field + 1 for dead heat",
        "Entry 17: Ahmed had 4 on the d4 (table, 2026-01-09 20:00:00)",
        "dead-heat once",
        "The rules give exactly what is stored.",
    ):
        assert words in first
    for words in (
        "Handling 7 (car 6, Sticky Tires +1)",
        "Mei Handling 7 8 table rerolled, for 1 Skill",
        "Entry 28: Mei's 5 is unverified",
    ):
        assert words in second
    assert max(map(len, rivercity("audit").stdout.splitlines())) <= 80


def test_each_die_says_when_and_by_whom_it_was_rolled(clock, rivercity, start):
    start(first_lines(12))
    clock.tick(90)
    rivercity("add", "start 1 ?")
    dice = [
        (it["entry"], it["time"][:19], it["rolled_by"]) for it in rivercity.json("audit")["dice"]
    ]
    assert dice == [(13, "2026-01-09T20:01:30", who) for who in ("table", "program")]
    assert "Still running." in report(rivercity)


def test_forced_undone_and_corrected_lines_are_on_record(clock, rivercity, start):
    start(first_lines(10) + "force course Hairpin because it is late\nstart 1 2\nleg 11 11")
    rivercity("undo")
    rivercity("add", "leg 22 33")
    clock.tick(3600)
    rivercity("amend", "start", "1 3", "--why", "misread", "--yes")
    said = report(rivercity)
    assert "“force course Hairpin because it is late”, overruled course-length" in said
    assert "Entry 13, “leg 11 11”, was undone" in said
    assert (
        "“start 1 2”, and became “start 1 3” (entry 16, 2026-01-09 21:00:00). Reason: mis" in said
    )
    rivercity("undo")
    said = report(rivercity)
    assert "21:00:00, since taken back" in said
    assert "The correction in entry 16 was undone" in said


@pytest.mark.parametrize("cut", [[], ["--at", 17], ["--what-if", "leg 2: 66 28"]])
def test_another_races_corrections_stay_out(cut, rivercity, ledger):
    rivercity("undo")
    assert rivercity.json("audit", 1, *cut)["corrections"] == []
    assert [it["target"] for it in rivercity.json("audit", 2)["corrections"]] == [28]


def test_a_correction_elsewhere_that_changed_the_race_is_listed(rivercity, ledger):
    rivercity("void", 21, "--yes")
    assert "“Mei: tune install Sticky Tires”, was dropped" in report(rivercity, 2)


def test_each_switch_that_mattered_is_named(rivercity, start):
    start(first_lines(12) + "start 8 8\nleg 11 11\nleg 88 67")
    found = {it["switch"]: it["outcome"] for it in rivercity.json("audit")["alternatives"]}
    assert found == {
        "skill-damage": None,
        "dead-heat": {"Juniper": 4},
        "race-reward": {"Juniper": 4},
    }
    assert "With dead-heat each, Juniper would have won, for 4 [R]." in report(rivercity)


def test_what_if_tries_a_roll_and_writes_nothing(rivercity, ledger):
    before = ledger.read_bytes()
    said = report(rivercity, 1, "--what-if", "leg 2: 15 28")
    assert "Ahmed won. Totals: Ahmed 14, Juniper 12." in said
    assert "Entry 17, “Ahmed: learn 4”, would be impossible." in said
    assert "unfinished (Ahmed 12, Juniper 12)" in report(rivercity, 1, "--what-if", "leg 2: 35 28")
    assert "For example" in rivercity("audit", "--what-if", "leg 2", status=1).stderr
    assert ledger.read_bytes() == before


def test_the_report_can_be_shared_as_markdown(rivercity, start):
    start(NOTES.replace("Mei", "M*e*i"))
    page = rivercity("audit", "--format", "markdown").stdout
    assert page.startswith("# Race 2")
    assert "| M\\*e\\*i | Skill 3 | 2 | 1 |  |" in page
    rivercity("audit", "-o", "race.md")
    assert Path("race.md").read_text(encoding="utf-8") == page


def cash(rivercity, *cut):
    return [it["cash"] for it in rivercity.json("sheet", *cut)]


def test_at_and_turn_cut_the_corrected_history_and_as_recorded_does_not(rivercity, ledger):
    Path("repairs.txt").write_text(REPAIRS)
    rivercity("fix", "repairs.txt", "--yes")
    assert cash(rivercity, "--at", 15) == [600, 300, 300]
    assert cash(rivercity, "--turn", 1) == [600, 300, 560]
    assert cash(rivercity, "--as-recorded", 15) == [400, 500, 300]
    assert cash(rivercity, "--as-recorded", 28, "--turn", 1) == [400, 500, 560]
    assert rivercity.json("audit", 1, "--as-recorded", 28)["winners"] == ["Juniper"]


def test_at_an_entry_that_is_no_line_keeps_all_the_older_lines(rivercity, ledger):
    rivercity("insert", 9, "note Early", "--yes")
    rivercity("void", 22, "--yes")
    assert rivercity.json("history", "--at", 30) == rivercity.json("history")
    assert rivercity.json("history", "--at", 22)[-1]["entry"] == 21


@pytest.mark.parametrize("command", ["status", "sheet", "standings", "history", "audit", "export"])
def test_every_read_command_looks_back(command, rivercity, ledger):
    then = rivercity(command, "--at", 18).stdout
    assert then != rivercity(command).stdout
    assert then == rivercity(command, "--turn", 1).stdout
    for option in ("--at", "--turn", "--as-recorded"):
        assert "There is no" in rivercity(command, option, 99, status=1).stderr


def entries(rivercity, *options):
    return [it["entry"] for it in rivercity.json("history", *options)]


def test_history_filters(rivercity, ledger):
    assert entries(rivercity, "--player", "mei") == [8, 18, 20, 21, 24, 26, 27, 28]
    assert entries(rivercity, "--in-turn", 2) == [19, 20, 21, 22]
    assert entries(rivercity, "--race", 1) == list(range(10, 18))
    assert entries(rivercity, "--in-turn", 2, "--player", "Mei") == [20, 21]
    for option, value in (("--player", "Zed"), ("--in-turn", 9), ("--race", 9)):
        assert str(value) in rivercity("history", option, value, status=1).stderr


def test_raw_history_keeps_the_originals_and_shows_events(clock, rivercity, ledger):
    rivercity("amend", 18, "6 6", "--why", "smudged", "--yes")
    assert "18  Mei: work 6 6  (corrected)" in rivercity("history").stdout
    rivercity("undo")
    raw = rivercity("history", "--raw").stdout
    assert "18  2026-01-09 20:00  Mei: work 3 5\n" in raw
    assert "amend 18 Mei: work 6 6  (undone)\n        Reason: smudged" in raw
    assert entries(rivercity, "--raw", "--in-turn", 1)[-3:] == [18, 29, 30]
    events = rivercity.json("history", "--events")[17]["events"]
    assert [it["face"] for it in events if "face" in it] == [3, 5]
    assert "face=5" in rivercity("history", "--raw", "--events").stdout


def test_the_report_opens_with_the_verdict_and_the_dice_and_keeps_the_rest_for_full(
    clock, rivercity, start
):
    start(NOTES)
    short = report(rivercity, 1)
    assert short.index("Juniper won.") < short.index("Start (entry") < short.index("The cars")
    for words in ("2026-01-09", "Rolled by", "dead-heat once", "Decided again"):
        assert words not in short
        assert words in report(rivercity, 1, "--full")
