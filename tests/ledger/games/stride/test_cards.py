"""Each of the 26 red cards, and the deck."""

import pytest

from ledger.games.stride import events
from ledger.games.stride.cards import RED_CARDS

STATS = ("speed", "stamina", "power", "tactics")
RED = [rank + suit for suit in "HD" for rank in ("A", *map(str, range(2, 11)), "J", "Q", "K")]
CLOSES = {
    **dict.fromkeys(["4H", "10H", "QH", "JD"], STATS),
    **dict.fromkeys(["6H", "9H", "2D", "9D"], ("speed",)),
    **dict.fromkeys(["8H", "7D"], ("stamina",)),
    **dict.fromkeys(["7H", "6D"], ("tactics",)),
    "8D": ("power",),
}
CONTESTS = [
    ("6D", "tactics", "Papillon"),
    ("7D", "stamina", "Shadow Facts"),
    ("8D", "power", "Mad Jack"),
    ("9D", "speed", "Screaming Moth"),
]


def test_every_red_card_has_a_title_and_a_description():
    assert sorted(RED_CARDS) == sorted(RED)
    assert all(card.title and card.about for card in RED_CARDS.values())


@pytest.mark.parametrize("card", [*RED, "6S", "JC", "black"])
def test_a_card_closes_its_facilities_and_never_the_race(table, card):
    table.play(f"card {card}")
    for stat in STATS:
        if stat in CLOSES.get(card, ()):
            assert stat.title() in table.refuses(f"Ann: train {stat} 3 4", "closed").message
        else:
            table.play(f"Ann: train {stat} 3 4")
    table.play("Ann: race 1 1 1 1; turn")
    assert table.figures("vp") == [3 if card == "4D" else 1, 0, 0]
    assert table.sheet("Ann")["exhaustion"] == 1


@pytest.mark.parametrize(
    "card", ["2H", "5H", "6H", "7H", "8H", "9H", "JH", "2D", "4D", "QD", "AS", "KC", "black"]
)
def test_some_cards_offer_nothing_to_attend(table, card):
    table.play(f"card {card}")
    table.refuses("Ann: attend", "nothing-to-attend")


@pytest.mark.parametrize("card", [it for it in RED if it not in ("5H", "JH", "JD")])
def test_most_cards_leave_rest_alone(tired, card):
    tired.fortnight(card)
    assert tired.figures("exhaustion") == tired.figures("vp") == [0, 0, 0]
    assert tired.stats("Ann") == [4, 3, 3, 2]


@pytest.mark.parametrize(
    ("card", "line", "stats", "exhaustion"),
    [
        ("AH", "attend", [4, 3, 3, 4], 2),
        ("KH", "attend", [6, 3, 3, 2], 2),
        ("AD", "attend", [4, 5, 3, 2], 2),
        ("KD", "attend", [4, 3, 5, 2], 2),
        ("3H", "attend 1", [4, 5, 3, 2], 3),
        ("3H", "attend 2", [4, 5, 3, 2], 2),
        ("4H", "attend", [4, 3, 3, 2], 0),
        ("10H", "attend", [4, 3, 3, 2], 0),
        ("QH", "attend", [4, 3, 3, 3], 2),
        ("3D", "attend power", [4, 3, 4, 2], 2),
        ("3D", "attend javelin", [4, 3, 4, 2], 2),
        ("3D", "attend obstacle course", [4, 3, 3, 3], 2),
        ("5D", "attend offense", [4, 4, 3, 2], 2),
        ("5D", "attend defense", [5, 3, 3, 2], 2),
        ("6D", "attend 1", [4, 3, 3, 2], 2),
        ("10D", "attend", [4, 3, 3, 2], 2),
        ("JD", "attend", [4, 3, 3, 2], 3),
    ],
)
def test_what_attending_does(tired, card, line, stats, exhaustion):
    tired.play(f"card {card}; Ann: {line}; turn")
    assert (tired.stats("Ann"), tired.sheet("Ann")["exhaustion"]) == (stats, exhaustion)
    assert tired.stats("Bo") == [4, 3, 3, 2]


