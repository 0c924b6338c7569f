import pytest

WON = "start 1 2; leg 11 77; leg 11 77"
CARDS = ("define card Bend: speed power", "define card Dip: speed speed", "race Ahmed, Juniper")


def test_a_taught_prize_is_attached_to_the_card_that_the_table_names(street, recorded):
    evening = street(*CARDS, "course Bend, Dip", WON)
    assert "Bend or Dip" in evening.type("prize Hard Hat", "speed +1")
    evening.type("dip")
    assert recorded()[-2:] == ["define card Dip: mod Hard Hat", "prize Hard Hat"]


def test_the_only_blank_card_is_not_asked_for_and_installing_shows_the_stats(street, recorded):
    evening = street(*CARDS, "course Bend, Bend", WON)
    evening.type("Ahmed: prize Hard Hat", "speed +1")
    assert recorded()[-2] == "define card Bend: mod Hard Hat"
    assert "The Coupe now has Speed" in evening.type("turn; Ahmed: tune install Hard Hat")


@pytest.mark.parametrize("text", ["none", "juniper too", "he doesn't want any of them"])
@pytest.mark.parametrize("lines", [(), ("course Bend, Dip", WON)])
def test_table_talk_is_no_new_name(street, lines, text):
    assert "is a new" not in street(*CARDS, *lines).type(text)


def test_a_price_in_the_line_that_cannot_be_is_asked_for(street):
    reply = street().type("Ahmed buys a Sports Car for $99999999999999", "4 4 4 4")
    assert "What is the price of Sports Car?" in reply
