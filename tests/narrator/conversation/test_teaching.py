import pytest

from ledger import Campaign
from tests.evening import Evening

WON = "start 1 2; leg 11 77; leg 11 77"
CARDS = ("define card Bend: speed power", "define card Dip: speed speed", "race Ahmed, Juniper")


def test_a_new_prize_is_taught_in_one_answer_and_installing_shows_the_stats(street, recorded):
    evening = street(*CARDS, "course Bend, Dip", WON)
    evening.type("prize hard hat", "+1 speed, worth 150")
    assert recorded()[-2:] == ["define mod Hard Hat: speed +1, value 150", "prize hard hat"]
    assert "The Coupe now has Speed" in evening.type("turn; Ahmed: tune install Hard Hat")


def test_a_prize_that_no_card_is_known_to_carry_is_added_to_one(street, recorded):
    evening = street("race Ahmed, Juniper", "course Hairpin, Uphill", WON)
    assert "Which card is Hard Hat on?" in evening.type("prize Hard Hat", "speed +1")
    evening.type("the hairpin one")
    assert recorded()[-2].endswith("mod Sticky Tires, mod Anti-Roll Bar, mod Hard Hat")


@pytest.mark.parametrize("text", ["none", "juniper too", "he doesn't want any of them"])
@pytest.mark.parametrize("lines", [(), ("course Bend, Dip", WON)])
def test_table_talk_is_no_new_name(street, lines, text):
    assert "is a new" not in street(*CARDS, *lines).type(text)


def test_a_price_in_the_line_that_cannot_be_is_asked_for(street):
    reply = street().type("Ahmed buys a Sports Car for $99999999999999", "4 4 4 4")
    assert "What is the price of Sports Car?" in reply


def test_a_sentence_that_seats_a_driver_opens_the_forms_for_their_car_and_job(rivercity):
    campaign = Campaign.create("friday.rivercity")
    campaign.record("game street Friday")
    Evening(campaign).type("dana joins as a florist with a skyline and $300", "6/5/4/2", "", "150")
    (dana,) = rivercity.json("sheet")
    assert (dana["cash"], dana["jobs"]) == (300, ["Florist"])
    assert [(it["name"], it["speed"]) for it in dana["vehicles"]] == [("Skyline", 6)]


def test_cards_that_were_described_are_kept_when_their_course_is_dropped(street, recorded):
    evening = street("race Ahmed, Juniper")
    evening.type("the cards are dockside and chute", "two handling checks", "")
    assert recorded()[-1] == "define card Dockside: handling handling"
