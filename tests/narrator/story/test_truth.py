import pytest
from msgspec.structs import replace

from ledger.core.view import View
from narrator.games import presenter
from narrator.story import phrasebook
from narrator.story.facts import Fact
from narrator.story.teller import Teller
from tests.narrator.story import campaigns
from tests.narrator.story.truth.audit import audit, checker

GAMES = list(campaigns.GENERATORS)


def sections(game):
    return {it for it in phrasebook.load(game, "plain") if " " not in it}


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_every_fact_is_true(game, source):
    assert audit(campaigns.told(game, source))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("count", range(30, 130, 17))
def test_every_fact_is_true_in_the_middle_of_play(game, count):
    view = campaigns.told(game, campaigns.USUAL[game][count % 3]).view
    assert audit(Teller(presenter(View(view.history, view.steps[:count])).chronicle()))


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_fact_has_a_checker_and_a_section(game):
    campaigns.told(game, "empty")
    modules = ("narrator.story.table_facts", f"narrator.games.{game}.story.facts")
    kinds = {it.__name__.lower() for it in Fact.__subclasses__() if it.__module__ in modules}
    assert kinds == {it.split("/")[0].replace("-", "") for it in sections(game)}
    assert [it for it in sections(game) if not checker(game, it)] == []


def test_the_campaigns_put_every_section_to_the_check():
    met = {game: set(campaigns.facts_by_section(game)) for game in GAMES}
    for game, other in (GAMES, GAMES[::-1]):
        # The shared file also has what only the other game has: its keepsakes, an unclaimed title.
        elsewhere = {it for it in met[other] if it.startswith(("keepsake/", "award/unclaimed"))}
        assert sections(game) - met[game] - elsewhere == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_check_notices_a_wrong_margin(game):
    teller = Teller(presenter(campaigns.told(game, campaigns.USUAL[game][0]).view).chronicle())
    facts, place = next(
        (facts, place)
        for passage in campaigns.passages(teller)
        for facts in passage.paragraphs
        for place, it in enumerate(facts)
        if it.key == "result/margin"
    )
    facts[place] = replace(facts[place], gap=facts[place].gap + 1)
    with pytest.raises(AssertionError, match="Untrue: Result"):
        audit(teller)
