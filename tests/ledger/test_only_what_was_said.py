"""A command holds what its line said, so no later line cancels a correction."""

from random import Random

import pytest

from ledger import Refusal, Request
from ledger.transfer import exports
from tests.frozen.freeze import FOLDER
from tests.generated import street
from tests.ledger.test_random_corrections import misread, results
from tests.table import Table

COUPE = """game street T
define vehicle Coupe: speed 7, power 5, handling 5, durability 3
driver Ann: car Coupe
define vehicle Coupe: repair $50"""
SLOWER = "define vehicle Coupe: speed 4, power 5, handling 5, durability 3"


def amend(table, entry, line):
    plan = table.scribe.plan([Request("amend", entry, line)])
    table.scribe.correct(plan)
    return plan


def as_typed(table):
    return Table("\n".join(text for _, text in table.view.lines()))


def test_a_price_given_later_cancels_no_correction():
    table = Table(COUPE)
    table.play("""define vehicle Van: speed 6, power 5, handling 5, durability 3
    driver Bo: car Van; turn; race Ann, Bo; course speed, speed; start 3 3; leg 1 1; leg 1 1""")
    assert table.race()["winners"] == ["Ann"]
    amend(table, 2, SLOWER)
    assert table.sheet("Ann")["vehicles"][0]["speed"] == 4
    assert table.race()["winners"] == ["Bo"]


@pytest.mark.parametrize(
    ("first", "later", "mended"),
    [
        ("mod Kit: speed +1", "mod Kit: value $5", "mod Kit: power +2"),
        ("mod Kit: speed +1, value $5", "mod Kit: speed +2", "mod Kit: speed +1, value $9"),
        ("card Bend: speed, copies 2", "card Bend: power", "card Bend: speed, copies 3"),
        ("card Bend: speed", "card Bend: copies 2", "card Bend: power power"),
        ("job clerk: $5", "job CLERK: $6", "job Clerk: $5"),
        (f"{SLOWER[7:]}, price $1", SLOWER[7:], f"{SLOWER[7:]}, price $2, slots 1"),
    ],
)
def test_no_definition_copies_an_earlier_one(first, later, mended):
    table = Table(f"game street T\ndefine {first}\ndefine {later}")
    amend(table, 2, f"define {mended}")
    assert table.state.catalog == as_typed(table).state.catalog
    assert table.state.catalog == Table(exports.notes(table.view)).state.catalog


def test_a_copy_stored_by_the_first_release_is_mended_too():
    table = Table()
    table.scribe.history = exports.history_of(exports.read_jsonl(FOLDER / "copied-v1.jsonl"))
    plan = amend(table, 2, SLOWER)
    assert [edit.entry for edit in plan.edits] == [2, 4]
    assert "would cancel this correction" in plan.warnings[0]
    assert table.sheet("Ann")["vehicles"][0]["speed"] == 4
    assert table.state.catalog.models["2"].repair == 50


def test_a_race_put_into_a_calendar_moves_the_later_ones():
    races = [f"define race {name}: sprint, G3" for name in ("A", "B", "C")]
    table = Table(f"game stride T\ndefine setting Ours\n{races[0]}\n{races[2]}")
    table.scribe.correct(table.scribe.plan([Request("insert", 4, races[1])]))
    assert exports.notes(table.view) == exports.notes(as_typed(table).view)


@pytest.mark.parametrize("seed", range(4))
def test_a_corrected_ledger_has_the_sheets_of_its_lines_as_typed(seed):
    random, table = Random(seed), Table()
    spelled = exports.notes(Table("\n".join(street.campaign(seed, turns=4))).view)
    for line in spelled.splitlines():
        table.play(line)
        if line.startswith(("define vehicle", "define mod")):
            figure = "repair $1" if "vehicle" in line.split(":")[0] else "value $5000"
            table.play(f"{line.split(':')[0]}: {figure}")
    made = 0
    for number, line in table.view.lines():
        if line.startswith("define") and (wrong := misread(line.split(",")[0], random)):
            try:
                plan = table.scribe.plan([Request("amend", number, wrong + line[len(wrong) :])])
            except Refusal:
                continue
            if not plan.conflicts and not plan.warnings:
                table.scribe.correct(plan)
                made += 1
    assert made
    assert results(table.view) == results(as_typed(table).view)


def test_a_line_too_long_to_spell_is_refused():
    table = Table(f"game street T\ndefine card {'x' * 1500}: speed\ndriver Ann")
    table.play(f"{SLOWER}\ndriver Bo: car Coupe\nturn\nrace Bo")
    table.refuses("course x, x, x, x", "too-long")


def test_bare_checks_survive_a_card_of_their_name():
    table = Table(f"{COUPE}\ndefine card speed: power\nturn\nrace Ann\ncourse spd, spd, spd, speed")
    again = Table(exports.notes(table.view))
    assert again.state.race.course == table.state.race.course
