import pytest

from ledger import Request
from ledger.core.view import View
from narrator.story import phrasebook
from narrator.story.beats import Plan, told
from narrator.story.grammar import person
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
    *_, standing = [it for it in first.plan.brief[0] if it.key.startswith("beat/standing")]
    for wrong in (standing.only(gap=99), standing._replace(key="beat/standing/crown")):
        first.plan = Plan(wrong, [])
        assert len(untruths(view, [first])) == 1


def _samples():
    corrected = Table("\n".join(campaigns.lines("stride", "reopened later")).split("session")[0])
    line = corrected.entry("Bo: race 8 8 8 8")
    corrected.scribe.correct(corrected.scribe.plan([Request("amend", line, "Bo: race 1 1 1 1")]))
    played = [("stride", beats_of(tellings(corrected.view)[0].plan))]
    played += [(game, campaigns.beats(game, source)) for game, source in campaigns.EVERY]
    found = {}
    for game, beats in played:
        for beat in beats:
            for it in (beat, *map(told, beat.facts)):
                for key in (it.key, it.key.rpartition("/")[0] + "/"):
                    found.setdefault(key, {}).setdefault(game, []).append(it.values)
    ann, bo = person("1", "Ann", "she/her"), person("2", "Bo", "he/him")
    found.setdefault("beat/also-ran", {"street": [{"who": ann, "races": 2}]})
    found.setdefault("beat/workers", {"street": [{"workers": [ann, bo]}]})
    return found


def test_every_built_in_line_renders():
    samples, seen, unmet = _samples(), set(), set()
    for game, voice in campaigns.VOICES:
        for section, lines in phrasebook.load(game, voice).items():
            key = section.removesuffix(" before")
            # A rare section takes the same values as the others of its kind.
            kind = key.rpartition("/")[0] + "/"
            met = samples.get(key) or (samples.get(kind, {}) if kind not in ("/", "beat/") else {})
            values = met.get(game) or [it for other in met.values() for it in other]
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
