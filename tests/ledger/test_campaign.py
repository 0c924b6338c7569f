import pytest

from ledger import Campaign, LedgerError, Refusal, Request
from ledger.model.errors import Problems, Stale
from ledger.transfer.verifying import verify
from tests.ledgers import first_lines
from tests.table import Table


def test_a_plan_commits_only_against_the_entry_that_it_saw(campaign):
    plan = campaign.plan([Request("void", 22)])
    Campaign.open(campaign.path).record("note Meanwhile")
    with pytest.raises(Stale):
        campaign.correct(plan)
    assert verify(campaign.path).entries == 29


def test_a_copy_synced_over_the_file_is_picked_up(campaign, tmp_path):
    campaign.backup(tmp_path / "copy")
    Campaign.open(tmp_path / "copy").record("note Theirs")
    campaign.record("note Ours")
    (tmp_path / "copy").replace(campaign.path)
    campaign.record("note Next")
    assert campaign.view().lines()[-2:] == [(29, "note Theirs"), (30, "note Next")]
    assert verify(campaign.path).problems == []


def test_a_refused_import_leaves_the_open_campaign_as_it_was(campaign, tmp_path):
    campaign.undo()
    state = Campaign.open(campaign.path).view().state
    (tmp_path / "bad.txt").write_text("leg 99 99\nturn\nMei: work 7 7\n")
    with pytest.raises(Problems):
        campaign.import_notes(tmp_path / "bad.txt")
    assert campaign.view().state == state


def test_the_first_line_can_be_undone_and_another_game_begun(tmp_path):
    campaign = Campaign.create(tmp_path / "game.rivercity")
    campaign.record("game street First")
    campaign.undo()
    assert verify(campaign.path).problems == []
    with pytest.raises(LedgerError, match="nothing to undo"):
        campaign.undo()
    campaign.record("game street Second")
    assert Campaign.open(campaign.path).view().lines() == [(3, "game street Second")]


def correct(table, *requests):
    return table.scribe.correct(table.scribe.plan(Request(*it) for it in requests))


def juniper(table):
    sheet = table.sheet("Juniper")
    return sheet["skill"], sheet["vehicles"][0]["durability"], table.race()["totals"]["Juniper"]


@pytest.mark.parametrize("lines", ["leg 65 28r1", "leg 65 28\nJuniper: reroll 8 to 1"])
def test_a_rerolls_cost_and_its_die_stand_or_fall_together(lines):
    table = Table(first_lines(14) + lines)
    assert juniper(table) == (2, 3, 17)
    table.scribe.undo()
    assert juniper(table) == ((3, 2, 12) if "reroll" in lines else (3, 3, 8))
    table.scribe.redo()
    assert juniper(table) == (2, 3, 17)
    correct(table, ("amend", 15, "leg 65 28"))
    assert juniper(table) == (3, 2, 12)


def test_a_reroll_that_can_no_longer_be_paid_for_is_a_conflict():
    table = Table(first_lines(14) + "leg 65 28r1")
    plan = table.scribe.plan([Request("amend", 7, "driver Juniper: skill 0, cash 400, car Coupe")])
    assert [(it.step.number, it.refusal.code) for it in plan.conflicts] == [(15, "no-skill")]


def test_a_late_reroll_takes_back_a_wreck():
    table = Table(first_lines(13) + "leg 33 88\nleg 65 8-")
    assert table.sheet("Juniper")["vehicles"][0]["wrecked"]
    table.play("Juniper: reroll 8 to 1 then 1")
    assert not table.sheet("Juniper")["vehicles"][0]["wrecked"]
    assert table.race()["winners"] == ["Juniper"]


def test_the_dice_of_a_car_that_is_now_out_stay_unused():
    table = Table(first_lines(12) + "start 1 8\nleg 33 24\nleg 65 27")
    correct(table, ("amend", 14, "leg 33 88"))
    last = table.view.steps[-1].events
    assert [it.face for it in last if getattr(it, "fate", "") == "unused"] == [2, 7]


def test_a_correction_rolls_nothing_again():
    table = Table(first_lines(17) + "Mei: work ? ?")
    wages = table.view.steps[-1]
    plan = table.scribe.plan([Request("amend", 17, "Ahmed: learn ?")])
    for _ in range(5):
        assert table.scribe.plan(plan.requests).steps == plan.steps
    assert plan.steps[-1] == wages


def test_inserted_lines_get_numbers_and_ids_of_their_own():
    table = Table(first_lines(9))
    correct(table, ("insert", 9, "driver Kwame: cash 10"), ("insert", 9, "driver Priya: cash 20"))
    table.play("Kwame: give $5 to Priya")
    correct(table, ("amend", 10, "driver Kofi: cash 50"))
    assert [number for number, _ in table.view.lines()[-4:]] == [10, 11, 9, 12]
    assert (table.sheet("Kofi")["cash"], table.sheet("Priya")["cash"]) == (45, 25)


def test_a_late_reroll_cannot_go_into_the_past():
    table = Table(first_lines(17))
    with pytest.raises(Refusal, match="cannot go into the past"):
        table.scribe.plan([Request("insert", 16, "Juniper: reroll 8 to 1")])
