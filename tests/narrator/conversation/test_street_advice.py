import pytest

from tests.evening import written

RACE = ("race Ahmed, Juniper", "course Hairpin, Uphill", "start 1 2")
FRAIL = ("Juniper: adjust durability -3 because test", *RACE)


@pytest.mark.parametrize(
    "line",
    ["advise jun", "should juniper reroll?", "should Juniper reroll the 7", "advice for jun"],
)
def test_asking_records_nothing(street, line):
    evening = street(*RACE, "leg 33 27")
    seal = evening.campaign.seal
    assert "Reroll the 7" in evening.type(line)
    assert evening.campaign.seal == seal


def test_a_table_can_ban_advice(street):
    evening = street("rule advice off", *FRAIL)
    assert "without advice" in evening.type("should juniper reroll?")
    assert "With a reroll" not in evening.type("leg 33 28")
    with pytest.raises(StopIteration):
        evening.phone("Ahmed", "Advice", "Advise me")


@pytest.mark.parametrize("answer", ["5", "", "y", "^C"])
def test_the_offer_is_dropped_when_the_driver_rerolls_on_her_phone(street, recorded, answer):
    evening = street(*FRAIL)
    assert "With a reroll, Juniper wins" in evening.type("leg 33 28")
    assert "8 rerolled to 1" in written(evening.send("Juniper", "reroll 8 to 1"))
    evening.prompt.news()
    seal, told = evening.campaign.seal, evening.type(answer)
    assert "wreck" not in told.lower()
    assert not evening.reply.form
    assert evening.campaign.seal == seal


def test_the_shop_and_the_garage(street, rivercity):
    evening = street()
    assert "Supercar" in evening.type("what is for sale?")
    assert "Buy the Supercar" in evening.type("what should ahmed buy?")
    junker = rivercity.json("shop")["vehicles"][0]
    assert (junker["name"], junker["speed"], junker["price"]) == ("Junker", 4, 300)
    assert rivercity.json("advise", "Ahmed")["garage"][0]["cost"] == 2800
