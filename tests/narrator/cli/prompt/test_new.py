import signal
from pathlib import Path

from ledger import Campaign
from ledger.games.common.packs import Pack
from ledger.model.words import dollars
from narrator.games.street.setup import STARTER_BUDGET


def test_the_starter_set_defaults_to_its_suggested_start(terminal, rivercity):
    assert dollars(STARTER_BUDGET) in Pack("starter", Path()).header.about
    table = terminal("new")
    assert "not the published cards" in table.type("", "Tofu Run", "12", "")
    assert "costs more than $1,200" in table.type("Ahmed", "he/him", "super")
    table.type("", "coupe", "baker", "", "", "Nice Jacket")
    assert "rule skill-refresh race" in table.type("Juniper", *[""] * 7)
    assert "Turn 1 of 12" in table.type("", "turn")
    assert [
        (it["cash"], it["skill"], it["jobs"], it["vehicles"][0]["name"])
        for it in rivercity.json("sheet", "--ledger", "tofu-run.rivercity")
    ] == [(200, 3, ["Baker"], "Coupe"), (900, 3, ["Clerk"], "Junker")]


def test_published_cars_and_jobs_are_asked_about(terminal, rivercity):
    table = terminal("new", "--game", "street", "--title", "Friday")
    table.type("", "published")
    assert "“Kei” is a new vehicle" in table.type("Mei", "", "Kei")
    assert "Which mods does the Kei come with" in table.type("3 4 6 2")
    assert "“Courier” is a new job" in table.type("bald tires, -1 handling", "Courier")
    table.type("100 + 2d6 x 20", "500", "", "", "", "n")
    assert table.status() == 0
    (sheet,) = rivercity.json("sheet")
    assert (sheet["cash"], sheet["jobs"], sheet["vehicles"][0]["handling"]) == (500, ["Courier"], 5)


def test_a_season_stopped_halfway_keeps_its_racers(terminal, rivercity):
    table = terminal("new")
    assert "Loaded Horses" in table.type("stride", "", "horses")
    assert "2 3 3 4, not 4 4 4 4" in table.type("Sand Shark", "", "4444")
    table.type("2334", "", "Snake")
    assert "Saved in friday-night.rivercity" in table.press("\x03")
    assert table.status() == 0
    assert [(it["name"], it["tactics"]) for it in rivercity.json("sheet")] == [("Sand Shark", 4)]


def test_closing_the_terminal_halfway_keeps_the_racers_too(terminal, rivercity):
    table = terminal("new")
    table.type("stride", "", "horses", "Sand Shark", "", "2334", "")
    table.process.send_signal(signal.SIGHUP)
    table.read(until=b"Saved in")
    table.status()
    assert [it["name"] for it in rivercity.json("sheet")] == ["Sand Shark"]


def test_leaving_at_the_first_question_writes_nothing(terminal):
    table = terminal("new")
    table.press("\x04")
    assert table.status() != 0
    assert not list(Path().iterdir())


def test_h_is_short_for_help(rivercity):
    for command in ((), ("new",), ("pack", "show")):
        assert rivercity(*command, "-h").stdout == rivercity(*command, "--help").stdout != ""


def test_the_cards_that_an_earlier_campaign_learnt_are_offered(terminal, rivercity):
    earlier = ["game street Touge", "define mod Turbo: power +2", "define job Student: $75"]
    Campaign.create("touge.rivercity").record_all(earlier)
    table = terminal("new", "--game", "street", "--title", "Friday")
    assert "Touge: the 2 cards that it has learnt" in table.type("")
    table.type("touge", "Mei", "", "", "student", "", "", "", "", "n")
    assert rivercity.json("sheet", "-l", "friday.rivercity")[0]["jobs"] == ["Student"]
