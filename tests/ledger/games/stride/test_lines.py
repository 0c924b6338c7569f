"""Each line of Stride's notation, and what is refused."""

import pytest

from ledger import Refusal
from ledger.transfer import exports
from tests.table import Table

SPREAD = "speed 3, stamina 2, power 4, tactics 3"


def test_a_racer_with_every_detail(table):
    table.play(f"racer Snake Stomper: {SPREAD}, pronouns she/her, house House Heron")
    racer = list(table.state.players.values())[-1]
    assert (racer.name, racer.pronouns, racer.house) == ("Snake Stomper", "she/her", "House Heron")
    assert table.stats("Snake Stomper") == [3, 2, 4, 3]


def test_the_spread_is_2_3_3_4(table):
    table.refuses("racer Di: speed 3, stamina 3, power 3, tactics 3", "spread")


@pytest.mark.parametrize("head", ["racer:", "racer"])
def test_a_nameless_racer_is_no_name_until_renamed(table, head):
    table.play(f"{head} {SPREAD}")
    assert table.figures("name")[-1] == "No Name"
    table.play("No Name: rename Sand Shark")
    assert table.stats("Sand Shark") == [3, 2, 4, 3]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *[("6H", "6H"), ("10D", "10D"), ("QS", "QS"), ("♥6", "6H")],
        *[("queen of spades", "QS"), ("black", "black"), ("ah", "AH")],
    ],
)
def test_ways_to_write_a_card(table, text, code):
    table.play(f"card {text}")
    assert table.state.card == code


@pytest.mark.parametrize(
    ("line", "speed"),
    [
        ("Ann: train speed 3 4", 5),
        ("Ann: train speed =7", 5),
        ("Ann: train speed 7", 5),
        ("Ann: train speed 11", 6),
        ("Ann: train speed 1 1", 4),
        ("Ann: train speed 55", 6),
        ("- ann trains spd 3 4.", 5),
    ],
)
def test_ways_to_write_training(table, line, speed):
    table.play(f"{line}\nturn")
    assert table.sheet("Ann")["speed"] == speed


@pytest.mark.parametrize("dice", ["1 5 2 8", "1528", "1, 5, 2, 8", "=8"])
def test_ways_to_write_a_race(table, dice):
    table.fortnight(ann=f"race {dice}")
    assert table.race()["totals"] == {"Ann": 8}


def test_dice_that_the_program_rolled_are_kept(table):
    table.fortnight(ann="race ? ? ? ?", bo="train speed ? ?")
    notes = exports.notes(table.view)
    assert notes.count("?") == 6
    assert Table(notes, seed=9).view.sheets() == table.view.sheets()


@pytest.mark.parametrize(
    ("card", "line"),
    [
        *[("black", f"Ann: train speed {roll}") for roll in ("7 1", "=13", "=1", "")],
        *[("black", f"Ann: race {roll}") for roll in ("1 2 3", "9 1 1 1", "=14", "8r3 1 1 1")],
        ("black", "Ann: train luck 3 4"),
        ("black", "bond Ann, Ann"),
        ("JH", "Ann: rest 4"),
        ("3H", "Ann: attend 7"),
        ("9D", "Ann: attend 9"),
    ],
)
def test_nonsense_cannot_even_be_forced(table, card, line):
    table.play(f"card {card}")
    seal = table.view.seal
    for attempt in (line, f"force {line} because we said so"):
        with pytest.raises(Refusal):
            table.play(attempt)
    assert table.view.seal == seal


def test_the_table_can_overrule_a_closed_facility(table):
    table.play("card 6H\nforce Ann: train speed 3 4 because she has a key\nturn")
    assert table.sheet("Ann")["speed"] == 5


def test_each_side_sees_a_bond_their_own_way(table):
    table.refuses("Ann: sees Bo as a rival", "no-bond")
    table.fortnight("black", "race 8888", "race 8888")
    table.play("bond Ann, Bo\nAnn: sees Bo as a rival\nBo: sees Ann as a friend")
    regards = [list(it.regards.values()) for it in table.state.players.values()]
    assert regards == [["a rival"], ["a friend"], []]


def test_adjust_and_check(table):
    table.play("Ann: adjust vp +2 because of an appeal\nAnn: check vp 2, speed 4")
    table.refuses("Ann: check vp 3", "check-failed")
    table.refuses("Ann: adjust exhaustion -1 because of a nap", "out-of-range")
