import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
STREET = """game street Friday
pack starter
rule dead-heat each
define job Courier: $90
driver Ahmed: pronouns he/him, look Nice Jacket, cash $500, job Courier, car Junker
driver Juniper: car Roadster
turn
race Ahmed, Juniper
course Hairpin, Hairpin
start 1 2
leg 11 77
leg 18 77
prize Sticky Tires
Juniper: learn 4
turn
Ahmed: tune remove Rust, install Sticky Tires
end
"""


@pytest.fixture
def both_runs(start, rivercity):
    def both_runs(notes):
        old = start(notes)
        rivercity("new", "--from", old, "--ledger", "next.rivercity")
        return [rivercity.json("sheet", "--ledger", it) for it in (old, "next.rivercity")]

    return both_runs


def picked(sheets, *keys):
    return [[sheet[key] for key in keys] for sheet in sheets]


def test_drivers_come_along_with_their_cars_as_sold(both_runs, rivercity):
    old, new = both_runs(STREET)
    kept = "name", "cash", "skill", "jobs", "titles"
    assert old[0]["titles"]
    assert picked(new, *kept) == picked(old, *kept)
    assert picked(new, "respect", "spare_mods") == [[0, []], [0, []]]
    assert picked(new[0]["vehicles"], "mods", "durability") == [[["Bald Tires", "Rust"], 4]]
    assert "Nice Jacket" in rivercity("sheet", "--ledger", "next.rivercity").stdout
    assert rivercity.json("status", "--ledger", "next.rivercity")["switches"]["dead-heat"] == "each"
    assert "earns $90" in rivercity("add", "turn; Ahmed: work", "--ledger", "next.rivercity").output


@pytest.mark.parametrize("example", ["street-campaign", "street-house-rules"])
def test_a_whole_campaigns_garages_come_along(both_runs, example):
    old, new = both_runs((EXAMPLES / f"{example}.txt").read_text(encoding="utf-8"))
    assert picked(new, "name", "skill", "titles") == picked(old, "name", "skill", "titles")
    assert [len(it["vehicles"]) for it in new] == [len(it["vehicles"]) for it in old]


def test_racers_keep_their_titles_and_start_a_fresh_season(both_runs, rivercity):
    old, new = both_runs((EXAMPLES / "stride-horses.txt").read_text(encoding="utf-8"))
    assert picked(new, "name", "titles") == picked(old, "name", "titles")
    for stats in picked(new, "speed", "stamina", "power", "tactics"):
        assert sorted(stats) == [2, 3, 3, 4]
    assert picked(new, "vp", "exhaustion", "bonds") == [[0, 0, []]] * len(old)
    assert "Howells Sprint" in rivercity("calendar", "--ledger", "next.rivercity").stdout


def careers(rivercity, ledger):
    return [it["career"] for it in rivercity.json("sheet", "--ledger", ledger)]


@pytest.mark.parametrize("name", ["street-v1", "stride-v1"])
def test_the_first_releases_ledgers_have_careers_that_export_and_import(rivercity, name):
    shutil.copyfile(EXAMPLES.parent / "frozen" / f"{name}.rivercity", "1.rivercity")
    rivercity("new", "--from", "1.rivercity", "--ledger", "2.rivercity")
    rivercity("new", "--from", "2.rivercity", "--ledger", "3.rivercity")
    first = careers(rivercity, "1.rivercity")
    assert any(it["wins"] for it in first)
    assert careers(rivercity, "3.rivercity") == [it | {"runs": 3} for it in first]
    rivercity("export", "-o", "3.txt", "--ledger", "3.rivercity")
    rivercity("import", "3.txt", "--ledger", "copy.rivercity")
    old, new = (rivercity("sheet", "--ledger", f"{it}.rivercity").stdout for it in ("3", "copy"))
    assert old == new


@pytest.mark.parametrize(
    "name", ["Dr. Who Jr.", "a; b", "Force", "others", "career", "Player 2", "=1", '"Q', "- X"]
)
def test_a_career_follows_a_rename_and_a_late_joiner_starts_their_own(both_runs, rivercity, name):
    later = "driver Late: player Sam Jr., skill 2\nAhmed: player Jo\nJuniper: rename NAME.\nend"
    notes = STREET.replace("\nend", "\n" + later.replace("NAME", name))
    old, new = both_runs(notes)
    assert picked(new, "name", "player") == picked(old, "name", "player")
    assert [it["player"] for it in new] == ["Jo", None, "Sam Jr."]
    assert [tuple(it["career"].values()) for it in new] == [(2, 1, 1), (2, 1, 0), (2, 0, 0)]
    sheets = rivercity("sheet", "--ledger", "next.rivercity").stdout
    assert f"1–0 with {new[1]['name']}" in sheets
    assert "0–1 with Ahmed" in sheets


def test_add_player_is_a_newcomer_even_beside_an_addison(start, rivercity):
    start("game street Friday\ndriver Addison\nadd player Tom\ndriver Maple: player Jen")
    assert picked(rivercity.json("sheet"), "name", "player") == [
        ["Addison", None],
        ["Tom", None],
        ["Maple", "Jen"],
    ]


def test_only_a_final_ceremony_says_how_to_start_the_next_run(start, rivercity):
    ledger = start(STREET)
    assert f"rivercity new --from {Path(ledger).name}" in rivercity("ceremony").stdout
    rivercity("undo")
    assert "new --from" not in rivercity("ceremony").stdout
