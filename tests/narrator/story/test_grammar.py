import re

import pytest
from msgspec.structs import asdict

from narrator.story import grammar
from narrator.story.grammar import Person, finished, person
from tests.narrator.story import campaigns


@pytest.mark.parametrize(
    ("pronouns", "expected"),
    [
        ("he/him", "He was sure that his car has him, and drives himself."),
        ("She/Her", "She was sure that her car has her, and drives herself."),
        ("they/them", "They were sure that their car have them, and drive themself."),
        ("", "They were sure that their car have them, and drive themself."),
        ("ze/hir", "Ze was sure that hir car has hir, and drives hirself."),
        ("fae/faer/faer", "Fae was sure that faer car has faer, and drives faerself."),
        ("any", "eli was sure that eli's car has eli, and drives eli."),
    ],
)
def test_pronouns_take_their_own_verbs(pronouns, expected):
    it = person("1", "eli", pronouns)
    sentence = f"{it.they} {it.was} sure that {it.their} car {it.has} {it.them}, "
    assert finished(f"{sentence}and {it.verb('drives', 'drive')} {it.themself}.") == expected


def test_our_words_take_a_capital_and_a_name_never_does():
    assert finished(f"{grammar.the('Coupe')} won. {grammar.count(1, 'lap')} left. eli knew.") == (
        "The Coupe won. One lap left. eli knew."
    )


_DISAGREES = re.compile(
    r"\b(?:THEY (?:is|was|has|does|isn't|wasn't|hasn't|doesn't|[a-z]+[^s ']s)\b|THEY's"
    r"|XE (?:are|were|have|do|aren't|weren't|haven't|don't)\b|XE'(?:re|ve))"
)


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_verbs_agree_with_pronouns_in_every_voice(game, voice):
    facts, wrong = campaigns.facts_by_section(game), []
    for section, phrasing in campaigns.phrasings(game, voice):
        for they in ("THEY", "XE") if ".they" in phrasing.text else ():
            someone = Person("1", "Eli", they, "them", "their", "themself", they == "THEY")
            values = asdict(facts[section][0])
            values |= {name: someone for name, it in values.items() if isinstance(it, Person)}
            wrong += [phrasing.place] * bool(_DISAGREES.search(phrasing.render(values)))
    assert wrong == []


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_no_voice_spells_out_a_gendered_pronoun_beside_a_player(game, voice):
    # Marlaina and the other named characters have pronouns of their own.
    gendered = re.compile(r"^[^A-Z]*\{\{ (who|rival) \}\}[^A-Z]*\b(he|him|his|she|her)\b")
    assert [
        it.place for _, it in campaigns.phrasings(game, voice) if gendered.search(it.text)
    ] == []
