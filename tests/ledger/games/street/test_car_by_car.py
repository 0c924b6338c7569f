from collections import Counter
from itertools import product
from random import Random

import pytest

from ledger import Request
from ledger.analysis.audit import audit
from ledger.analysis.luck import luck
from ledger.games.street import odds
from ledger.games.street.features.rolls import Roll
from ledger.games.street.game import STREET
from ledger.history import projections
from ledger.language import changes
from ledger.language.places import find
from ledger.transfer.exports import notes
from narrator.games.street import answers, audits
from tests.generated.street import campaign
from tests.narrator.story.campaigns import teller, text
from tests.table import Table


@pytest.fixture
def trio(table):
    table.play("race Ahmed, Juniper, Mei; course speed/power, speed/power, speed/power")
    return table


def said(table, line):
    return " ".join(answers.answer(table.scribe.record(line)[-1]))


def rolling(table):
    return [table.state.name(it.player) for it in STREET.owed(table.state) if it.dice]


def correct(table, action, line, new=""):
    plan = table.scribe.plan([Request(action, table.entry(line), new)])
    if not plan.conflicts:
        table.scribe.correct(plan)
    return [it.step.text for it in plan.conflicts]


def tell_everything(table):
    view = table.view
    story = teller(view)
    told = [story.session(it.number) for it in story.chronicle.evenings] + [story.arc()]
    for race in view.races:
        assert not audit(view, race.number).differences
        assert list(audits.report(view, race, True))
        STREET.chances.review(race)
        told += [story.race(race.number)] if race.finished else []
    assert all(map(text, [*told, *story.awards]))
    assert Table(notes(view)).view.sheets() == view.sheets()


def test_nothing_applies_until_the_last_car_is_in(trio):
    trio.play("start 7 7 7")
    assert said(trio, "Mei: roll 18") == (
        "Mei +3 (1 8) in leg 1, with a wreck to come. Still to roll: Ahmed and Juniper."
    )
    assert (trio.totals(), trio.car("Mei")["wrecked"]) == ([0, 0, 0], False)
    assert rolling(trio) == ["Ahmed", "Juniper"]
    trio.refuses("Mei: roll 11", "already-rolled")
    trio.refuses("Ahmed: roll 1", "dice-count")
    trio.refuses("Ahmed: roll 1-", "missing-die")
    trio.refuses("Ahmed: roll =30", "impossible-total")
    trio.play("Juniper: roll =4!; Ahmed: roll 8r3 1")
    assert (trio.totals(), trio.car("Mei")["wrecked"]) == ([6, 4, 3], True)
    trio.refuses("Mei: roll 11", "not-racing")


def test_the_first_die_starts_the_race(duel):
    duel.play("Juniper: roll ?")
    duel.refuses("Mei: race", "race-open")
    for line in ("cancel", "Ahmed: wager $5", "course power, power"):
        duel.refuses(line, "started")
    tell_everything(duel)


def test_a_lone_driver_rolls_for_the_stranger(table):
    table.play("race Ahmed; course speed, speed, speed, speed")
    table.refuses("Stranger: roll 8r1", "no-reroll")
    table.play("Stranger: roll 1; Ahmed: roll 2")
    assert table.totals() == [1, 2]


def test_a_forced_reroll_stays_forced(duel):
    duel.play("Ahmed: adjust skill -3 because tired")
    duel.refuses("Ahmed: roll 8r1", "no-skill")
    duel.play("force Ahmed: roll 8r1 because cocked\nJuniper: roll 1")
    assert duel.totals() == [0, 3]


def test_a_reroll_is_for_the_latest_round_with_a_die(duel):
    duel.play("start 7 7; Ahmed: roll 8; Ahmed: reroll 8 to 3; Juniper: roll 5")
    assert "Totals: Ahmed 3, Juniper 1." in said(duel, "Ahmed: reroll 3 to 1")
    duel.play("Ahmed: roll 4")
    duel.refuses("Juniper: reroll 5 to 1", "no-such-die")
    duel.play("Juniper: roll 1")
    assert "Juniper wins" not in said(duel, "Ahmed: reroll 4 to 1")
    assert rolling(duel) == ["Ahmed", "Juniper"]
    assert duel.sheet("Ahmed")["skill"] == 0


def test_a_whole_line_replaces_the_rolls_so_far(duel):
    duel.play("start 7 7; Ahmed: roll 8")
    assert said(duel, "leg 1 1").startswith("This replaces the dice of Ahmed.")
    assert (duel.totals(), duel.car("Ahmed")["durability"]) == ([3, 5], 3)
    assert find(duel.view.history, "race 1 leg 1") == duel.entry("leg")


