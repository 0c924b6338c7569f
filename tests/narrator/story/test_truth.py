from functools import cache

import pytest

from ledger import Request
from ledger.history.view import View
from narrator.story import phrasebook
from narrator.story.beats import Plan, told
from tests.narrator.story import campaigns
from tests.narrator.story.truth.audit import beats_of, tellings, untruths
from tests.table import Table

GAMES = list(campaigns.GENERATORS)


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_every_beat_and_fact_is_true(game, source):
    assert untruths(campaigns.view(game, source), campaigns.planned(game, source)) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("count", range(30, 130, 34))
def test_every_beat_and_fact_is_true_in_the_middle_of_play(game, count):
    whole = campaigns.view(game, campaigns.USUAL[game][count % 3])
    view = View(whole.history, whole.steps[:count])
    assert untruths(view, tellings(view)) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_check_notices_a_wrong_value_and_a_wrong_relation(game):
    view = campaigns.view(game, campaigns.USUAL[game][0])
    first = tellings(view)[1]
    *_, standing = [it for it in beats_of(first.plan) if it.key.startswith("beat/standing")]
    for wrong in (standing.only(gap=99), standing._replace(key="beat/standing/crown")):
        first.plan = Plan(wrong, [])
        assert len(untruths(view, [first])) == 1


@cache
def _samples():
    """The values that each section has been given, by game."""
    corrected = Table("\n".join(campaigns.lines("stride", "reopened later")).split("session")[0])
    line = corrected.entry("Bo: race 8 8 8 8")
    corrected.scribe.correct(corrected.scribe.plan([Request("amend", line, "Bo: race 1 1 1 1")]))
    played = [("stride", beats_of(tellings(corrected.view)[0].plan))]
    played += [(game, campaigns.beats(game, source)) for game, source in campaigns.EVERY]
    found = {}
    for game, beats in played:
        for beat in beats:
            for it in (beat, *map(told, beat.facts)):
                found.setdefault(it.key, {}).setdefault(game, []).append(it.values)
    return found


def _values_for(key, game):
    """A rare fact takes the same values as the others of its kind."""
    samples, kind = _samples(), key.rpartition("/")[0]
    alike = (
        [key]
        if key in samples or key.startswith("beat/")
        else [it for it in samples if it.startswith(f"{kind}/") and kind]
    )
    met = [samples[it] for it in alike if it in samples]
    own = [values for it in met for values in it.get(game, ())]
    return own or [values for it in met for each in it.values() for values in each]


def test_every_built_in_line_renders():
    seen, unmet = set(), set()
    for game, voice in campaigns.VOICES:
        for section, lines in phrasebook.load(game, voice).items():
            values = _values_for(section.removesuffix(" before"), game)
            for line in (it for it in lines if (game, it.place) not in seen):
                seen.add((game, line.place))
                fitting = [it for it in values[:: len(values) // 150 + 1] if line.fits(it)]
                for it in fitting[:20]:
                    assert line.render(it), line.place
                if not fitting:
                    line.check()
                if not values:
                    unmet.add(section)
    assert not unmet, " ".join(sorted(unmet))


@pytest.mark.parametrize("game", GAMES)
def test_no_beat_is_lost_for_want_of_a_line_that_fits(game):
    book = phrasebook.load(game, "plain")
    may_be_silent = (
        "aside",
        "sign-off",
        "curtain",
        "arc",
        "close/blank",
        "edge/alone",
        "scene",
        "arrivals",
    )
    for key, samples in _samples().items():
        if key.startswith("beat/") and not key.removeprefix("beat/").startswith(may_be_silent):
            for values in samples.get(game, ()):
                assert any(it.fits(values) for it in book[key]), (key, values)
