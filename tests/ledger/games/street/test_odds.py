from collections import Counter
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

from ledger.games.street import odds
from ledger.games.street.game import STREET
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.field import Field
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.supposing import supposing
from ledger.language.scope import Rolls, Scope
from ledger.model.words import percent
from tests.street_odds import NAMES, awkward_field, by_enumeration, enumerated, level_field, notes
from tests.table import Table

BUDGETS = (0, 300, 3_000, 3_000_000)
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
    assert found.margin <= odds.TOLERANCE
    assert found.win == pytest.approx(wins, abs=found.margin + 1e-12)
    assert found.wreck == pytest.approx(wrecks, abs=1e-12)
    for steps in BUDGETS:
        win, margin = odds.field_of(state).refine(Tiebreaks(), 0, steps)
        assert dict.fromkeys(wins, 0) | win == pytest.approx(wins, abs=margin + 1e-12)
    assert margin < 1e-9


def test_a_small_race_is_worked_out_further_than_asked():
    assert odds.of_race(Table(notes([(4, 3, 3), (5, 2, 4)], 4)).state).margin < 1e-12


@pytest.mark.parametrize("seed", range(40))
def test_the_margin_holds_in_a_tie_on_any_budget(seed):
    size, hurts = 2 + seed % 3, seed % 5 > 0
    cars, rolling = awkward_field(Random(seed), size, 0)
    most = {2: 12, 3: 3, 4: 1}[size]
    cars = {name: it._replace(durability=min(it.durability, most)) for name, it in cars.items()}
    totals, left, skills, _ = zip(*cars.values(), strict=True)
    wins = enumerated(skills, hurts)(totals, left, tuple(sorted(map(NAMES.index, rolling))))
    expected = {name: wins.get(n, 0) for n, name in enumerate(cars)}
    for tolerance, steps in product((0.1, 0.01, 0), BUDGETS):
        win, margin = Field(cars, hurts, rolling).refine(Tiebreaks(), tolerance, steps)
        assert win == pytest.approx(expected, abs=margin + 1e-12)


def test_twelve_level_cars_get_a_guess_that_owns_up():
    kinds = [(2, 1)] * 9 + [(3, 2)] + [(4, 1)] * 2
    cars = [(1, durability, skill) for skill, durability in kinds]
    table = Table(notes(cars, 12) + f"\nstart {'7' * 12}" + f"; leg {'7' * 12}" * 12)
    found, wins = odds.of_race(table.state), level_field(tuple(kinds))
    shares = [wins[skill] / kinds.count((skill, left)) for skill, left in kinds]
    assert list(found.win.values()) == pytest.approx(shares, abs=0.05)
    assert found.margin > 0.05


def test_a_chance_is_about_so_much_once_its_margin_passes_half_a_point():
    assert [percent(0.4321, 1, it) for it in (0.005, 0.006)] == ["43.2%", "about 43%"]


def test_a_car_that_can_hardly_finish_leaves_the_race_to_the_rest():
    cars = dict.fromkeys(NAMES[:3], Runner(0, 99, 3, ()))
    field = Field(cars | {"Di": Runner(9, 1, 3, ((2, True),) * 192)}, True)
    win, _ = field.refine(Tiebreaks(), 1e-6, odds.STEPS)
    assert win == pytest.approx(dict.fromkeys(cars, 1 / 3) | {"Di": 0}, abs=1e-6)


def test_the_margin_covers_the_scores_left_out_of_a_long_race():
    found = odds.of_race(Table(notes([(8, 99, 3)] * 2, 48)).state)
    assert list(found.win.values()) == pytest.approx([0.5, 0.5], abs=found.margin)
    assert found.margin <= odds.TOLERANCE


def test_equal_cars_in_a_full_field_have_equal_chances():
    found = odds.of_race(Table(notes([(5, 3, 3)] * 12, 12, "off")).state)
    share = (1 - prod(found.wreck.values())) / 12
    assert list(found.win.values()) == pytest.approx([share] * 12, abs=found.margin)
    assert found.margin < 1e-3


@pytest.mark.parametrize(("copies", "races"), [(1, 400), (2, 150)])
def test_the_odds_agree_with_races_run_by_the_rules(copies, races):
    cars = [(4, 1, 3), (3, 2, 4), (3, 3, 1), (2, 2, 2), (3, 1, 2), (2, 4, 5)] * copies
    grid, random = Table(notes(cars, len(cars))).state, Random(1)
    wins, wrecks = Counter(), Counter()
    for _ in range(races):
        state = grid
        while race := state.open_race:
            line = f"{race.next_round} {'?' * len(race.rolling)}"
            command = STREET.grammar.read(Scope(state, 0, Rolls(random)), line)
            state = STREET.decide(state, command, 0, None).state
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
