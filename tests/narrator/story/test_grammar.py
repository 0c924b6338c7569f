import re

import pytest

from narrator.story import grammar, phrasebook
from narrator.story.grammar import finished, person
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


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_no_voice_spells_out_a_gendered_pronoun_beside_a_player(game, voice):
    # Marlaina and the other named characters have pronouns of their own.
    gendered = re.compile(r"^[^A-Z]*\{\{ (who|rival) \}\}[^A-Z]*\b(he|him|his|she|her)\b")
    sections = phrasebook.load(game, voice).sections.values()
    lines = [it for layers in sections for layer in layers for it in layer]
    assert [it.place for it in lines if gendered.search(it.text)] == []


def test_a_name_with_its_own_closing_mark_gets_no_full_stop():
    assert finished("Mei won the Tiro Finale!.") == "Mei won the Tiro Finale!"


def test_the_article_follows_the_sound():
    said = [finished(grammar.a(it)) for it in ("one", "eight", "Unicycle")]
    assert said == ["A one", "An eight", "A Unicycle"]
