import json
import signal
from pathlib import Path

EXAMPLES = Path(__file__).parents[3] / "examples"
RACE = ("race Ahmed, Juniper", "course Chicane, Hairpin", "start 1 2")
FRAGILE = "Juniper: adjust durability -3 on Roadster because a bad week"


def test_an_evening(street, rivercity):
    table = street()
    assert "Turn 1: Ahmed and Juniper to work" in table.opening
    assert "Ahmed earns $250" in table.type("work")
    assert "Juniper earns $260" in table.type("others work 3")
    assert "The course" in table.type("turn", "ahmed vs jun")
    assert "Chicane (power/handling), Hairpin" in table.type("chi, hai")
    started = table.type("wager 50 each", "1 2")
    assert "Leg 1, Chicane: Ahmed Power 5, Handling 4; Juniper Power 4, Handling 6" in started
    assert "or just: 36 36" in table.type("help")
    assert "3 -2 3/4" in table.type("61 28")
    assert "Juniper wins" in table.type("jun reroll 8 to 1", "77 11")
    assert "Ahmed's d4" in table.type("sti")
    assert "Everyone has acted" in table.type("4")

    assert "Mei (they/them) joins" in table.type("turn", "driver Mei: car Junker, job Clerk")
    assert "Mei earns $250" in table.type("mei works")
    assert "Ahmed, Juniper and Mei to work" in table.type("undo")
    assert "Sticky Tires" in table.type("sheet jun")
    assert "End now?" in table.type("end")
    assert "The game is over" in table.type("y")
    table.type("quit")
    assert table.status() == 0
    sheets = [(it["cash"], it["skill"], it["spare_mods"]) for it in rivercity.json("sheet")]
    assert sheets == [(400, 4, []), (510, 2, ["Sticky Tires"]), (0, 3, [])]


def test_the_worked_example_takes_at_most_100_keystrokes(start, terminal, rivercity):
    start((EXAMPLES / "worked-example.txt").read_text().partition("race Ahmed")[0])
    table = terminal("play")
    table.type("race Ahmed, Juniper", "str, chi, hai, uph", "1 2")
    table.type("61 28", "=8 =5", "46 34", "55 24", "sti", "4")
    assert table.keystrokes <= 100
    table.type("end", "y")
    expected = json.loads((EXAMPLES / "worked-example.json").read_text())
    for sheet, wanted in zip(rivercity.json("sheet"), expected["sheets"], strict=True):
        assert all(sheet[key] == wanted[key] for key in ("respect", "skill", "spare_mods"))
    assert rivercity.json("audit", 1)["totals"] == expected["races"][0]["totals"]


def test_an_unknown_card_is_asked_about_once_and_its_mod_only_when_won(street, recorded):
    table = street("race Ahmed, Juniper")
    assert "“Road Work” is a new card" in table.type("Road Work, Road Work")
    assert "2 legs: Road Work (power/handling), Road Work" in table.type("pwr hdl")
    assert "Ahmed's prize" in table.type("1 2", "11 77", "11 77")
    assert "Juniper rolls 2 on the d4" in table.type("2")
    assert "“Hard Hat” is a new mod" in table.type("Hard Hat")
    assert "Ahmed takes Hard Hat" in table.type("durability +1")
    assert "What is the value of Hard Hat?" in table.type("ahmed sell hard")
    table.type("80")
    assert sum(line.startswith("define") for line in recorded()) == 3


def test_a_wreck_waits_for_the_offer_of_a_reroll(street, recorded):
    table = street(FRAGILE, *RACE)
    assert "That 8 wrecks Juniper's Roadster" in table.type("61 28")
    assert recorded()[-1] == "leg 61 28"
    assert "Juniper pays for a reroll" in table.type("3")
    assert recorded()[-1] == "leg 61 28r3"
    assert "Juniper is Wrecked" in table.type("11 18", "")
    assert "Juniper is Wrecked" in table.type("undo", "11 18") + table.press("\x03")
    assert "Juniper is Wrecked" not in table.type("jun reroll 8 to 2")
    assert recorded()[-1] == "leg 11 18r2"


def test_a_kill_mid_race_loses_nothing(street, terminal, rivercity):
    table = street(*RACE)
    table.type("61 28")
    table.kill()
    assert table.status() == -signal.SIGKILL
    again = terminal("play")
    assert "Leg 2, Hairpin: Ahmed Handling 4" in again.opening
    assert "3/4" in again.opening
    assert "Juniper wins" in again.type("77 11")
    assert rivercity.json("verify")["ok"]


def test_redefining_asks_whether_it_was_a_typo(street, rivercity):
    table = street("Ahmed: work")
    assert "[t]ypo from the start" in table.type("define job Clerk: 300")
    table.press("t\r", until=b"[y/N]")
    table.type("y")
    assert rivercity.json("sheet")[0]["cash"] == 500
    assert "Redefined the job Clerk" in table.type("define job Clerk: 400", "c")
    assert rivercity.json("sheet")[0]["cash"] == 500
