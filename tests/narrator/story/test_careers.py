"""A later run's story, held up to the runs as they were played."""

import pytest

from ledger.analysis import careers
from tests.narrator.story import campaigns
from tests.narrator.story.scripts import date, race, street, stride
from tests.narrator.story.truth.audit import tellings, untruths
from tests.table import Table


def following(view, *play):
    return Table("\n".join([f"game {view.game.name} Next", *careers.next_run(view), *play])).view


def story(view, voice=None):
    teller = campaigns.teller(view, voice)
    stories = [teller.session(), *teller.awards]
    stories += [teller.race(it.number) for it in view.races]
    return "\n".join(map(campaigns.text, stories))


def street_runs():
    first = Table(street(*[race("Ann", "Bo")] * 3, "end")).view
    second = following(first, "Ann: rename Ada", race("Bo", "Ada"), "end")
    return following(
        second,
        "driver Di: car Coupe",
        race("Ada", "Bo"),
        race("Ada", "Bo"),
        race("Ada", "Bo"),
        race("Cy", "Di"),
        "end",
    )


def stride_runs():
    def won(winner, loser):
        return date(**{winner: "race 1 1 1 1", loser: "race 8 8 8 8"})

    first = Table(stride(*[won("Ann", "Bo")] * 3, "end", racers=3)).view
    second = following(first, "Ann: rename Ada", *["turn"] * 5, won("Bo", "Ada"), "end")
    joins = "racer Di: speed 4, stamina 3, power 3, tactics 2"
    return following(second, joins, *["turn"] * 5, *[won("Ada", "Bo")] * 3, won("Cy", "Di"), "end")


@pytest.mark.parametrize(
    ("runs", "run", "title"), [(street_runs, "run", "Legend"), (stride_runs, "season", "Champion")]
)
def test_a_third_runs_recap_tells_the_truth_about_the_first(runs, run, title):
    view = runs()
    assert untruths(view, tellings(view)) == []
    text = story(view)
    assert f"Ada, Bo and Cy were back for another {run}, and Di was new." in text
    assert f"Bo came in as the defending {title}." in text
    assert f"Ada had been {title} in {run} one." in text
    assert f"in earlier {run}s, Ada had won three of their four races and Bo one." in text
    assert f"the title back, having last held it in {run} one." in text
    assert "Cursed." not in text
    assert not any(it in text for it in ("The field", "new class", "came to town"))


def test_first_says_whether_it_means_this_run_or_ever():
    first = Table(street(race("Ann", "Bo"), "end")).view
    play = [race("Cy", "Ann"), race("Cy", "Bo"), race("Ann", "Cy"), race("Bo", "Cy")]
    teller = campaigns.teller(following(first, *play))
    assert "first win this run" in campaigns.text(teller.race(3))
    assert "first win ever" in campaigns.text(teller.race(4))


def test_a_title_that_release_one_carried_over_marks_a_veteran_and_claims_no_more():
    view = Table(street("driver Di: title Legend, car Coupe", race("Di", "Ann"), drivers=1)).view
    text = story(view)
    assert "Di was back for another run" in text
    assert not any(it in text for it in ("defending", "was new", "win ever"))
