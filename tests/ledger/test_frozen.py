"""A stored game keeps its results, whatever has happened to the rules since."""

import shutil

import pytest
from msgspec.structs import replace

from ledger import Campaign, Request
from ledger.analysis.audit import audit
from ledger.games.street.features import aftermath, checks
from ledger.transfer.verifying import verify
from tests.frozen.freeze import FOLDER

SHEETS = [
    ("Ahmed", 790, 8, 3, ["Legend", "Moneybags"]),
    ("Juniper", 310, 0, 4, []),
    ("Mei", 400, 2, 2, []),
]
RACES = [
    (["Ahmed"], {"Ahmed": 14, "Juniper": 12}, True, 3),
    (["Mei"], {"Mei": 13, "Ahmed": 8}, False, 2),
]


def results(path):
    view = Campaign.open(path).view()
    keys = ("name", "cash", "respect", "skill", "titles")
    return (
        [tuple(sheet[key] for key in keys) for sheet in view.sheets()],
        [tuple(race.facts(view.state).values()) for race in view.races],
    )


@pytest.fixture
def frozen(tmp_path):
    return shutil.copyfile(FOLDER / "street-v1.rivercity", tmp_path / "frozen.rivercity")


@pytest.fixture(params=["reward", "check"])
def changed_rule(request, monkeypatch):
    reward = aftermath.reward
    if request.param == "reward":
        monkeypatch.setattr(aftermath, "reward", lambda *it: replace(reward(*it), legs=9))
    else:
        monkeypatch.setattr(checks, "check_result", lambda stat, face: face)


def test_the_frozen_ledger_reads_as_it_did(frozen):
    assert results(frozen) == (SHEETS, RACES)
    assert verify(frozen).damaged_entry is None
    kinds = {entry.kind for entry in Campaign.open(frozen).history.entries}
    assert kinds == {"line", "correction", "undo", "redo", "reserved"}


def test_a_changed_rule_changes_no_result_and_the_audit_says_so(frozen, changed_rule):
    Campaign(frozen).rebuild()
    assert results(frozen) == (SHEETS, RACES)
    assert verify(frozen).problems == []
    differences = audit(Campaign.open(frozen).view(), 1).differences
    assert any("Entry 15" in it and "today's rules" in it for it in differences)


def test_a_correction_does_not_bring_a_changed_rule_in_with_it(frozen, changed_rule):
    campaign = Campaign.open(frozen)
    campaign.correct(campaign.plan([Request("insert", 9, "note An early remark.")]))
    assert results(frozen) == (SHEETS, RACES)
