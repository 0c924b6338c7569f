from collections import Counter
from math import inf, prod, sqrt
from pathlib import Path
from random import Random

import pytest

from ledger.games.scope import Scope
from ledger.games.street import odds
from ledger.games.street.game import GAME
from ledger.games.street.odds import crowd, field
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.supposing import supposing
from tests.street_odds import NAMES, awkward_field, by_enumeration, level_field, notes
from tests.table import Table

SMALL = {
    "a duel": ([(4, 3, 3), (5, 2, 4)], 2, ""),
    "the Stranger": ([(4, 2, 3)], 4, "start 1 2; leg 3 1"),
    "three cars": ([(2, 2, 2), (2, 1, 3), (3, 2, 2)], 3, ""),
    "the lowest die": ([(2, 2, 1), (2, 3, 0)], 2, ""),
    "the lowest die once Skill has wrecked": ([(1, 2, 1), (1, 1, 2), (1, 3, 0)], 3, ""),
    "stats above 8": ([(9, 2, 9), (9, 3, 10)], 2, ""),
    "an 8 that wins": ([(1, 3, 9), (1, 2, 2), (1, 2, 12)], 3, "start 7 1 7; leg 1 1 1"),
    "a level 8": ([(1, 3, 9), (1, 2, 2), (1, 2, 9)], 3, "start 8 1 8; leg 1 1 1"),
    "a tank": ([(2, 60, 2), (2, 6, 1)], 2, ""),
    "ties behind ties": ([(2, 1, 2), (2, 1, 2), (2, 1, 3), (2, 2, 2)], 4, "start 7777; leg 7777"),
    "five level": (
        [(1, 1, 2), (1, 1, 2), (1, 2, 2), (1, 1, 3), (1, 2, 2)],
        5,
        "start 77777" + "; leg 77777" * 5,
    ),
    "a later tiebreak": (
        [(2, 1, 3), (2, 1, 3), (2, 3, 2), (2, 2, 4)],
        4,
        "start 7777" + "; leg 7777" * 4 + "; tiebreak 1 1 8 7",
    ),
    "a tiebreak with cars behind": (
        [(2, 1, 3), (2, 1, 3), (2, 3, 2), (2, 2, 4)],
        4,
        "start 1177" + "; leg 7777" * 4,
    ),
    "a forfeit and a reroll": ([(3, 2, 3), (3, 2, 3), (3, 2, 3)], 3, "start 8r1 1 1\nCy: forfeit"),
}


@pytest.mark.parametrize("damage", ["on", "off"])
@pytest.mark.parametrize("case", SMALL)
def test_the_odds_equal_full_enumeration(case, damage):
    cars, legs, so_far = SMALL[case]
    state = Table(f"{notes(cars, legs, damage)}\n{so_far}").state
    found, (wins, wrecks) = odds.of_race(state), by_enumeration(state)
    assert found.win == pytest.approx(wins, abs=1e-9)
    assert found.wreck == pytest.approx(wrecks, abs=1e-12)
    assert found.margin < 1e-9


@pytest.mark.parametrize("case", SMALL)
def test_taking_all_ties_at_once_equals_full_enumeration(case, monkeypatch):
    cars, legs, so_far = SMALL[case]
    state = Table(f"{notes(cars, legs)}\n{so_far}").state
    monkeypatch.setattr(field, "WORK", 0)
    assert odds.of_race(state).win == pytest.approx(by_enumeration(state)[0], abs=1e-9)


@pytest.mark.parametrize(("seed", "size", "dice"), [(0, 5, 0), (1, 5, 0), (2, 4, 3), (3, 4, 24)])
def test_the_two_methods_agree(seed, size, dice, monkeypatch):
    cars, rolling = awkward_field(Random(seed), size, dice)
    monkeypatch.setattr(field, "WORK", inf)
    one_by_one, _ = field.winners(cars, True, 1e-10, rolling)
    assert crowd.winners(cars, 1e-9, rolling)[0] == pytest.approx(one_by_one, abs=1e-9)


