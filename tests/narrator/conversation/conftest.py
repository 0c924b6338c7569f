import pytest

from ledger import Campaign
from tests.evening import Evening

STREET = """game street Friday
pack starter
driver Ahmed: cash $200, job Clerk, car Coupe
driver Juniper: cash $200, job Baker, car Roadster
turn"""


@pytest.fixture
def street(rivercity):
    """An evening in turn 1 with the starter set, after some more lines."""

    def street(*lines, **options):
        campaign = Campaign.create("friday.rivercity")
        campaign.record_all([*STREET.splitlines(), *lines])
        return Evening(campaign, **options)

    return street


@pytest.fixture
def recorded(rivercity):
    return lambda: [entry["line"] for entry in rivercity.json("history")]
