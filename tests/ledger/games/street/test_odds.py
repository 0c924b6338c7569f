from collections import Counter
from functools import cache
from itertools import product
from math import prod, sqrt
from pathlib import Path
from random import Random

import pytest

from ledger.games.scope import Scope
from ledger.games.street import odds
from ledger.games.street.game import GAME
from ledger.games.street.odds import field, review
from ledger.games.street.odds.supposing import supposing
from tests.table import Table

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
FACES = range(1, 9)


def notes(cars, legs, damage="on"):
    """Each car is (Speed, Durability, Skill), and each leg one Speed check."""
    lines = ["game street Odds", f"rule skill-damage {damage}"]
    for name, (speed, durability, skill) in zip(NAMES, cars, strict=False):
        figures = f"speed {speed}, power 1, handling 1, durability {durability}"
        lines += [
            f"define vehicle Car of {name}: {figures}",
            f"driver {name}: skill {skill}, car Car of {name}",
        ]
    lines += [
        "turn",
        f"race {', '.join(NAMES[: len(cars)])}",
        "course " + ", ".join(["speed"] * legs),
    ]
    return "\n".join(lines)


def on_top(scores):
    return tuple(car for car, score in scores.items() if score == max(scores.values()))


def enumerated(skills, hurts):
    """The rules written out again, face by face, sharing nothing with the code under test."""

    @cache
    def throws(level):
        """Faces that fail alike are counted together, unless the die itself can decide."""
        by_die = any(skills[car] <= 1 for car in level)
        dice = [
            Counter(f if by_die or f == 8 or f < skills[car] else 7 for f in FACES) for car in level
        ]
        return [
            (
                faces,
                prod(die[face] for die, face in zip(dice, faces, strict=True)) / 8 ** len(level),
            )
            for faces in product(*dice)
        ]

    @cache
    def finish(totals, left, level=()):
        level = level or on_top({car: it for car, it in enumerate(totals) if left[car]})
        if len(level) < 2:
            return dict.fromkeys(level, 1)
        outcomes = Counter()
        for faces, chance in throws(level):
            rolled = dict(zip(level, faces, strict=True))
            after = tuple(it - (hurts and rolled.get(car) == 8) for car, it in enumerate(left))
            rest = [car for car in level if after[car]]
            by_die = all(skills[car] <= 1 for car in rest)
            results = {c: -rolled[c] if by_die else max(skills[c] - rolled[c], 0) for c in rest}
            outcomes[after, on_top(results)] += chance
        again, wins = outcomes.pop((left, level), 0), Counter()
        for outcome, chance in outcomes.items():
            for car, share in finish(totals, *outcome).items():
                wins[car] += chance * share / (1 - again)
        return wins

    return finish


def by_enumeration(state):
    race, hurts = state.race, state.rule("skill-damage") == "on"
    players, ends = list(race.entrants), []
    skills = [state.race_stat(it, "skill") for it in players]
    for player, skill in zip(players, skills, strict=True):
        dice = [(skill, hurts)] * (race.phase == "setup")
        dice += [(state.race_stat(player, "speed"), True)] * (len(race.course) - race.legs_run)
        entrant, end = race.entrants[player], Counter()
        for faces in product(FACES, repeat=len(dice)):
            total, left = entrant.total, 0 if entrant.out else state.race_durability(player)
            for (stat, damages), face in zip(dice, faces, strict=True):
                total, left = total + max(stat - face, 0), left - (damages and face == 8)
            end[(total, left) if left > 0 else (0, 0)] += 8 ** -len(dice)
        ends.append(end)
    finish, wins = enumerated(skills, hurts), dict.fromkeys(players, 0)
    level = tuple(map(players.index, race.level)) if race.phase == "tiebreak" else ()
    for outcome in product(*(end.items() for end in ends)):
        totals, left = zip(*(key for key, _ in outcome), strict=True)
        ranks = tuple(sorted(set(totals)).index(it) for it in totals)
        for car, share in finish(ranks, left, level).items():
            wins[players[car]] += share * prod(chance for _, chance in outcome)
    return wins, {
        player: end[0, 0] * (race.entrants[player].out != "forfeit")
        for player, end in zip(players, ends, strict=True)
    }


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


@pytest.mark.parametrize("work", [0, 3_000, 20_000])
@pytest.mark.parametrize("case", ["three cars", "ties behind ties", "a later tiebreak"])
def test_the_margin_covers_what_there_was_no_time_for(case, work, monkeypatch):
    cars, legs, so_far = SMALL[case]
    state = Table(f"{notes(cars, legs)}\n{so_far}").state
    exact = odds.of_race(state)
    monkeypatch.setattr(field, "WORK", work)
    hurried = odds.of_race(state)
    assert hurried.win == pytest.approx(exact.win, abs=hurried.margin + 1e-9)
    assert hurried == odds.of_race(state)


