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
