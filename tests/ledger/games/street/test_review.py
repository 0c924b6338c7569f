from random import Random

import pytest

from ledger.games.street.odds import review
from tests.street_odds import by_enumeration, notes, run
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
