"""Places in the shipped campaigns where a careless telling would mislead."""

import re

from tests.narrator.story import campaigns
from tests.narrator.story.campaigns import beats, teller, text
from tests.narrator.story.truth.record import bare
from tests.table import EXAMPLES

DEMO = ("street", campaigns.DEMOS / "demo-street.txt")
STREET = ("street", EXAMPLES / "street-campaign.txt")
CYBER = ("stride", EXAMPLES / "stride-cyber-athletes.txt")


def values(told, key):
    return [it.values for it in told if it.key.startswith(f"beat/{key}")]


def in_every_voice(campaign, number):
    view, voices = (
        campaigns.view(*campaign),
        [it for game, it in campaigns.VOICES if game == campaign[0]],
    )
    return "".join(text(teller(view, it).race(number)) for it in voices)


def test_a_rival_who_was_outscored_in_a_third_drivers_race_is_not_called_unbeaten():
    (it,) = values(beats(*DEMO, race=14), "rivalry")
    assert (it["who"].name, it["wins"], it["losses"], it["met"]) == ("Bernadette", 2, 0, 3)
    assert not re.search("yet to beat|never beaten|won (all|both)", in_every_voice(DEMO, 14))


def test_the_last_recap_and_its_chat_have_the_same_leader():
    told = beats(*DEMO, session=4)
    frames = [it for key in ("headline/crown", "standing", "close") for it in values(told, key)]
    assert {it["who"].name for it in frames} == {"Bernadette"}
    assert [*map(str, frames[0]["road"])] == ["Noor"]


def test_a_score_is_the_races_and_odds_are_those_at_the_start():
    told = beats(*DEMO, race=13)
    assert {
        (it["score"], it["rival_score"]) for it in values(told, "result") + values(told, "won")
    } == {(19, 18)}
    assert {it["chance"] for it in values(told, "record")} == {"55%"}
    assert not re.search("nine to three|33%", in_every_voice(DEMO, 13))


def test_a_car_that_was_won_back_is_not_called_the_rivals():
    assert values(beats(*DEMO, race=15), "lineup")[0]["car"] == "Junker"
    assert values(beats(*DEMO, race=15), "irony/car") == []


def test_nobody_chases_a_car_once_its_rivals_have_wrecked():
    survivors = [
        it for it in campaigns.view(*STREET).races if it.winners and len(it.finishers) == 1
    ]
    assert survivors
    for number in (7, *(it.number for it in survivors)):
        keys = [it.key for it in beats(*STREET, race=number) if it.key.startswith("beat/moment")]
        alone = [
            at
            for at, it in enumerate(values(beats(*STREET, race=number), "moment"))
            if it.get("alone")
        ]
        assert not alone or not {"beat/moment/chase", "beat/moment/stretch"} & set(keys[alone[0] :])
        assert "bumper" not in in_every_voice(STREET, number)


def test_nobody_is_beaten_in_a_race_that_nobody_won():
    assert values(beats(*STREET, race=12), "result/nobody")
    assert not re.search(r"\b(beat|beaten|lost to)\b", in_every_voice(STREET, 12))


def test_a_first_win_counts_its_own_start_and_the_four_before():
    (it,) = values(beats(*CYBER, race=8), "record/first")
    assert sum(it["who"].id in race.totals for race in campaigns.view(*CYBER).races[:7]) == 4
    assert it["count"] == 5
    assert "five races" not in in_every_voice(CYBER, 8)


def test_a_sessions_turns_include_that_of_a_race_carried_over():
    told = beats("stride", "resolved later", session=2)
    assert [bare(it.values["span"]) for it in told if it.key.startswith("opening")] == [
        "turns six and seven"
    ]
