"""Corrections, undo and exports over seeded random campaigns of every game."""

import re
from functools import cache
from random import Random

import pytest

from ledger import Campaign, Refusal, Request
from ledger.analysis.audit import audit
from ledger.history.history import History
from ledger.history.view import View
from ledger.transfer import exports
from ledger.transfer.verifying import sound_rows, verify
from tests.generated import street, stride
from tests.table import Table

# Stride has no races in its first five turns, so it needs more of them.
GENERATORS = {street: 6, stride: 12}

pytestmark = [
    pytest.mark.parametrize("seed", range(6)),
    pytest.mark.parametrize("generator", GENERATORS, ids=lambda it: it.__name__.split(".")[-1]),
]


@cache
def generated(generator, seed):
    return generator.campaign(
        seed, turns=GENERATORS[generator], drivers=2 + seed % 3, switches=seed % 2
    )


def results(view):
    """All that a player can see, without the ids that come from entry numbers."""
    races = [race.facts(view.state) for race in view.races]
    return view.sheets(), [it[1:] for it in view.standings()], races


def reopened(table):
    return View(exports.history_of(table.scribe.rows))


def misread(line, random):
    """The line with another last digit, or None if it has none."""
    found = re.search(r"[1-8](?=\D*$)", line)
    others = found and [digit for digit in "12345678" if digit != found[0]]
    return found and line[: found.start()] + random.choice(others) + line[found.end() :]


def play_until_noticed(table, lines):
    """Play on after a slip until a line no longer fits, and return the rest."""
    for index, line in enumerate(lines):
        # A late reroll rewrites an entry, which the amend would then write over.
        if ": reroll" in line:
            return lines[index:]
        try:
            table.play(line)
        except Refusal:
            return lines[index:]
    return []


def slip_and_repair(table, lines, random):
    """Get the first of the lines wrong, play on, put it right, and return what is left."""
    line, *rest = lines
    number, kind = table.scribe.next_number, random.choice(["amend", "void", "insert"])
    if kind == "amend":
        wrong, request = misread(line, random), Request("amend", number, line)
    elif kind == "void":
        player = random.choice(table.view.sheets())
        figure = random.choice([key for key, value in player.items() if type(value) is int])
        wrong = f"{player['name']}: adjust {figure} +1 because of a slip"
        request, rest = Request("void", number), lines
    else:
        wrong, request, rest = rest[0], Request("insert", number, line), rest[1:]
    if not wrong or ": reroll" in line + wrong:
        return lines, False
    try:
        table.play(wrong)
    except Refusal:
        return lines, False
    rest = play_until_noticed(table, rest[:15]) + rest[15:]
    table.scribe.correct(table.scribe.plan([request]), "a slip")
    return rest, True


@cache
def corrected(generator, seed):
    random, lines, table, repairs = Random(seed), generated(generator, seed), Table(), 0
    while lines:
        repaired = False
        if len(lines) > 1 and table.scribe.rows and table.state.turn and random.random() < 0.5:
            lines, repaired = slip_and_repair(table, lines, random)
        if not repaired:
            table.play(lines[0])
            lines = lines[1:]
        repairs += repaired
    assert repairs > 1
    return table


def test_a_corrected_campaign_equals_one_entered_rightly(generator, seed):
    right, table = Table("\n".join(generated(generator, seed))), corrected(generator, seed)
    assert results(table.view) == results(reopened(table)) == results(right.view)
    assert exports.notes(table.view) == exports.notes(right.view)
    for race in table.view.races:
        assert audit(table.view, race.number).differences == []


def test_undoing_everything_and_redoing_it_changes_nothing(generator, seed):
    original, table = corrected(generator, seed), Table()
    table.scribe.history = history = History(original.view.entries)
    moments = [it.number for it in history.in_force]
    for number in reversed(moments):
        assert history.steps == History(history.entries[:number]).steps
        table.scribe.undo()
    assert history.steps == []
    for _ in moments:
        table.scribe.redo()
    assert history.steps == original.scribe.history.steps
    assert table.state == original.state == View(History(history.entries)).state


def test_notes_import_to_the_same_results_whatever_was_corrected(generator, seed):
    random, table = Random(seed), Table("\n".join(generated(generator, seed)))
    made = 0
    for _ in range(12):
        number, line = random.choice(table.view.lines()[1:])
        wrong = random.random() < 0.7 and misread(line, random)
        requests = [Request("amend", number, wrong) if wrong else Request("void", number)]
        try:
            plan = table.scribe.plan(requests)
            while plan.conflicts and len(requests) < 4:
                step, refusal = plan.conflicts[0]
                action = "force" if refusal.forceable else "void"
                requests.append(Request(action, step.number, "we agreed"))
                plan = table.scribe.plan(requests)
        except Refusal:
            continue
        if not plan.conflicts:
            table.scribe.correct(plan)
            made += 1
    assert made
    assert results(Table(exports.notes(table.view)).view) == results(reopened(table))
    assert table.state == reopened(table).state


def test_json_lines_restore_the_same_seal(generator, seed, tmp_path):
    table, export = corrected(generator, seed), tmp_path / "export.jsonl"
    export.write_bytes(exports.jsonl(table.scribe.rows))
    campaign = Campaign.create(tmp_path / "restored.rivercity")
    campaign.restore(exports.read_jsonl(export))
    assert verify(campaign.path)[1:3] == (table.view.seal, [])
    assert exports.jsonl(sound_rows(campaign.path)[0]) == export.read_bytes()
