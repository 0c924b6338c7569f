"""A sync client puts another copy in the ledger's place while the prompt is open."""

import shutil
from pathlib import Path

from ledger import Campaign

LEDGER = "friday.rivercity"


def test_an_earlier_copy_is_noticed_and_the_lines_recorded_again(street, recorded):
    prompt = street()
    shutil.copy(LEDGER, "old")
    prompt.type("ahmed works")
    shutil.copy("old", LEDGER)
    shown = prompt.type("")
    assert "went back to entry 5" in shown and "gone:\n  ahmed works" in shown
    assert Path("friday-lost-lines.txt").read_text() == "ahmed works\n"
    prompt.type("y")
    assert recorded()[-1] == "ahmed works"
    assert "Everything is saved" in prompt.type("quit")


def test_a_copy_that_parted_ways_is_noticed_on_leaving(street, recorded):
    prompt = street()
    Campaign.open(shutil.copy(LEDGER, "other")).record("note elsewhere")
    prompt.type("ahmed works")
    shutil.copy("other", LEDGER)
    assert "parted ways with this table after entry 5" in prompt.type("quit")
    assert "The rest is saved" in prompt.type("n", "quit")
    assert recorded()[-1] == "note elsewhere"


def test_another_game_in_its_place_closes_the_prompt(street):
    prompt = street("ahmed works")
    Campaign.create("other").record("game stride Spring")
    shutil.copy("other", LEDGER)
    assert "another campaign" in prompt.type("juniper works")
    assert "Ahmed: work" in Path("friday-lost-lines.txt").read_text()


def test_a_missing_file_loses_no_line(street):
    prompt = street("ahmed works")
    Path(LEDGER).unlink()
    assert "Everything" not in prompt.type("quit")
    assert "Ahmed: work" in Path("friday-lost-lines.txt").read_text()