def test_equal_cars_in_a_full_field_have_equal_chances():
    found = odds.of_race(Table(notes([(5, 3, 3)] * 12, 12, "off")).state)
    share = (1 - prod(found.wreck.values())) / 12
    assert list(found.win.values()) == pytest.approx([share] * 12, abs=1e-9)


def run(table, random):
    while race := table.state.open_race:
        table.play(f"{race.next_round} {' '.join(str(random.choice(FACES)) for _ in race.rolling)}")
    return table.view.races[-1]


def test_the_odds_agree_with_races_run_by_the_rules():
    cars = [(4, 1, 3), (3, 2, 4), (3, 3, 1), (2, 2, 2), (3, 1, 2), (2, 4, 5)]
    grid, random, races = Table(notes(cars, 6)).state, Random(1), 400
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
    found = odds.of_race(grid, review.ROUGH)
    for seen, chances in ((wins, found.win), (wrecks, found.wreck)):
        for player, chance in chances.items():
            assert abs(seen[player] - races * chance) < 1 + 3.5 * sqrt(
                races * chance * (1 - chance)
            )


def test_a_race_is_reviewed_from_the_grid_to_certainty():
    table = Table(notes([(4, 3, 3), (5, 2, 4)], 2))
    expected = [by_enumeration(table.state)[0]]
    for line in ("start 1 2", "leg 3 4", "leg 7 7"):
        table.play(line)
        expected.append(by_enumeration(table.state)[0])
    table.play("tiebreak 1 7")
    found = review.review(table.view.races[0])
    assert [it.label for it in found.moments] == [
        "the grid",
        "start",
        "leg 1",
        "leg 2",
        "tiebreak 1",
    ]
    for moment, wins in zip(found.moments, expected, strict=False):
        assert moment.win == pytest.approx(wins, abs=1e-9)
    assert list(found.moments[-1].win.values()) == [1, 0]


def test_the_pivotal_die_is_the_one_that_wrecked_the_favourite():
    table = Table(notes([(8, 1, 3), (2, 5, 3)], 2) + "\nstart 1 7; leg 1 7; leg 8 7")
    pivot = review.review(table.view.races[0]).pivot
    assert (pivot.label, pivot.die.face, pivot.entry) == ("leg 2", 8, table.entry("leg 8"))
    assert (pivot.before, pivot.after) == pytest.approx((7 / 8, 0))


@pytest.mark.parametrize("seed", range(2))
def test_the_shortlist_holds_the_pivotal_die(seed, monkeypatch):
    race = run(Table(notes([(4, 5, 3), (4, 6, 4)], 28)), Random(seed))
    quickly = review.review(race).pivot
    monkeypatch.setattr(review, "_SHORTLIST", 1000)
    assert quickly == review.review(race).pivot


def amended(table, entry, player, face):
    """The race played again with one other face, as far as the recorded dice take it."""
    again, name = Table(), table.state.name(player)
    for number, line in table.view.lines():
        rolls = [it for it in table.view.races[0].rounds if it.step.number == number]
        if rolls and (rolls[0].kind == "tiebreak" or not again.state.open_race):
            break
        if rolls:
            faces = {table.state.name(it.player): it.face for it in rolls[0].dice}
            faces |= {name: face} if number == entry else {}
            if not set(map(again.state.name, again.state.race.rolling)) <= set(faces):
                break
            rolling = map(again.state.name, again.state.race.rolling)
            line = f"{rolls[0].kind} " + " ".join(str(faces[it]) for it in rolling)
        again.play(line)
    return again.view.races[0]


@pytest.mark.parametrize("seed", range(8))
def test_each_flip_happens_when_the_die_is_really_changed(seed):
    table = Table(notes([(4, 2, 3), (4, 1, 4), (5, 2, 2)], 3, "on" if seed % 3 else "off"))
    race = run(table, Random(seed))
    flips = {(it.entry, it.die.player): it for it in review.review(race).flips}
    for current in race.rounds[:4]:
        for die in current.dice:
            if flip := flips.get((current.step.number, die.player)):
                other = amended(table, flip.entry, die.player, flip.face)
                assert other.finished
                assert list(other.outcome()) == flip.winners != list(race.outcome())
            elif seed < 3:
                others = [amended(table, current.step.number, die.player, it) for it in (1, 7, 8)]
                assert all(it.winner == race.winner for it in others if it.finished)


def test_a_supposed_race_has_the_odds_of_the_real_one_and_changes_nothing():
    *before, race, course = notes([(4, 3, 3), (5, 2, 4)], 2).splitlines()
    table = Table("\n".join(before))
    found = odds.of_race(supposing(table.state, "Ann, Bo", "speed, speed"))
    assert table.state.race is None
    table.play(f"{race}\n{course}")
    assert found == odds.of_race(table.state)
