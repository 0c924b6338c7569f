"""Passing, free snacks, and lines that may be slips."""

import pytest

from ledger import Refusal
from ledger.model.errors import Doubt
from ledger.transfer import exports
from tests.table import Table


def doubts(table):
    return [it for it in table.warnings if isinstance(it, Doubt)]


def test_a_pass_is_a_line_like_any_other(tired):
    tired.play("card black; Ann: rest; Ann: pass; Bo: pass; Bo: rest; Cy: pass")
    assert tired.state.resolved and not tired.warnings
    assert tired.figures("exhaustion") == [2, 0, 2]
    tired.play("turn")
    assert not tired.warnings and not any(map(tired.state.has_line, tired.state.players))
    assert Table(exports.notes(tired.view)).view.sheets() == tired.view.sheets()


def test_passes_settle_a_preseason_turn(season):
    table = season(turn=1)
    table.play("others pass")
    assert table.state.resolved


def test_the_injured_rest_rather_than_pass(table):
    table.injure()
    table.refuses("Ann: pass", "injured")


def test_snacks_can_be_made_to_take_the_turn(table):
    table.refuses("Ann: snack 4", "nothing-to-attend")
    table.play("rule snacks turn; card 3H")
    table.refuses("Ann: snack 4", "snacks-take-turn")


def test_free_snacks_are_tried_once_beside_the_action(table):
    table.play("card 3H; Ann: snack 1; Ann: train speed 7; Cy: attend 2")
    for line in ("Ann: snack 4", "Ann: attend 4", "Cy: snack 4"):
        table.refuses(line, "second-snack")
    assert not table.state.resolved
    table.play("Bo: rest; Bo: snack 4")
    assert not table.warnings
    assert (table.figures("stamina"), table.figures("exhaustion")) == ([5, 5, 5], [2, 0, 0])
    assert table.sheet("Ann")["speed"] == 5
    assert Table(exports.notes(table.view)).view.sheets() == table.view.sheets()


def test_turn_doubts_a_skipped_racer_and_an_unplayed_date(table):
    table.play("card black; Ann: rest; Bo: pass; turn")
    assert doubts(table) == ["Early January (turn 6) ends with no line from Cy."]
    table.play("turn")
    assert "unplayed" in doubts(table)[0]
    table.play("others rest; turn")
    assert table.warned("no card") and not doubts(table)


def test_replacing_a_settled_line_names_what_is_undone(table):
    table.fortnight(ann="race 1 1 1 1")
    vp = table.sheet("Ann")["vp"]
    table.play("Bo: train speed 7")
    assert "`turn`" in doubts(table)[0] and "undoing" not in doubts(table)[0]
    table.play("Ann: rest")
    assert f"{table.state.fixture.name} and Ann's {vp} VP" in doubts(table)[0]


def test_pronouns_are_no_part_of_a_name(table):
    line = "racer Di she/her speed 4, stamina 3, power 3, tactics 2"
    with pytest.raises(Refusal, match="is a detail"):
        table.view.game.grammar.read(table.scribe.interpreter().scope, line)
