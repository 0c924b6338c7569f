"""An evening of each game from phones alone. Nothing is typed at the laptop."""

import base64

from ledger import Campaign
from tests.narrator.web.served import Phone, assert_accessible, assert_no_notation


def make(phone, noun, name, *answers):
    phone.tap(f"A new {noun}", name)
    for question, answer in answers:
        phone.tap(question, answer)
    phone.sees(name, "#now")


def test_street_with_printed_cards_and_a_dispute(serve, browser):
    table = serve(["game street Friday", "rule turns 2"])
    kat, tony = Phone(browser, table, link="steward"), Phone(browser, table)
    board = Phone(browser, table, link="board", width=1280, height=720)
    rest = [("cash?", "500"), ("Skill?", ""), ("signature look", "")]
    car = [("first car", "Hatchback"), ("new vehicle", "4 5 6 1"), ("Which mods", "none")]
    job = [("job?", "Barista"), ("new job", "$100")]
    make(kat, "driver", "Kat", ("pronouns", "she/her"), *car, *job, *rest)
    car = [("first car", "Pickup"), ("new vehicle", "5 5 4 3"), ("Which mods", "none")]
    make(tony, "driver", "Tony", ("pronouns", "he/him"), *car, ("job?", "Barista"), *rest)
    tony.tap("Once everyone has joined")

    kat.tap("Race")
    kat.sees("Waiting for Tony", "#now")
    tony.tap("Race")
    kat.tap("How many legs?", button="2 legs")
    kat.tap("Another card", "Tunnel")
    kat.tap("new card", "speed power")
    tony.tap("Another card", "Bridge")
    tony.tap("new card", "handling")
    tony.tap("A scene", "yes", "the diner", "Nobody pays.")
    tony.tap("Wager", 100)
    kat.sees("Kat stakes $100. Tony stakes $100.")
    kat.tap("Tony asks you", button="Agree")
    tony.sees("Agreed, and recorded")
    tony.sees("stakes $100", "#scene")
    kat.tap("The start", 1)
    tony.tap("The start", 1)

    # A first die that wrecks the car needs no second, and the race waits for her decision.
    kat.tap("Leg 1", 8)
    tony.tap("Leg 1", 3, 3)
    tony.sees("Waiting for Kat", "#now")
    assert_accessible(kat, tony, board)
    kat.tap("That 8 wrecks", 2)
    kat.tap("the rest of the leg", 2)
    kat.tap("Leg 2", 5)
    tony.tap("Leg 2", 3)
    for screen in (kat, tony, board):
        screen.sees("Kat wins race 1 for 5 [R], and takes $100", "#announced")
    kat.tap("Your prize", "Sticky Tires")
    kat.tap("new mod", "+1 handling, worth 150")
    tony.sees("Over to you", "#now")

    # Tony's last die was really a 1, which wins him the race.
    tony.tap("Mend a die")
    tony.tap("Which roll?", button="leg 2")
    tony.tap("What did it show?", 1)
    tony.tap("Ask Kat to agree?", button="Yes")
    kat.sees("Race 1 overturned: Tony wins")
    assert_no_notation(tony)
    kat.tap("Tony asks you", button="Agree")
    for screen in (kat, tony, board):
        screen.sees("Tony wins race 1", "#announced")
        assert "Kat wins" not in screen.text("#announced")
    tony.tap("A photo finish", "Read the die.")
    kat.tap("The loser's d4", 4)
    kat.tap("Everyone is done")
    kat.tap("Work")
    tony.tap("Tune", None, "Wagon")
    tony.tap("new vehicle", "3 3 3 4")
    tony.tap("price", "300")
    tony.sees("The steward or the laptop ends the game")
    assert_no_notation(tony)

    kat.tap("End the game")
    kat.tap("The ceremony", button="Skip to the end")
    tony.sees("Legend", "#titles")
    picture = tony.page.locator("#recap a[download]").get_attribute("href")
    assert base64.b64decode(picture.partition(",")[2]).startswith(b"\x89PNG")
    assert "Tony" in tony.page.locator("#recap textarea").input_value()
    assert_accessible(kat, tony, board)
    sheets = Campaign.open(table.path).view().sheets()
    found = [(it["cash"], it["skill"], it["spare_mods"], len(it["vehicles"])) for it in sheets]
    assert found == [(500, 3, [], 1), (300, 3, ["Sticky Tires"], 2)]


def test_stride_with_a_player_who_has_no_phone_and_a_dispute(serve, browser):
    opening = ["game stride Spring", "pack horses"]
    opening += [f"racer {it}: speed 4, stamina 3, power 3, tactics 2" for it in ("Ash", "Cob")]
    table = serve(opening)
    ash, bay = Phone(browser, table, "Ash", "steward"), Phone(browser, table)
    answers = [("pronouns", ""), ("from 2 3 3 4", "4 3 3 2"), ("house", "")]
    make(bay, "racer", "Bay", *answers)
    bay.tap("Once everyone has joined")
    ash.tap("Play for someone", button="Cob")
    bay.tap("Where to?", button="Speed")
    bay.tap("Train Speed", 6, 6)
    ash.tap("For Cob: Where to?", button="Power")
    ash.tap("For Cob: Train Power", 3, 3)
    ash.tap("Where to?", button="Speed")
    ash.tap("Train Speed", 6, 6)
    ash.tap("Make a bond", button="Bay")
    bay.tap("Ash asks you", button="Agree")
    bay.tap("How you see Ash", "a rival")
    ash.tap("The steward's prompt", "turn; others train speed 12; " * 4 + "turn")

    ash.tap("For Cob: Where to?", button="Speed")
    ash.sees("For Cob: Speed it is")
    ash.tap("Where to?", button="The race")
    bay.tap("Where to?", button="The race")
    bay.tap("The turn's card", "♥", 6)
    ash.sees("Speed is closed")
    ash.tap("For Cob: Move", button="The Dorms")
    race = table.campaign.history.state.fixture.name
    ash.tap(race, 6, 3, 3, 1)
    bay.tap(race, 7, 3, 3, 2)
    bay.sees(f"Ash wins the {race}", "#announced")

    bay.tap("Type a line", "oops I rolled 6 3 3 1")
    bay.tap("Ask Ash to agree?", button="Yes")
    ash.tap("Bay asks you", button="Decline")
    bay.sees("Ash said no")
    bay.tap("Type a line", "oops I rolled 6 3 3 1")
    bay.tap("Ask Ash to agree?", button="Yes")
    ash.tap("Bay asks you", button="Agree")
    bay.sees(f"Ash and Bay share the {race}", "#announced")
    assert_no_notation(bay)
    assert_accessible(ash, bay)

    ash.tap("End the evening")
    bay.sees("Tonight's recap", "#recap")
    bay.tap("Everyone is done")
    bay.sees("Where to?")
    state = Campaign.open(table.path).history.state
    assert (state.turn, [it.vp > 0 for it in state.players.values()]) == (7, [True, False, True])