def test_two_sturdy_cars_that_take_their_hits_together_in_a_long_tiebreak():
    cars = {"Ann": Runner(2, 20, 2, ((4, True),) * 4), "Bo": Runner(1, 15, 1, ((7, True),) * 4)}
    one_by_one, _ = field.winners(cars, True, 1e-12)
    assert crowd.winners(cars, 1e-9)[0] == pytest.approx(one_by_one, abs=1e-9)


def test_twelve_level_cars_get_exact_odds():
    kinds = [(2, 1)] * 9 + [(3, 2)] + [(4, 1)] * 2
    cars = [(1, durability, skill) for skill, durability in kinds]
    table = Table(notes(cars, 12) + f"\nstart {'7' * 12}" + f"; leg {'7' * 12}" * 12)
    found, wins = odds.of_race(table.state), level_field(tuple(kinds))
    shares = [wins[skill] / kinds.count((skill, left)) for skill, left in kinds]
    assert list(found.win.values()) == pytest.approx(shares, abs=1e-9)
    assert found.margin <= 1e-9


@pytest.mark.parametrize("tolerance", [1e-2, 1e-4, 1e-6])
def test_a_rougher_answer_is_within_its_margin(tolerance):
    cars = {name: Runner(0, 1 + n % 2, 2 + n // 3, ()) for n, name in enumerate(NAMES[:6])}
    wins = level_field(tuple(sorted((it.skill, it.durability) for it in cars.values())))
    found, margin = odds.winners(cars, True, tolerance)
    assert margin <= tolerance
    assert sum(found[it] for it in NAMES[:3]) == pytest.approx(wins[2], abs=3 * margin + 1e-12)


def test_a_car_that_can_hardly_finish_is_no_trouble_to_a_crowd():
    cars = dict.fromkeys(NAMES[:3], Runner(0, 99, 3, ())) | {
        "Di": Runner(9, 1, 3, ((2, True),) * 400)
    }
    assert crowd.winners(cars, 1e-9)[0] == pytest.approx(dict.fromkeys(NAMES[:3], 1 / 3), abs=1e-9)


def test_equal_cars_in_a_full_field_have_equal_chances():
    found = odds.of_race(Table(notes([(5, 3, 3)] * 12, 12, "off")).state)
    share = (1 - prod(found.wreck.values())) / 12
    assert list(found.win.values()) == pytest.approx([share] * 12, abs=1e-9)


@pytest.mark.parametrize(("copies", "races"), [(1, 400), (2, 150)])
def test_the_odds_agree_with_races_run_by_the_rules(copies, races):
    cars = [(4, 1, 3), (3, 2, 4), (3, 3, 1), (2, 2, 2), (3, 1, 2), (2, 4, 5)] * copies
    grid, random = Table(notes(cars, len(cars))).state, Random(1)
    wins, wrecks = Counter(), Counter()
    for _ in range(races):
        state = grid
        while race := state.open_race:
            line = f"{race.next_round} {'?' * len(race.rolling)}"
            command = GAME.grammar.read(Scope(state, 0, random, Path()), line)
            state = GAME.decide(state, command, 0, None).state
            if race.next_round != "tiebreak":
                out = set(state.race.entrants) - set(state.race.running)
        wins[state.race.winner] += 1
        wrecks.update(out)
    found = odds.of_race(grid)
    for seen, chances in ((wins, found.win), (wrecks, found.wreck)):
        for player, chance in chances.items():
            assert abs(seen[player] - races * chance) < 1 + 3.5 * sqrt(
                races * chance * (1 - chance)
            )


def test_a_supposed_race_has_the_odds_of_the_real_one_and_changes_nothing():
    *before, race, course = notes([(4, 3, 3), (5, 2, 4)], 2).splitlines()
    table = Table("\n".join(before))
    found = odds.of_race(supposing(table.state, "Ann, Bo", "speed, speed"))
    assert table.state.race is None
    table.play(f"{race}\n{course}")
    assert found == odds.of_race(table.state)