@pytest.mark.parametrize(
    ("card", "line", "code"),
    [
        ("3H", "attend", "missing-die"),
        ("7D", "attend", "missing-die"),
        ("JH", "rest", "missing-die"),
        ("2H", "rest 2", "dice-count"),
        ("3D", "attend", "which-stat"),
        ("3D", "attend speed", "which-stat"),
        ("5D", "attend power", "which-stat"),
        ("AD", "attend speed", "which-stat"),
        ("QH", "attend speed", "which-stat"),
        ("JD", "rest", "closed"),
    ],
)
def test_a_line_must_fit_the_card(table, card, line, code):
    table.play(f"card {card}")
    table.refuses(f"Ann: {line}", code)


def test_the_blackout_asks_which_of_several_lowest_stats(table):
    table.adjust("tactics +1", "Ann")
    table.play("card QH")
    table.refuses("Ann: attend", "which-stat")
    table.play("Ann: attend power; turn")
    assert table.stats("Ann") == [4, 3, 4, 3]


@pytest.mark.parametrize("card", ["4H", "10H"])
def test_those_at_a_festival_may_bond(table, card):
    table.fortnight(card, "attend", "attend")
    assert table.figures("bonds") == [[], [], []]
    table.play("turn; bond Ann, Bo")
    table.refuses("bond Ann, Cy", "strangers")
    assert table.figures("bonds") == [["Bo"], ["Ann"], []]


def test_a_fire_drill_clears_nothing(tired):
    tired.fortnight("5H")
    assert tired.figures("exhaustion") == [2, 2, 2]


def test_the_documentary_clears_a_d3_and_stops_at_zero(tired):
    tired.fortnight("JH", "rest 1", "rest 2", "rest 3")
    assert tired.figures("exhaustion") == [1, 0, 0]


@pytest.mark.parametrize(("card", "left"), [("black", 0), ("5H", 5), ("JH", 4), ("JD", 6)])
def test_an_injury_is_served_without_a_line_whatever_the_card(table, card, left):
    table.injure()
    table.play(f"card {card}; Bo: race 8888; Cy: race 8888")
    assert (table.sheet("Ann")["injured"], table.sheet("Ann")["exhaustion"]) == (False, left)


def test_the_photo_shoot_tires_everyone_once_with_or_without_a_line(table):
    table.play("card JD; Ann: race 8888; Bo: attend; turn")
    assert table.figures("exhaustion") == [1, 1, 1]


def test_the_holiday_pays_each_winner_and_nobody_else(table):
    table.fortnight("4D", "race 1111", "race 1111", "race 1111")
    assert table.figures("vp") == [3, 3, 0]


@pytest.mark.parametrize(("card", "stat", "rival"), CONTESTS)
@pytest.mark.parametrize(
    ("dice", "vp"), [("34", [1, 0, 0]), ("33", [1, 1, 0]), ("32", [0, 1, 0]), ("48", [0, 0, 0])]
)
def test_a_contest_goes_to_the_best_result_of_four_or_more(table, card, stat, rival, dice, vp):
    table.adjust(f"{stat} +{7 - table.sheet('Ann')[stat]}", "Ann Bo")
    happened = table.fortnight(card, *(f"attend {die}" for die in dice))
    (contest,) = [it for it in happened if isinstance(it, events.ContestHeld)]
    assert table.figures("vp") == vp
    assert (contest.rival, len(contest.winners)) == (rival, sum(vp))


def test_the_bravery_challenge_bonds_every_pair_who_attend(table):
    table.fortnight("10D", "attend", "attend", "attend")
    assert table.figures("bonds") == [["Bo", "Cy"], ["Ann", "Cy"], ["Ann", "Bo"]]
    table.play("Cy: rest")
    assert table.figures("bonds") == [["Bo"], ["Ann"], []]


def test_a_card_drawn_twice_is_warned_of_and_stands(table):
    table.play("card KH; turn")
    table.play("card KH")
    assert table.warned("already drawn")
    table.play("Ann: attend; turn")
    assert table.sheet("Ann")["speed"] == 6


def test_a_turn_has_one_card(table):
    table.play("card black")
    table.refuses("card 6H", "second-card")


def test_a_late_card_withdraws_only_the_lines_that_it_closes(table):
    table.play("Ann: train speed 6 6; Bo: train power 6 6; Cy: rest")
    table.play("card 6H")
    assert table.warned("Ann")
    assert not table.state.resolved
    table.play("Ann: rest")
    assert (table.stats("Ann"), table.stats("Bo")) == ([4, 3, 3, 2], [4, 3, 5, 2])
