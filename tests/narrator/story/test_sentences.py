import pytest

from narrator.story import phrasebook
from tests.narrator.story import street_sentences, stride_sentences
from tests.narrator.story.sentences import words_of

GAMES = {"street": street_sentences.CASES, "stride": stride_sentences.CASES}
EVERY = [(game, kind) for game, cases in GAMES.items() for kind in cases]


@pytest.mark.parametrize(("game", "kind"), EVERY)
def test_a_pattern_gives_these_words_and_a_near_miss_gives_none(game, kind):
    notes, words, (old, new) = GAMES[game][kind]
    assert words_of(kind, notes) == words != ""
    assert old in notes
    assert words_of(kind, notes.replace(old, new)) == ""


@pytest.mark.parametrize("game", GAMES)
def test_every_section_with_a_headline_has_a_case(game):
    sections = phrasebook.load(game, phrasebook.PLAIN).sections
    told = {
        kind for kind, (lines, *_) in sections.items() if any(it.part == "headline" for it in lines)
    }
    # Those that both games have are among Street's. An overturned race is in test_recaps.py.
    assert told - {*GAMES[game], *GAMES["street"]} == {"overturned"}
