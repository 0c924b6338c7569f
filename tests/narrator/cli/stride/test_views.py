"""Stride at the terminal: `status`, `calendar`, `sheet`, `audit` and the answers to lines."""

import pytest

NOTES = """
game stride Neon Season
pack cyber-athletes
racer Ann: speed 4, stamina 3, power 3, tactics 2, pronouns she/her, house Voltaic
racer Bo: speed 4, stamina 3, power 3, tactics 2
racer Cy: speed 2, stamina 3, power 3, tactics 4
turn; turn; turn; turn; turn; turn; turn; turn; turn
turn 10
card 4D; Ann: race 1 2 1 8; Bo: race =5; Cy: rest
bond Ann, Bo
Ann: sees Bo as a rival
turn; turn; turn; turn
turn 15
Cy: adjust exhaustion +5 because of night shifts
card black; Ann: rest; Bo: race 1 1 1 1; Cy: train power 1 1
turn 16
card 6H
Ann: rest
"""


@pytest.fixture(autouse=True)
def season(rivercity, tmp_path):
    (tmp_path / "notes.txt").write_text(NOTES, encoding="utf-8")
    rivercity("import", "notes.txt")


def missing(text, *phrases):
    return [it for it in phrases if it not in " ".join(text.split())]


def test_status_shows_the_turn_at_hand(rivercity):
    assert not missing(
        rivercity("status").stdout,
        *("Early June", "Effinger Enduro", "threshold 6", "nobody trains Speed"),
        *("Bo to rest, race or train", "Cy must rest this turn", "Sponsor Series", "1/3"),
        "Qualified for the Neon Dawn Invitational: Ann.",
    )


def test_status_as_json(rivercity):
    status = rivercity.json("status")
    assert (status["date"], status["race"]["threshold"]) == ("Early June", 6)
    assert (status["card"]["closes"], status["must_rest"]) == (["speed"], ["Cy"])
    assert [it["Sponsor Series"] for it in status["series"].values()] == [0, 1, 0]


def test_the_calendar_shows_the_winners_so_far(rivercity):
    calendar = rivercity.json("calendar")
    assert len(calendar) == 24
    winners = {it["name"]: it["winners"] for it in calendar if it["winners"]}
    assert winners == {"New Rose Plate": ["Ann"], "Medtechlabs Prize": ["Bo"]}
    rows = rivercity("calendar").stdout.splitlines()
    assert "Ann" in next(row for row in rows if "New Rose" in row)
    assert "now" in next(row for row in rows if "Effinger" in row)


def test_a_sheet(rivercity):
    assert not missing(
        rivercity("sheet", "Ann").stdout,
        *("she/her", "Voltaic", "Speed 4, Stamina 3, Power 3, Tactics 2", "3 VP"),
        *("Bo (seen as a rival)", "New Rose Plate"),
    )
    expected = {"name": "Cy", "speed": 2, "stamina": 3, "power": 3, "tactics": 4, "vp": 0}
    expected |= {"exhaustion": 6, "injured": True, "bonds": [], "titles": []}
    assert expected.items() <= rivercity.json("sheet")[2].items()


def test_an_audit_counts_only_the_dates_that_someone_entered(rivercity):
    audit = rivercity.json("audit", 1)
    assert (audit["winners"], audit["totals"]) == (["Ann"], {"Ann": 9, "Bo": 5})
    assert audit["differences"] == []
    assert not missing(
        rivercity("audit", 1).stdout,
        *("New Rose Plate", "x2", "Score 5, 4 behind", "unverified"),
        "3 VP = 1 for the race + 2 for the holiday",
    )
    assert rivercity.json("audit", 2)["winners"] == ["Bo"]
    rivercity("audit", 3, status=1)


def test_the_last_line_is_answered_with_the_whole_turn(rivercity):
    answer = rivercity("add", "bo race 1 1 1 1").output
    assert not missing(answer, "Early June resolves", "Won by Bo", "Fit again")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Bo: train speed 3 4", "closed"),
        ("Cy: train power 3 4", "injured"),
        ("bond Ann, Cy", "never shared"),
    ],
)
def test_an_illegal_move_gives_its_reason_and_writes_nothing(rivercity, line, reason):
    seal = rivercity.json("verify")["seal"]
    assert not missing(rivercity("add", line, status=1).stderr, reason)
    assert rivercity.json("verify")["seal"] == seal
