from collections import Counter
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

from ledger.games.stride import odds
from ledger.games.stride.game import STRIDE
from ledger.language.scope import Rolls, Scope


def after(state, *lines, random=None):
    for line in lines:
        command = STRIDE.grammar.read(Scope(state, 0, Rolls(random)), line)
        state = STRIDE.decide(state, command, 0, None).state
    return state


def by_enumeration(state, players):
    weights, needed = state.weights(state.fixture), state.needed(state.fixture)
    field = [
        Counter(
            sum(
                weight * max(stat - face, 0)
                for weight, stat, face in zip(
                    weights, state.players[it].stats.values(), faces, strict=True
                )
            )
            for faces in product(range(1, 9), repeat=4)
        )
        for it in players
    ]
    wins, nobody = dict.fromkeys(players, 0), 0
    for scores in product(*field):
        chance = prod(ways[score] / 8**4 for ways, score in zip(field, scores, strict=True))
        nobody += chance * (max(scores) < needed)
        for player, score in zip(players, scores, strict=True):
            wins[player] += chance * (score == max(scores) >= needed)
    return wins, nobody


@pytest.mark.parametrize(
    "line",
    ["", "rule threshold meet", "rule race-dice pair", "Ann: adjust speed +6 because of talent"],
)
def test_the_odds_equal_full_enumeration(table, line):
    table.play(line)
    found = odds.of_race(table.state)
    wins, nobody = by_enumeration(table.state, list(table.state.players))
    assert found.win == pytest.approx(wins, abs=1e-12)
    assert found.nobody == pytest.approx(nobody, abs=1e-12)


def test_the_odds_agree_with_races_run_by_the_rules(table):
    table.play("racer Di: speed 3, stamina 3, power 4, tactics 2\ncard black")
    table.adjust("speed +3", "Bo Cy")
    gate, random, races, wins = table.state, Random(1), 400, Counter()
    lines = [f"{it.name}: race ? ? ? ?" for it in gate.players.values()]
    for _ in range(races):
        racers = after(gate, *lines, random=random).players.values()
        wins.update([it.id for it in racers if it.vp] or [None])
    found = odds.of_race(gate)
    for player, chance in {**found.win, None: found.nobody}.items():
        assert abs(wins[player] - races * chance) < 3.5 * sqrt(races * chance * (1 - chance))


def test_only_those_named_or_still_free_are_entered(table):
    ann, bo, cy = table.state.players
    assert odds.of_race(table.state, [cy]).win == pytest.approx(
        by_enumeration(table.state, [cy])[0]
    )
    table.play("Cy: rest\nAnn: race 1 1 1 1")
    found = odds.of_race(table.state)
    assert list(found.win) == [ann, bo]
    assert (found.win[ann], found.nobody) == (1, 0)


def test_an_injured_racer_is_not_entered(table):
    table.injure()
    assert list(odds.of_race(table.state).win) == list(table.state.players)[1:]


@pytest.mark.parametrize("bond", [0, 1])
def test_training_odds_equal_every_roll_of_the_dice(table, bond):
    table.fortnight(ann="train power 3 3", bo="train power 3 3")
    table.play("bond Ann, Bo\nturn" if bond else "turn")
    table.adjust("exhaustion +4", "Ann")
    table.play("card black\nBo: train speed 3 3\nCy: rest")
    ann = next(iter(table.state.players.values()))
    ends = [
        after(table.state, f"Ann: train speed {first} {second}").players[ann.id]
        for first, second in product(range(1, 7), repeat=2)
    ]
    gains = [it.stats["speed"] - ann.stats["speed"] for it in ends]
    counts = sum(it > 0 for it in gains), gains.count(2), sum(bool(it.injured) for it in ends)
    assert odds.of_training(table.state, ann.id, bond) == pytest.approx([it / 36 for it in counts])


def test_a_race_is_reviewed_line_by_line(table):
    before = odds.of_race(table.state).win
    table.fortnight(ann="race 7 7 7 7", bo="race 1 7 1 7", cy="race =0")
    found = odds.review(table.view.races[0])
    assert found.moments[0].win == before
    assert [it.label for it in found.moments] == ["the gate", "Ann's run", "Bo's run", "Cy's run"]
    assert list(found.moments[-1].win.values()) == [0, 1, 0]
    assert (table.state.name(found.pivot.die.player), found.pivot.die.stat) == ("Bo", "power")


@pytest.mark.parametrize("seed", range(4))
def test_the_flips_are_just_the_dice_that_could_change_the_winners(table, seed):
    random = Random(seed)
    dice = {name: [random.randint(1, 4) for _ in range(4)] for name in ("Ann", "Bo")}
    table.play("card black\nCy: rest")
    gate = table.state

    def lines(dice):
        return [f"{name}: race {' '.join(map(str, faces))}" for name, faces in dice.items()]

    def winners_with(name, index, face):
        changed = dice | {name: [*dice[name][:index], face, *dice[name][index + 1 :]]}
        return [it.id for it in after(gate, *lines(changed)).players.values() if it.vp]

    table.play("\n".join(lines(dice)))
    race = table.view.races[0]
    flips = {(gate.name(it.die.player), it.die.stat): it for it in odds.review(race).flips}
    for name, (index, stat) in product(dice, enumerate(("speed", "stamina", "power", "tactics"))):
        if flip := flips.get((name, stat)):
            assert winners_with(name, index, flip.face) == flip.winners != race.winners
        else:
            assert all(winners_with(name, index, face) == race.winners for face in range(1, 9))
