import json
import signal
from pathlib import Path

EXAMPLES = Path(__file__).parents[3] / "examples"
RACE = ("race Ahmed, Juniper", "course Chicane, Hairpin", "start 1 2")
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


def test_completion_history_and_pasting(street, recorded):
    table = street()
    # Completion runs beside the typing, so wait to see each word before going on.
    for keys, rest in (("Jun\t", b"iper"), (" wo\t", b"rk")):
        table.press(keys, until=rest)
    table.type(" 3")
    assert recorded()[-1] == "Juniper work 3"
    table.type("undo", UP * 2)
    assert recorded()[-1] == "Juniper work 3"

    table.type("\x1b[200~others pass\nturn\nrace Ahmed, Juniper\x1b[201~")
    for keys, rest in (("Mount\t", b"Pass"), (", Hairp\t", b"in")):
        table.press(keys, until=rest)
    table.type("")
    assert recorded()[-1].endswith("Mountain Pass, Hairpin")


def test_another_terminals_line_is_shown_at_once_and_not_repeated(street, rivercity, recorded):
    table = street(*RACE)
    table.press("61 2", until=b"2")
    rivercity("add", "leg 61 28")
    shown = table.read()
    assert "from another terminal: #9 leg 61 28" in shown
    assert "Leg 2, Hairpin" in shown
    assert "not recorded" in table.type("8")
    assert recorded().count("leg 61 28") == 1


def test_ctrl_c_drops_a_line_or_a_question_and_ctrl_d_leaves(street, recorded):
    table = street("race Ahmed, Juniper")
    before = recorded()
    assert "Dropped" in table.press(f"chi, hai{CTRL_C}")
    assert "is a new card" in table.type("Big Hill, Hairpin")
    assert "Nothing was recorded" in table.press(CTRL_C)
    assert "Everything is saved" in table.press(CTRL_D)
    assert table.status() == 0
    assert recorded() == before


def test_without_a_terminal_nothing_prompts(ledger, rivercity):
    assert "needs a terminal" in rivercity("play", status=1).stderr
    assert "cannot ask" in rivercity("new", status=1).stderr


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


def test_a_flag_or_the_environment_hides_the_odds_from_the_start(street, terminal, monkeypatch):
    assert "Odds:" in street(RACE[0]).type(RACE[1])
    flagged = terminal("play", "--no-odds")
    assert "Odds:" not in flagged.opening + flagged.type("start 1 2")
    monkeypatch.setenv("RIVERCITY_ODDS", "0")
    quiet = terminal("play")
    assert "Odds:" not in quiet.opening + quiet.type("leg 34 56")
    assert "leg 34 56" in quiet.type("history")
