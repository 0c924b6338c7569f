"""What makes true sentences read well together."""

from itertools import pairwise

from narrator.games import presenter
from narrator.games.street.story.facts import Leg, Start
from narrator.story.grammar import a, finished
from narrator.story.teller import Teller
from tests.generated import street
from tests.table import Table


def test_a_name_with_its_own_closing_mark_gets_no_full_stop():
    assert finished("Mei won the Tiro Finale!.") == "Mei won the Tiro Finale!"


def test_the_article_follows_the_sound():
    assert [finished(a(it)) for it in ("one", "eight", "Unicycle")] == [
        "A one",
        "An eight",
        "A Unicycle",
    ]


def test_a_tie_is_told_before_it_is_broken():
    teller = Teller(presenter(Table("\n".join(street.campaign(3, drivers=2))).view).chronicle())
    broken = 0
    for race in teller.view.races:
        told = teller.told_race(race.number)
        kept = {id(it.fact) for paragraph in told.paragraphs for it in paragraph}
        gaps = [it for it in told.passage.paragraphs[1] if isinstance(it, Leg | Start)]
        for earlier, later in pairwise(gaps):
            if later.how == "lead" and id(later) in kept:
                broken += 1
                assert id(earlier) in kept
    assert broken
