"""What Moneybags would do to the lead, in Street's standings."""

import pytest

from narrator.presenter import Presenter
from tests.narrator.story.scripts import street
from tests.table import Table


@pytest.mark.parametrize(
    ("respect", "told"),
    [
        (4, "Bo would take the lead on 5"),
        (5, "would share the lead on 5"),
        (6, "Ann would still lead on 6"),
    ],
)
def test_the_standings_say_what_moneybags_would_do(respect, told):
    table = Table(street("turn"))
    table.play(f"Ann: adjust respect +{respect} because of a dare")
    table.play("Bo: adjust cash +5000 because of a will")
    (line,) = Presenter(table.view).views.outlook(table.state).lines
    assert "would give Bo 5 [R]" in line
    assert told in line
