"""Advice against playing out every face of every die."""

from collections import Counter
from itertools import product

import pytest

from ledger.games.street import odds
from ledger.games.street.advice import garage, grid, rerolls
from ledger.games.street.odds import typical
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.duels import Duels
from ledger.games.street.odds.field import Field
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.supposing import supposing
from tests.table import Table

FACES = range(1, 9)
SETUP = """game street Test
define mod Turbo: speed +2, value $200
define card Strip: speed, mod Turbo
define vehicle Kart: speed 4, power 6, handling 3, durability 1, slots 1, price $300
define vehicle Van: speed 5, power 3, handling 5, durability 2, slots 1, price $500
driver Ann: car Kart, cash $400
driver Bo: car Van, cash $400
driver Cy: car Van, cash $400
turn
"""
RACE = SETUP + "race Ann, Bo\ncourse speed/power, power/handling\n"
THREE = SETUP + "race Ann, Bo, Cy\ncourse speed, speed, speed\n"
CALM = SETUP + "rule skill-damage off\n"


def options(table, player):
    return rerolls.options(table.state, table.view.steps, table.view.history.state_after, player)


def first(table):
    return next(iter(table.state.players))


@pytest.mark.parametrize(
    ("notes", "faces"),
    [
        (RACE + "start 2 1", [2]),
        (RACE + "Ann: roll 8", [8]),
        (RACE + "start 2 1\nleg 35 28", [3, 5]),
        (RACE + "start 2 1\nleg 82 33", [8, 2]),
        (RACE + "start 2 1\nBo: roll 18\nAnn: roll 7r36", [3, 6]),
        (RACE + "start 2 1\nAnn: roll 38", [3, 8]),
        (RACE + "start 1 1\nleg 46 53\nleg 62 34", [6, 2]),
        (RACE + "start 1 1\nleg 46 53\nleg 63 35\nAnn: roll 4", [4]),
        (RACE + "start 1 1\nleg 46 53\nleg 63 35\ntiebreak 8 2", [8]),
        (THREE + "start 2 1 1\nleg 3 4 1\nCy: forfeit", [3]),
    ],
)
def test_a_reroll_is_the_average_of_its_eight_faces(notes, faces):
    table = Table(notes)
    ann = first(table)
    keep, *others = options(table, ann)
    assert (keep.reroll, keep.win) == (None, odds.of_race(table.state).win[ann])
    assert [it.reroll for it in others] == faces
    for option in others:
        ends = [Table(f"{notes}\nAnn: reroll {option.reroll} to {it}").state for it in FACES]
        after = [odds.of_race(it) for it in ends]
        assert option.win == pytest.approx(sum(it.win[ann] for it in after) / 8, abs=1e-6)
        assert option.wreck == pytest.approx(sum(it.wreck[ann] for it in after) / 8)
        assert option.skill == keep.skill - 1


def test_a_die_left_unrolled_by_a_wreck_is_still_to_come():
    table = Table(RACE + "start 2 1\nleg 8- 33")
    ann, lines = first(table), (f"leg 8r{a}{b} 33" for a, b in product(FACES, FACES))
    wins = [odds.of_race(Table(f"{RACE}start 2 1\n{it}").state).win[ann] for it in lines]
    assert options(table, ann)[1].win == pytest.approx(sum(wins) / 64, abs=1e-6)


def test_no_skill_no_reroll():
    table = Table(RACE + "start 7r7r7r1 1")
    assert [it.reroll for it in options(table, first(table))] == [None]


def enumerated(*cars, legs=4):
    """The first car's chance, by (Speed, Durability), with equal Skill and a harmless tiebreak."""
    own, other = (
        Counter(
            max(3 - start, 0) + sum(max(speed - it, 0) for it in dice)
            if dice.count(8) < durability
            else -1
            for start, *dice in product(FACES, repeat=legs + 1)
        )
        for speed, durability in cars
    )
    pairs = product(own.items(), other.items())
    ways = sum(m * n * ((a > b) + (a == b) / 2) for (a, m), (b, n) in pairs if a >= 0)
    return ways / 64 ** (legs + 1)


@pytest.fixture
def strip(monkeypatch):
    """Only one card is known, so that a typical course can be played out."""
    table = Table(CALM)
    cards = [it for it in table.state.catalog.cards.values() if it.name == "Strip"]
    monkeypatch.setattr(typical, "known_cards", lambda _: cards)
    return table


def test_mods_and_cars_are_worth_what_enumeration_says(strip):
    own = garage.Garage(strip.state, first(strip))
    [turbo], van = own.fittings(strip.state.catalog.mods), own.changes()[0]
    for change, car, cost in ((own.now, (4, 1), 0), (turbo, (6, 1), 100), (van, (5, 2), 500)):
        assert list(change.win.values()) == pytest.approx([enumerated(car, (5, 2))] * 2, abs=1e-6)
        assert change.cost == cost


def test_a_draft_a_wager_and_a_trial_are_too(strip):
    tried = typical.of_race(supposing(strip.state, "ann in van with turbo bo", ""))
    ann, win, lose = first(strip), enumerated((4, 1), (5, 2)), enumerated((5, 2), (4, 1))
    assert tried.win[ann] == pytest.approx(enumerated((7, 2), (5, 2)), abs=1e-6)
    strip.play("race Ann, Bo\nAnn: wager $100\nBo: wager car Van")
    assert grid.draft(strip.state, ann)[0].odds.win[ann] == pytest.approx(win, abs=1e-6)
    assert grid.wager(strip.state, ann).gain == pytest.approx(500 * win - 100 * lose, abs=1e-3)


def test_typical_courses_have_the_decks_mix():
    courses = typical.courses(Table("game street Test\npack starter").state, 4)
    for stat in ("speed", "power", "handling"):
        assert sum(it.count(stat) * p for it, p in courses.items()) == pytest.approx(8 / 3)


@pytest.mark.parametrize(("skill", "durability"), [(1, 1), (3, 2), (5, 4), (2, 20)])
def test_a_duel_agrees_with_the_whole_field(skill, durability):
    cars = {
        "a": Runner(1, durability, skill, ((4, True),) * 3),
        "b": Runner(0, 2, 2, ((5, True),) * 3),
    }
    whole = Field(cars, True).refine(Tiebreaks(), 0, 10**6)
    assert Duels(True).win(*cars.values()) == pytest.approx(whole.win["a"], abs=1e-5)
