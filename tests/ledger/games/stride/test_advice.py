from collections import Counter
from functools import cache
from itertools import product
from statistics import fmean

import pytest
from pytest import approx

from ledger.games.stride import cards
from ledger.games.stride.advice import Attend, Race, Rest, Train, advise
from ledger.games.stride.game import STRIDE
from ledger.language.scope import Scope
from narrator.games.stride.advice import report


def after(state, *lines):
    for line in lines:
        command = STRIDE.grammar.read(Scope(state), line)
        state = STRIDE.decide(state, command, 0, None).state
    return state


def ann(state):
    return next(iter(state.players.values()))


def options(table, kind):
    return [it for it in advise(table.state, ann(table.state).id).options if isinstance(it, kind)]


@cache
def scores(stats, weights):
    return Counter(
        sum(w * max(stat - face, 0) for w, stat, face in zip(weights, stats, faces, strict=True))
        for faces in product(range(1, 9), repeat=4)
    )


@cache
def chance(field, weights, needed):
    mine, second, third = (scores(it, weights).items() for it in field)
    rolls = product(mine, second, third)
    return sum(x * y * z for (a, x), (b, y), (c, z) in rolls if a >= max(b, c, needed)) / 8**12


def chance_in(state, race):
    field = tuple(tuple(it.stats.values()) for it in state.players.values())
    return chance(field, state.weights(race), state.needed(race))


@pytest.mark.parametrize("rule", ["series-bonus add", "threshold meet"])
def test_a_race_is_worth_what_every_roll_pays(season, rule):
    table = season("cyber-athletes")
    first, second, _ = table.state.series[0].dates
    table.play(f"rule {rule}")
    table.win(table.state.calendar[first].name)
    table.skip_to(6 + second)
    table.play("card 4D\nBo: race 2 2 2 2\nCy: rest")
    paid = [
        ann(after(table.state, "Ann: race {} {} {} {}".format(*faces))).vp - ann(table.state).vp
        for faces in product(range(1, 5), repeat=4)
    ]
    # No stat is above 4, so a 4 stands for the five faces that score nothing.
    shares = [5 ** faces.count(4) / 8**4 for faces in product(range(1, 5), repeat=4)]
    (race,) = options(table, Race)
    assert race.win == approx(sum(it for it, vp in zip(shares, paid, strict=True) if vp))
    assert race.expected_vp == approx(sum(it * vp for it, vp in zip(shares, paid, strict=True)))
    assert race.vp == max(paid) > 2


@pytest.mark.parametrize("rule", ["bond-bonus flat", "bond-bonus each", "race-dice pair"])
def test_training_equals_every_roll_played_out(table, rule):
    table.fortnight(ann="train power 1 1", bo="train power 1 1", cy="train power 1 1")
    table.play(f"bond Ann, Bo\nbond Ann, Cy\nrule {rule}")
    big = next(it for it in table.state.calendar[2:] if it.grade == "G1")
    table.skip_to(5 + big.date)
    table.adjust("exhaustion +7", "Ann")
    table.play("card 7H\nBo: train speed 1 1\nCy: train speed 1 1")
    races, trainings = advise(table.state, ann(table.state).id).big_races, options(table, Train)
    assert (races[0], [it.stat for it in trainings]) == (big, ["speed", "stamina", "power"])
    for it in trainings:
        rolls = product(range(1, 7), repeat=2)
        ends = [after(table.state, f"Ann: train {it.stat} {a} {b}") for a, b in rolls]
        gains = [ann(end).stats[it.stat] - ann(table.state).stats[it.stat] for end in ends]
        assert it.gain == approx(fmean(gain > 0 for gain in gains))
        assert it.double_gain == approx(gains.count(2) / 36)
        assert it.injury == approx(fmean(ann(end).injured for end in ends))
        for race, advised in zip(races, it.ahead, strict=True):
            runs = [0 if race == big and ann(end).injured else chance_in(end, race) for end in ends]
            assert advised == approx(fmean(runs))


@pytest.mark.parametrize(
    ("card", "clears"), [("black", [2]), ("5H", [0]), ("JH", [5 / 3]), ("JD", [])]
)
def test_what_a_rest_clears(tired, card, clears):
    tired.play(f"card {card}")
    assert [it.clears for it in options(tired, Rest)] == approx(clears)


def test_a_contest_counts_the_dice_already_in(table):
    table.adjust("speed +4")
    table.play("card 9D\nBo: attend 3")
    assert options(table, Attend) == [Attend(win=3 / 8)]


def test_the_injured_can_only_rest(table):
    table.injure()
    assert options(table, object) == [Rest(5)]


def test_a_resolved_turn_gives_way_to_the_next_and_nothing_changes(table):
    table.fortnight("4H")
    early = report(table.view, ann(table.state).id)
    assert table.state.resolved
    table.play("turn")
    assert report(table.view, ann(table.state).id) == early


def test_there_is_an_answer_at_every_moment(season):
    table = season(turn=0)
    lines = ["turn"] * 6 + ["Ann: rest", "turn"]
    lines += [it for code in list(cards.RED_CARDS)[4:] for it in (f"card {code}", "turn")]
    for line in [*lines, "end"]:
        assert report(table.view, ann(table.state).id).blocks
        table.play(line)
    assert options(table, object) == []
