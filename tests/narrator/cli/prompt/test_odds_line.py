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
    assert "Odds:" not in prompt.type("odds off", COURSE, "start 1 2")
    assert "Odds:" in prompt.type("odds on", "leg 34 56")


def test_a_flag_or_the_environment_hides_the_odds_from_the_start(street, terminal, monkeypatch):
    assert "Odds:" in street(RACE).type(COURSE)
    flagged = terminal("play", "--no-odds")
    assert "Odds:" not in flagged.opening + flagged.type("start 1 2")
    monkeypatch.setenv("RIVERCITY_ODDS", "0")
    quiet = terminal("play")
    assert "Odds:" not in quiet.opening + quiet.type("leg 34 56")
    assert "leg 34 56" in quiet.type("history")
