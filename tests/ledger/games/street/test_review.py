from random import Random

import pytest

from ledger.games.street import odds
from ledger.games.street.odds import review
from ledger.games.street.odds.field import Field
from ledger.games.street.odds.tiebreaks import Tiebreaks
from tests.street_odds import FACES, by_enumeration, notes, run
from tests.table import Table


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
        assert moment.win == pytest.approx(wins, abs=moment.margin + 1e-12)
        assert moment.margin <= review.ROUGH
    assert list(found.moments[-1].win.values()) == [1, 0]


def test_the_pivotal_die_is_the_one_that_wrecked_the_favourite():
    table = Table(notes([(8, 1, 3), (2, 5, 3)], 2) + "\nstart 1 7; leg 1 7; leg 8 7")
    pivot = review.review(table.view.races[0]).pivot
    assert (pivot.label, pivot.die.face, pivot.entry) == ("leg 2", 8, table.entry("leg 8"))
    assert (pivot.before, pivot.after) == pytest.approx((7 / 8, 0))


def test_a_blank_die_is_not_credited_with_a_rivals_wreck():
    table = Table(notes([(1, 1, 3), (1, 1, 3)], 2) + "\nstart 77; leg 77; leg 77; tiebreak 7 8")
    pivot = review.review(table.view.races[0]).pivot
    assert (pivot.label, pivot.die.face, pivot.after) == ("tiebreak 1", 8, 0)


def wins_of(cars):
    return Field(cars, True).refine(Tiebreaks(), 1e-5, odds.STEPS).win


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("cars", [[(4, 5, 3), (4, 6, 4)], [(2, 2, 2), (2, 1, 1), (1, 3, 2)]])
def test_no_die_moved_the_race_more_than_the_pivotal_one(cars, seed):
    table = Table(notes(cars, 6))
    race = run(table, Random(seed))
    swings = [0]
    for current in (it for it in race.rounds if it.kind != "tiebreak"):
        field = odds.runners(current.before)
        for die in current.dice:
            before, car = wins_of(field), field.pop(die.player)
            if left := car.durability - (die.face == 8):
                moved = {"total": car.total + die.result, "durability": left, "dice": car.dice[1:]}
                field[die.player] = car._replace(**moved)
            after = wins_of(field)
            swings.append(abs(after.get(die.player, 0) - before.get(die.player, 0)))
    pivot = review.review(race).pivot
    assert abs(pivot.after - pivot.before) > max(swings) - 2 * review.ROUGH


def with_one_face(grid, race, entry, player, face):
    """The race played again by the rules, as far as the recorded dice take it."""
    again = Table(grid)
    for current in race.rounds:
        faces = {it.player: it.face for it in current.dice}
        faces |= {player: face} if current.step.number == entry else {}
        running = again.state.open_race
        if not running or running.next_round != current.kind or set(running.rolling) - set(faces):
            break
        again.play(f"{current.kind} " + " ".join(str(faces[it]) for it in running.rolling))
    return again.state.race


@pytest.mark.parametrize("seed", range(10))
def test_the_flips_are_what_happens_when_each_die_is_really_changed(seed):
    cars = [(3, 2, 3), (3, 1, 2), (4, 2, 2)] if seed % 2 else [(1, 2, 1), (2, 1, 0), (1, 2, 2)]
    grid = notes(cars, 3, "on" if seed % 3 else "off")
    race = run(Table(grid), Random(seed))
    flips = {(it.entry, it.die.player): it for it in review.review(race).flips}
    for current in race.rounds:
        for die in current.dice:
            where = current.step.number, die.player
            others = {face: with_one_face(grid, race, *where, face) for face in FACES}
            won = {
                face: [it.winner] if it.winner else []
                for face, it in others.items()
                if it.phase == "over" and it.winner != race.winner
            }
            level = {face: list(it.level) for face, it in others.items() if it.phase == "tiebreak"}
            assert (where in flips) == bool(won or level)
            if flip := flips.get(where):
                expected = (won[flip.face], []) if won else ([], level[flip.face])
                assert (flip.winners, flip.level) == expected


def flips_of(cars, course, lines):
    table = Table(notes(cars, 2).replace("speed, speed", course) + f"\n{lines}")
    name = table.state.name
    return {
        (it.label, name(it.die.player), it.die.face): (it.face, *map(name, it.winners))
        for it in review.review(table.view.races[0]).flips
        if not it.level
    }


def test_a_tiebreak_die_can_be_the_one():
    found = flips_of(
        [(1, 3, 4), (1, 3, 4)], "speed, speed", "start 77; leg 77; leg 77; tiebreak 2 3"
    )
    assert found["tiebreak 1", "Ann", 2] == (4, "Bo")
    assert found["tiebreak 1", "Bo", 3] == (1, "Bo")


@pytest.mark.parametrize(("second_die", "flip"), [("1", (7, "Ann")), ("8", None), ("-", None)])
def test_a_die_that_a_wreck_left_unused_counts_if_the_wreck_is_undone(second_die, flip):
    lines = f"start 7 1; leg 7 7; leg 8{second_die} 77"
    found = flips_of([(5, 1, 3), (1, 3, 3)], "speed, speed/speed", lines)
    assert found.get(("leg 2", "Ann", 8)) == flip


def test_a_forfeit_stands_whatever_the_dice():
    lines = "start 1 7; leg 1 7\nAnn: forfeit\nleg 7"
    assert flips_of([(5, 3, 3), (5, 1, 3)], "speed, speed", lines) == {
        ("start", "Bo", 7): (8,),
        ("leg 1", "Bo", 7): (8,),
        ("leg 2", "Bo", 7): (8,),
    }
