RACE = "race Ahmed, Juniper"
COURSE = "course Hairpin, Uphill"


def test_the_odds_follow_the_race_and_the_wager_is_named_only_before_it(street, rivercity):
    prompt = street(RACE)
    for line in (COURSE, "start 1 2", "leg 34 56"):
        shown, wins = prompt.type(line), rivercity.json("odds")["win"]
        assert shown.count("Odds:") == 1
        assert f"Odds: Ahmed {wins['Ahmed']:.0%}, Juniper {wins['Juniper']:.0%}." in shown
        assert ("A fair wager:" in shown) == (line == COURSE)


def test_the_odds_can_be_hidden_and_brought_back(street):
    prompt = street(RACE)
    assert "Odds:" not in prompt.transcript(["odds off", COURSE, "start 1 2"])
    assert "Odds:" in prompt.type("odds on", "leg 34 56")
