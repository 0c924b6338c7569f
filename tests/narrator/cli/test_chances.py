import pytest

from tests.street_odds import notes
from tests.table import EXAMPLES

WORKED = (EXAMPLES / "worked-example.txt").read_text(encoding="utf-8")
ON_THE_GRID = WORKED[: WORKED.index("start 1 2")]
SEASON = (
    """
game stride Spring
pack horses
racer Sand Shark: speed 4, stamina 3, power 3, tactics 2
racer Sand Storm: speed 2, stamina 3, power 3, tactics 4
"""
    + "turn\n" * 6
)


def words(result):
    return " ".join(result.output.split())


def test_odds_on_the_grid_come_with_a_fair_wager(start, rivercity):
    start(ON_THE_GRID)
    found = rivercity.json("odds")
    assert found["win"] == pytest.approx({"Ahmed": 0.546, "Juniper": 0.445}, abs=1e-3)
    assert found["margin"] < 1e-9
    shown = words(rivercity("odds"))
    assert "Ahmed 54.6% 9.2%" in shown
    assert "A fair wager: Ahmed $100, Juniper $82." in shown


@pytest.mark.parametrize("names", [["Ahmed", "Juniper"], ["Ahmed,", "Jun", "in", "Roadster"], []])
def test_asking_what_if_writes_nothing(start, rivercity, names):
    ledger = start(ON_THE_GRID)
    before, seal = ledger.read_bytes(), rivercity.json("verify")["seal"]
    supposed = rivercity.json("odds", *names, "--course", "Hairpin, Uphill")
    assert (ledger.read_bytes(), rivercity.json("verify")["seal"]) == (before, seal)
    rivercity("add", "course Hairpin, Uphill")
    assert supposed == rivercity.json("odds")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "No race is set up."),
        (["--course", "Hairpin"], "Name the drivers too."),
        (["Ahmed", "Zed", "--course", "Hairpin, Uphill"], "“Zed”"),
    ],
)
def test_odds_say_what_is_missing(start, rivercity, arguments, message):
    start(WORKED)
    assert message in words(rivercity("odds", *arguments, status=1))


def test_stride_odds_show_the_race_and_training(start, rivercity):
    start(SEASON)
    shown = words(rivercity("odds"))
    assert "Sand Shark 58% (72%) 17% (28%) 0% (0%)" in shown
    assert "Nobody" in shown
    alone = rivercity.json("odds", "Sand", "Storm")
    assert alone["win"] == {"Sand Storm": pytest.approx(1 - alone["nobody"])}
    assert "no course" in words(rivercity("odds", "--course", "Hairpin", status=1))


def test_an_audit_shows_the_chances_and_the_dice_that_mattered(start, rivercity):
    start(WORKED)
    shown = words(rivercity("audit", 1))
    assert "the grid 55% 45% start 57% 42%" in shown
    assert "moved it most: Juniper's 2 against Power in leg 4" in shown
    assert "Had Juniper's 2 against Skill at the start (entry 11) shown 4, Ahmed would" in shown


def test_amending_the_die_that_an_audit_names_changes_the_winner(start, rivercity):
    start(WORKED[: WORKED.index("prize Sticky")])
    flip = rivercity.json("audit", 1)["one_face_away"][1]
    assert (flip["player"], flip["face"]) == ("Ahmed", 6)
    rivercity("amend", flip["entry"], f"leg {flip['instead']}1 28", "--yes")
    assert rivercity.json("audit", 1)["winners"] == flip["winners"] == ["Ahmed"]


def test_an_audit_names_a_face_that_would_have_forced_a_tiebreak(start, rivercity):
    start(notes([(4, 3, 3), (4, 3, 3)], 2) + "\nstart 7 7; leg 3 7; leg 7 7")
    assert (
        "Had Ann's 3 against Speed in leg 1 (entry 11) shown 4, Ann and Bo would have been level"
    ) in words(rivercity("audit", 1))
    found = rivercity.json("audit", 1)
    assert found["one_face_from_a_tiebreak"] == [
        {"entry": 11, "player": "Ann", "face": 3, "instead": 4, "level": ["Ann", "Bo"]}
    ]
    assert [it["winners"] for it in found["one_face_away"]] == [["Bo"]] * 3


def test_luck_admits_to_too_few_rolls_and_counts_bare_totals(start, rivercity):
    start(WORKED)
    shown = words(rivercity("luck"))
    assert "d8, 7 rolls: too few rolls to mean anything" in shown
    assert "1 total without dice, left out." in shown
    assert [it["wins"] for it in rivercity.json("luck")] == [0, 1]


def test_luck_needs_no_dice(start, rivercity):
    start(SEASON)
    assert "No dice on record" in words(rivercity("luck"))
