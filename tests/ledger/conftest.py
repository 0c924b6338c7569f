import pytest

from ledger import Campaign
from tests.ledgers import NOTES


@pytest.fixture
def campaign(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text(NOTES, encoding="utf-8")
    # A # or a ? would end a carelessly built file URI.
    campaign = Campaign.create(tmp_path / "night #1?.rivercity")
    campaign.import_notes(notes)
    return campaign
