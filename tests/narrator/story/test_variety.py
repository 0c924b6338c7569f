import re
from collections import Counter

import pytest
from msgspec.structs import asdict

from narrator.story.grammar import words
from tests.narrator.story import campaigns

USUAL = [(game, source) for game, sources in campaigns.USUAL.items() for source in sources]
_NUMBERS = "|".join(
    [
        *(words(it).strip("\x02") for it in range(21)),
        "once|twice|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth",
    ]
)


def narrated(told):
    """The narrator's own sentences: a note is wholly the table's."""
    return [it for it in campaigns.worded(told) if it.fact.key != "note"]


def masked(worded):
    """Every name, pronoun, number and ready phrase that came from the fact becomes one mark."""
    text = worded.sentence().text.replace("\x01", "").lower()
    people = worded.fact.named
    values = [
        it for name, it in asdict(worded.fact).items() if isinstance(it, str) and name != "how"
    ]
    values += [word for it in people for word in (it.name, it.look, it.they, it.them, it.their)]
    for value in sorted({it.replace("\x02", "").lower() for it in values} - {""}, key=len)[::-1]:
        text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "#", text)
    text = re.sub(rf"\$?\d[\d,]*|\b({_NUMBERS})\b", "#", text)
    return re.sub(r"(\b(an?|the) )?#((,| and) #)*", "#", text)


def distinctness(teller):
    told = [it for _, passages in teller.chapters for it in passages] + teller.awards
    sentences = [masked(it) for it in narrated(told)]
    return len(set(sentences)) / len(sentences)


@pytest.mark.parametrize(("game", "source"), USUAL, ids=campaigns.label)
def test_most_sentences_of_a_campaign_are_distinct(game, source):
    assert distinctness(campaigns.told(game, source)) >= 0.85


def test_the_measure_finds_the_plain_voice_repetitive():
    assert distinctness(campaigns.retold(campaigns.told(*USUAL[0]), "plain")) < 0.5


@pytest.mark.parametrize(("game", "source"), USUAL, ids=campaigns.label)
def test_no_phrasing_recurs_within_an_evening(game, source):
    for _, told in campaigns.told(game, source).chapters:
        uses = Counter((it.fact.key, it.phrasing.place) for it in narrated(told))
        assert [it for it in uses if uses[it] > 1] == []


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_every_phrasing_is_reachable_and_renders(game, voice):
    # The shared plain file serves both games.
    facts = campaigns.facts_by_section("street") | campaigns.facts_by_section("stride")
    facts = (facts if voice == "plain" else {}) | campaigns.facts_by_section(game)
    unreachable = []
    for section, phrasing in campaigns.phrasings(game, voice):
        fitting = (it for it in map(asdict, facts.get(section, ())) if phrasing.fits(it))
        if values := next(fitting, None):
            assert not re.search(r"^$|\x02|Person\(|  |[{}]", phrasing.render(values)), (
                phrasing.place
            )
        else:
            unreachable.append(f"{phrasing.place} [{section}] {phrasing.condition}")
    assert unreachable == []
