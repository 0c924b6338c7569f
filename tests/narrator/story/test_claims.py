"""A word such as "again" asserts something, so it needs a fact that makes it true."""

import re

import pytest
from msgspec.structs import asdict

from narrator.games import presenter
from narrator.story import phrasebook
from narrator.story.teller import Teller
from tests.narrator.story import campaigns
from tests.narrator.story.scripts import STREET, STRIDE, date, race, street, stride
from tests.narrator.story.truth.audit import facts_of
from tests.table import Table


def _always(fact):
    return True


def _after_several(fact):
    return fact.count > 1


def _sections(names, condition=_always):
    return dict.fromkeys(names.split(), condition)


_FIRST_WIN = "record/first headline/first"
_FIRST_SINCE = "return/same return/other comeback headline/comeback"
_RUNS = "record/again record/streak headline/streak"
_RETURNS = "presence/returned irony/won-back headline/won-back"

# For each word, the sections in which it can be true, and what else must hold.
LICENCES = {
    "again": _sections(f"{_RUNS} {_RETURNS} {_FIRST_SINCE} deed/cursed"),
    "first": _sections(f"{_FIRST_WIN} {_FIRST_SINCE} opening/first"),
    "only": _sections("result/survivor headline/survivor fixture/solo result/solo headline/solo"),
    "never": _sections(f"{_FIRST_WIN} headline/wire keepsake/own-best keepsake/present"),
    "always": {},
    "still": _sections("movement/kept bonus/short loose-end/race near-miss/phoenix chase/ahead"),
    "at last": _sections(f"{_FIRST_WIN} record/revenge headline/revenge", _after_several),
}
_CLAIM = re.compile(rf"\b({'|'.join(LICENCES)})\b", re.IGNORECASE)


def claims(text):
    return {it.lower() for it in _CLAIM.findall(text)}


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_a_claim_word_is_used_only_of_facts_that_license_it(game, voice):
    facts = campaigns.facts_by_section(game)
    unlicensed = [
        (phrasing.place, word)
        for section, phrasing in campaigns.phrasings(game, voice)
        for word in claims(phrasing.text)
        if section not in LICENCES[word]
        or not all(
            LICENCES[word][section](it) for it in facts[section] if phrasing.fits(asdict(it))
        )
    ]
    assert unlicensed == []


def last_race(notes):
    teller = Teller(presenter(Table(notes).view).chronicle(), "plain")
    passage = teller.told_race(len(teller.view.races)).passage
    return facts_of(passage)


_TWO_WINS = [date(Ann="race 1 1 1 1", Bo="race 4 4 4 4")] * 2
_ANN_BEATS_BO = race("Ann", "Bo")
_UNTRUE = {
    "a first meeting": ("street", street(_ANN_BEATS_BO), "again"),
    "a win over someone new": ("street", street(_ANN_BEATS_BO, race("Ann", "Cy")), "first"),
    "a win after a loss": (
        "street",
        street(_ANN_BEATS_BO, race("Bo", "Ann"), _ANN_BEATS_BO),
        "again",
    ),
    "a third driver won in between": (
        "street",
        street(_ANN_BEATS_BO, race("Cy", "Ann", "Bo"), _ANN_BEATS_BO),
        "again",
    ),
    "a first win under a new name": (
        "street",
        street(_ANN_BEATS_BO, "Ann: rename Annie", race("Annie", "Bo")),
        "first",
    ),
    "two finishers": ("street", STREET["leader wrecks"], "only"),
    "a tiebreak that others finished": ("street", STREET["tiebreak rival wrecks"], "only"),
    "a winner who trailed": (
        "street",
        street(
            _ANN_BEATS_BO, "turn\nrace Ann, Bo\ncourse Strip, Strip\nstart 3 1\nleg 1 5\nleg 1 3"
        ),
        "never",
    ),
    "a first win at the first try": ("street", street(_ANN_BEATS_BO), "at last"),
    "a second win": ("stride", stride(*_TWO_WINS), "first"),
    "a second win, not a drought": ("stride", stride(*_TWO_WINS), "never"),
    "a first race": ("stride", stride(_TWO_WINS[0]), "again"),
    "a field of two": ("stride", stride(_TWO_WINS[0]), "only"),
    "a debut": ("stride", STRIDE["reopened"], "at last"),
}


@pytest.mark.parametrize(("game", "notes", "word"), _UNTRUE.values(), ids=_UNTRUE)
def test_no_voice_could_say_the_word_where_it_is_untrue(game, notes, word):
    facts = last_race(notes)
    possible = [
        phrasing.place
        for voice in phrasebook.voices(game)
        for section, phrasing in campaigns.phrasings(game, voice)
        for fact in facts
        if fact.key == section and word in claims(phrasing.text) and phrasing.fits(asdict(fact))
    ]
    assert possible == []


def test_revenge_is_for_the_last_race_that_both_ran():
    assert "record/revenge" in [
        it.key for it in last_race(street(race("Bo", "Ann"), _ANN_BEATS_BO))
    ]
    assert "record/revenge" not in [it.key for it in last_race(STREET["third wins between"])]
