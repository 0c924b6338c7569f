"""Passing, dealing, prizes by card, and lines that may be slips."""

import pytest

from ledger import Refusal
from ledger.games.street.features.aftermath import prize_options
from ledger.model.errors import Doubt
from ledger.transfer import exports
from tests.table import Table


def test_a_pass_is_not_waited_for(table):
    table.play("Ahmed: pass; others pass; turn")
    assert not table.warnings
    table.play("Mei: pass; turn")
    assert table.warnings == ["Turn 2 ends with no action from Ahmed and Juniper."]
    assert isinstance(table.warnings[0], Doubt)


def test_an_action_replaces_a_pass_but_no_pass_an_action(table):
    table.play("Juniper: pass; Juniper: work; Mei: pass; race Mei; cancel")
    table.refuses("Juniper: pass", "second-action")
    table.play("Mei: pass")
    table.refuses("Mei: pass", "no-change")


@pytest.mark.parametrize("line", ["prize Hairpin", "Ahmed: prize hair", "prize card Hairpin"])
def test_a_card_with_one_mod_names_the_prize(table, line):
    table.play("define card Hairpin: mod Sway Bar; define card Uphill: mod Rust, mod Nitrous")
    table.play("race Ahmed, Juniper; course Hairpin, Uphill, Chicane, Hairpin")
    table.first_car_wins()
    assert "Rust or Nitrous" in table.refuses("prize Uphill", "which-mod").message
    table.refuses("prize Chicane", "which-mod")
    table.play(line)
    assert table.sheet("Ahmed")["spare_mods"] == ["Sway Bar"]


def test_a_dealt_card_is_one_copy(table):
    table.play("define card Uphill: mod Rust, mod Nitrous, copies 2; define card Hairpin: mod Sway")
    table.play("race Ahmed, Juniper; course ?, Hairpin")
    table.first_car_wins()
    dealt, _ = table.state.mod_names(prize_options(table.state))
    again = Table(exports.notes(table.view))
    again.play("prize Uphill")
    assert again.sheet("Ahmed")["spare_mods"] == [dealt]


def test_deal_fills_the_hands_of_those_present(table):
    table.refuses("deal", "hands-off")
    table.play("pack starter; rule hands on; Mei: leave; others draw ?; deal")
    table.refuses("deal", "no-change")

    def hands(state):
        return [[state.catalog.cards[it].name for it in d.hand] for d in state.players.values()]

    assert list(map(len, hands(table.state))) == [6, 6, 0]
    assert hands(Table(exports.notes(table.view)).state) == hands(table.state)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("2", ""),
        ("2: Rematch", "Rematch"),
        ("2 2026-12-18", ""),
        ("2: 2 Fast", "2 Fast"),
        ("24", "24"),
    ],
)
def test_a_sessions_own_number_is_not_its_title(table, text, title):
    table.play(f"session {text}")
    assert (
        table.state.session_title == Table(exports.notes(table.view)).state.session_title == title
    )


def test_pronouns_and_cash_are_a_name_only_before_a_colon(table):
    name = "Marcus he/him coupe clerk $500"
    for text in (name, "Bo $5", "Bo, she/her", "Bo they/them cash $5"):
        with pytest.raises(Refusal, match="is a detail"):
            table.view.game.grammar.read(table.scribe.interpreter().scope, f"driver {text}")
    table.play(f"driver {name}: pronouns they/them, skill 3, cash $0\ndriver AC/DC\ndriver Ke$ha")
    assert table.sheet(name)["cash"] == 0
