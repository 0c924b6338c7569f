from pathlib import Path

import pytest

from ledger import Campaign
from ledger.model import files
from tests.narrator.formats.tables import AWKWARD, LONG

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def ledgers(tmp_path_factory):
    """The path of a ledger, by name. Each is imported once, so tests must only read it."""
    folder, demos = tmp_path_factory.mktemp("ledgers"), files.shipped("ledger.campaigns")
    notes = {
        "street": (demos / "demo-street.txt").read_text("utf-8"),
        "horses": (demos / "demo-stride.txt").read_text("utf-8"),
        "cyber": (EXAMPLES / "stride-cyber-athletes.txt").read_text("utf-8"),
        "patrons": (EXAMPLES / "stride-patrons.txt").read_text("utf-8"),
        "worked": (EXAMPLES / "worked-example.txt").read_text("utf-8"),
        "empty street": "game street Nothing Yet",
        "empty stride": "game stride Nothing Yet",
        **{f"awkward {game}": text for game, text in AWKWARD.items()},
        "long": LONG,
    }

    def ledger(name):
        path = folder / f"{name}.rivercity"
        if not path.exists():
            Campaign.create(path).record_all(notes[name].splitlines())
        return path

    return ledger