@pytest.mark.parametrize(
    "lines",
    [
        "Ahmed: roll 1; Juniper: roll 2; Mei: forfeit",
        "Ahmed: roll 1; Ahmed: forfeit; Juniper: forfeit; Mei: forfeit",
        "Ahmed: roll 1; Ahmed: forfeit; Juniper: forfeit",
        "start 7 7 7; leg 777777; leg 777777; Ahmed: roll 11; Mei: roll 8-; Juniper: forfeit",
        "start 7 7 7; leg 777777; leg 777777; Ahmed: roll 77; Mei: roll 77; Juniper: forfeit",
        "start 777; leg 777777; leg 777777; leg 777777; Ahmed: roll 1; Mei: roll 1; Jun: forfeit",
        "start 777; leg 777777; leg 777777; leg 777777; Ahmed: roll 1; Mei: forfeit; Jun: forfeit",
    ],
)
def test_a_forfeit_can_finish_a_round_or_the_race(trio, lines):
    trio.play(lines)
    assert not trio.state.race.held
    trio.first_car_wins()
    tell_everything(trio)


@pytest.mark.parametrize(
    ("voided", "then"),
    [("Ahmed: roll 1", ""), ("Juniper: roll 2", "Ahmed: roll 3"), ("Juniper: roll 2", "leg 3 3")],
)
def test_voiding_one_roll_of_a_finished_round_is_a_conflict(duel, voided, then):
    duel.play(f"start 7 7; Ahmed: roll 1; Juniper: roll 2\n{then}")
    assert correct(duel, "void", voided) == [then or "Juniper: roll 2"]


def test_a_correction_that_wrecks_a_car_leaves_its_later_dice_unused(trio):
    trio.play("start 7 7 7; Mei: roll 12; Ahmed: roll 22; Juniper: roll 22")
    trio.play("Mei: roll 33; Ahmed: roll 33; Juniper: roll 33")
    trio.play("Ahmed: roll 44; Juniper: roll 44; Mei: roll 44")
    assert not correct(trio, "amend", "Mei: roll 12", "Mei: roll 18")
    assert trio.totals() == [12, 15, 3]
    tell_everything(trio)


def test_the_finder_knows_a_round_and_each_car_in_it(duel):
    duel.play("start 7 7; Juniper: roll 1; Ahmed: roll 2")
    assert find(duel.view.history, "race 1 leg 1 Juniper") == duel.entry("Juniper: roll")
    assert find(duel.view.history, "race 1 leg 1") == duel.entry("Ahmed: roll")
    for dice, entry, line in [
        ("juniper 3", "Juniper: roll", "Juniper: roll 3"),
        ("3", "Ahmed: roll", "Ahmed: roll 3"),
        ("3 3", "Ahmed: roll", "leg 3 3"),
    ]:
        request = changes.request(duel.scribe.interpreter(), "amend", "race 1 leg 1", dice)
        assert request[:3] == ("amend", duel.entry(entry), line)
    assert not correct(duel, "amend", "Ahmed: roll", "leg 3 3")
    assert duel.totals() == [1, 3]


@pytest.mark.parametrize("held", ["1", "8", "7r2"])
@pytest.mark.parametrize("legs", range(5))
def test_odds_count_the_dice_that_are_in(table, legs, held):
    table.play("race Ahmed, Juniper, Mei; course speed, speed, speed")
    table.play("; ".join(["start 777", *["leg 777"] * 3][:legs]) + f"\nMei: roll {held}")
    found, average = odds.of_race(table.state), Counter()
    for first, second in product(range(1, 9), repeat=2):
        table.play(f"Ahmed: roll {first}; Juniper: roll {second}")
        average.update(odds.of_race(table.state).win)
        table.scribe.undo()
        table.scribe.undo()
    assert found.win == pytest.approx({it: n / 64 for it, n in average.items()}, abs=2e-4)


@pytest.mark.parametrize("seed", range(6))
def test_a_campaign_typed_car_by_car_comes_out_the_same(seed):
    whole, split = Table("\n".join(campaign(seed, turns=8, switches=True))), Table()
    for line in notes(whole.view).splitlines():
        split.play(line)
        if isinstance(command := split.view.steps[-1].command, Roll):
            split.scribe.undo()
            for roll in Random(line).sample(command.rolls, len(command.rolls)):
                assert said(split, f"{split.state.name(roll.player)}: roll {roll}")

    def summary(view):
        dice = [(it.player, it.face, it.result) for it in projections.rolls(STREET, view.steps)]
        races = [
            (race.facts(view.state), len(STREET.chances.review(race).flips)) for race in view.races
        ]
        others = [len(audit(view, race.number).alternatives) for race in view.races]
        return view.sheets(), dice, races, others, [it[1:] for it in luck(view)]

    assert summary(split.view) == summary(whole.view)
    tell_everything(split)
