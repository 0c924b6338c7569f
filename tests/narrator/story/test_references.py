"""A reader takes a pronoun for the nearest person before it whom it could mean."""

import re

import pytest

from narrator.document import plain
from narrator.story.grammar import Person
from tests.narrator.story import campaigns
from tests.table import Table

_FORMS = {"he": "he him his", "she": "she her", "they": "they them their"}
_PRONOUN = {form: they for they, forms in _FORMS.items() for form in forms.split()}
_DISAGREES = re.compile(r"\b(they⟨\w+⟩ (is|was|has|leads)|s?he⟨\w+⟩ (are|were|have|lead))\b", re.I)


@pytest.fixture(autouse=True)
def _tag_references(monkeypatch):
    """Whatever word is chosen for a reference is followed by whom it was meant for."""
    for name in ("subject", "object", "possessive"):
        word = getattr(Person, name).fget
        monkeypatch.setattr(Person, name, property(lambda it, word=word: f"{word(it)}⟨{it.id}⟩"))


def readings(paragraph, players):
    """For each chosen pronoun, who was meant and whom a reader would take it for."""
    by_name, before = {it.name: it for it in players}, []
    names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    for found in re.finditer(
        rf"(?<!\w)({names})(?!\w)|\b((?i:{'|'.join(_PRONOUN)}))⟨(\w+)⟩", paragraph
    ):
        if found[1]:
            before.append(by_name[found[1]])
        else:
            they = _PRONOUN[found[2].lower()]
            fitting = [it for it in before if it.pronouns.split("/")[0] == they]
            yield found[3], fitting[-1].id if fitting else None
            before += fitting[-1:]


def test_the_reader_takes_the_nearest():
    players = campaigns.view("street", campaigns.DEMOS / "demo-street.txt").state.players.values()
    noor, _, bernadette, _ = players
    said = f"Noor beat Bernadette and Vince. She⟨{noor.id}⟩ left."
    assert list(readings(said, players)) == [(noor.id, bernadette.id)]


@pytest.mark.parametrize("pronouns", ["", "she/her", "they/them"])
@pytest.mark.parametrize("game", campaigns.GENERATORS)
def test_every_pronoun_points_at_the_right_person(game, pronouns):
    read = 0
    for source in (campaigns.USUAL[game][len(pronouns) % 3], campaigns.DEMOS / f"demo-{game}.txt"):
        notes = "\n".join(campaigns.lines(game, source))
        view = Table(
            re.sub(r"pronouns [\w/]+", f"pronouns {pronouns}" if pronouns else r"\g<0>", notes)
        ).view
        told = campaigns.teller(view)
        stories = [(told.session(it.number), it.after) for it in told.chronicle.sessions]
        stories += [(told.race(it.number), it.state) for it in view.races if it.finished]
        for story, state in (*stories, *((it, view.state) for it in told.awards)):
            for paragraph in (plain(it.text) for it in (*story.paragraphs, *story.brief)):
                assert not _DISAGREES.search(paragraph)
                for meant, taken in readings(paragraph, state.players.values()):
                    assert meant == taken, paragraph
                    read += 1
    assert read
