"""A later run's story."""

from ledger.analysis import careers
from tests.narrator.story import campaigns
from tests.narrator.story.scripts import race, street
from tests.table import Table

PLAY = [race("Cy", "Ann"), race("Cy", "Ann"), race("Ann", "Cy")]


def test_a_first_win_is_only_this_runs_for_someone_who_has_played_before():
    first = Table(street(race("Ann", "Bo"), "end")).view
    second = Table("\n".join(["game street Next", *careers.next_run(first), *PLAY])).view
    story = campaigns.text(campaigns.teller(second).session())
    assert "a first win this run" in story
    assert "Ann came into this run as the defending Legend." in story


def test_a_title_that_release_one_carried_over_marks_a_veteran_and_claims_no_more():
    play = [it.replace("Ann", "Di").replace("Cy", "Bo") for it in PLAY]
    view = Table(street("driver Di: title Legend, car Coupe", *play, drivers=2)).view
    story = campaigns.text(campaigns.teller(view).session())
    assert "a first win this run" in story
    assert "defending" not in story
