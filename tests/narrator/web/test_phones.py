"""Whole races from phones and the prompt at once, with the board watching."""

from playwright.sync_api import expect

from ledger import Campaign
from narrator.presenter import Presenter
from tests.narrator.web.served import PATIENCE, STREET, STRIDE, Client, Phone, assert_accessible
from tests.table import Table

SOLO = [*STREET, "Marcus: pass; Priya: pass; Tom: pass"]


def assert_same_as_typed(table, opening, typed):
    """Entry for entry, in what each asked for and caused."""
    twin = Table("\n".join([*opening, *typed])).view.steps
    steps = Campaign.open(table.path).history.steps
    assert [(it.command, it.events) for it in steps] == [(it.command, it.events) for it in twin]


def test_a_street_race(serve, browser):
    table = serve(STREET)
    dana, marcus, priya = (Phone(browser, table, it) for it in ("Dana", "Marcus", "Priya"))
    board = Phone(browser, table, link="board", width=1280)
    dana.tap("Race")
    marcus.tap("Race", button="Join the race")
    priya.tap("Race", button="Join the race")
    table.type("tom joins the race")
    marcus.page.get_by_label("Leg 12").wait_for(state="attached")
    marcus.tap("The whole course", "Tunnel", "Bridge", "Bridge", "Bridge")
    table.type("Priya: wager $50")
    rounds = {"start": "1 2 3 4", "Leg 1": "18 44 55 66", "Leg 2": "1 5 5 5"}
    rounds |= {"Leg 3": "1 5 5 5", "Leg 4": "1 5 5 5"}
    for title, dice in rounds.items():
        *own, toms = dice.split()
        for phone, faces in zip((dana, marcus, priya), own, strict=True):
            phone.tap(title, *faces)
            if faces == "18":
                dana.tap("Reroll", 8, 2)
                board.sees("rolled 1 2")
                board.sees("to win")
                assert_accessible(marcus, board)
        table.type(f"tom {toms}")
    board.sees("Dana", "#story")
    dana.tap("Your prize", button="Turbo: Speed +2")
    marcus.tap("The loser's d4", 4)
    marcus.sees("4", "#sheet")
    assert_accessible(dana, board)

    rolls = [
        f"{name}: roll {faces}" + "; Dana: reroll 8 to 2" * (faces == "18")
        for dice in rounds.values()
        for name, faces in zip(("Dana", "Marcus", "Priya", "Tom"), dice.split(), strict=True)
    ]
    setup = ["Dana: race", "Marcus: race", "Priya: race", "Tom: race"]
    setup += ["course Tunnel, Bridge, Bridge, Bridge", "Priya: wager $50"]
    assert_same_as_typed(table, STREET, [*setup, *rolls, "prize Turbo", "Marcus: learn 4"])


def test_work_the_shop_and_a_trade(serve, browser):
    table = serve(STREET)
    dana, marcus, priya = (Phone(browser, table, it) for it in ("Dana", "Marcus", "Priya"))
    dana.tap("Work as Courier", 3, 4)
    marcus.tap("Tune", "Coupe, $900")
    priya.tap("Pass")
    marcus.tap("Trade with Dana", "car Coupe 2", None, None, 500)
    assert table.lines()[-1] == "Priya: pass"
    dana.tap("Marcus asks you", button="Agree")
    dana.tap("Sell to the shop", "car Coupe 2", 400)
    priya.tap("A quote", "<b>Hm</b>; turn")
    dana.sees("<b>Hm</b>; turn", "#latest")
    priya.tap("Undo")
    typed = ["Dana: work 3 4", "Marcus: tune buy Coupe", "Priya: pass"]
    typed += ["Marcus: trade car Coupe 2 to Dana for $500", "Dana: sell car Coupe 2 for $400"]
    assert_same_as_typed(table, STREET, typed)


def test_a_stride_turn(serve, browser):
    table = serve(STRIDE)
    ash, bay, cob = (Phone(browser, table, it) for it in ("Ash", "Bay", "Cob"))
    board = Phone(browser, table, link="board", width=1280)
    for phone, place in ((ash, "The race"), (bay, "The race"), (cob, "Speed")):
        phone.tap("Where to?", button=place)
    board.sees("Speed Cob", ".places")
    table.type("card 6H")
    cob.sees("Speed is closed")
    ash.sees("Stamina 3")
    assert_accessible(ash, cob, board)
    cob.tap("Move", button="Power")
    cob.tap("Train Power", 3, 4)
    race = table.campaign.history.state.fixture.name
    ash.tap(race, 1, 1, 1, 1)
    bay.tap(race, 5, 2, 2, 2)
    table.type("dun rests")
    board.sees("Ash", "#story")
    ash.tap("Make a bond", button="Bay")
    bay.tap("Ash asks you", button="Agree")
    bay.tap("How you see Ash", "a rival")
    typed = ["Ash: go race", "Bay: go race", "Cob: go speed", "card 6H", "Cob: go power"]
    typed += ["Cob: train power 3 4", "Ash: race 1 1 1 1", "Bay: race 5 2 2 2"]
    typed += ["Dun: rest", "bond Ash, Bay", "Bay: sees Ash as a rival"]
    assert_same_as_typed(table, STRIDE, typed)


def test_a_double_tap_records_once(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.fill("A quote", "Again").get_by_role("button").dblclick()
    dana.sees("Again", "#latest")
    assert table.lines().count("Dana: say Again") == 1


def test_a_tap_whose_answer_was_lost_is_sent_again_and_goes_in_once(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.page.route("**/tap", lambda route: (route.fetch(), route.abort()), times=1)
    dana.fill("A quote", "Once").get_by_role("button").click()
    dana.sees("has not answered", "#reply")
    dana.sees("Once", "#reply")
    assert table.lines().count("Dana: say Once") == 1


def test_a_phone_keeps_its_seat_and_its_dice_through_a_restart_and_a_reload(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.fill("Work as Courier", 3, 4)
    table.stop()
    dana.sees("Cut off")
    Campaign.open(table.path).record("Marcus: work")
    table.start()
    dana.sees("Marcus", "#latest")
    assert dana.page.locator("#cut-off").is_hidden()
    dana.page.reload()
    dana.tap("Work as Courier")
    assert table.lines()[-1] == "Dana: work 3 4"


def test_dice_that_would_wreck_a_car_outlast_a_restart_in_mid_question(serve, browser):
    frail = ["Dana: adjust durability -2 because so", "others pass", "turn", "race Dana, Marcus"]
    table = serve([*STREET, *frail, "Priya: pass; Tom: pass", "course Tunnel, Tunnel", "start 1 1"])
    dana = Phone(browser, table, "Dana")
    dana.tap("Leg 1", 2, 8, button="Send")
    dana.sees("That 8 wrecks")
    table.stop()
    table.start()
    dana.tap("Leg 1", button="Send")
    dana.tap("That 8 wrecks", button="Let it stand")
    assert table.lines()[-1] == "Dana: roll 28"


def test_a_racer_who_has_tried_the_snacks_is_asked_where_else_to_go(serve):
    table = serve([*STRIDE, "Ash: go event", "card 3H", "Ash: snack 4"])
    text = Client(table, "Ash").text()
    assert ("Where to?" in text, "The event" in text.partition("Where to?")[2][:120]) == (
        True,
        False,
    )


def test_a_wrong_card_is_mended_in_plain_words_and_a_lost_result_is_news(serve):
    table = serve([*STRIDE, "card 9S", "Ash: race 1 1 1 1", "others rest"])
    table.type("oops the card was queen of spades")
    table.type("y")
    assert "card QS" in table.lines()
    table.type("void last")
    assert "Race 1 no longer has a result" in table.type("y")


def test_a_refusal_stays_on_screen_with_what_was_typed(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.tap("Type a line", "marcus works")
    table.type("Tom: work")
    dana.sees("Tom", "#latest")
    dana.sees("for its own player", "#reply")
    assert dana.page.get_by_label("What happened?").input_value() == "marcus works"


def test_an_answer_goes_when_it_is_stale_but_a_refusal_does_not(serve, browser):
    dana = Phone(browser, serve(STREET), "Dana")
    dana.page.clock.install()
    dana.tap("A quote", "Soon gone")
    dana.sees("Soon gone", "#reply")
    dana.page.clock.run_for(9000)
    assert not dana.page.locator("#reply").inner_text()
    dana.tap("Tune")
    dana.sees("This is missing", "#reply")
    dana.page.clock.run_for(9000)
    assert "This is missing" in dana.page.locator("#reply").inner_text()


def test_the_move_comes_first_then_the_sheet_and_the_story_leads_back(serve, browser):
    dana = Phone(browser, serve(STREET), "Dana", width=320)
    dana.page.get_by_role("link", name="The story so far").click()
    dana.page.get_by_role("link", name="Back to the table").click()
    dana.page.get_by_role("heading", name="Work as Courier").wait_for()
    parts = dana.page.locator("#live > *").evaluate_all("all => all.map(it => it.id)")
    assert parts.index("ask-tune-1") < parts.index("sheet") < parts.index("ask-sell")
    assert_accessible(dana)


def test_a_gift_is_offered_and_declined(serve, browser):
    table = serve(STREET)
    dana, marcus = (Phone(browser, table, it) for it in ("Dana", "Marcus"))
    dana.tap("Trade with Marcus", None, 50)
    dana.sees("Waiting for Marcus to agree")
    marcus.tap("Dana asks you", button="Decline")
    dana.sees("Marcus said no: Dana gives $50 to Marcus.")
    assert table.lines()[-1] == "turn"


def offered(table, name, kind):
    view = table.campaign.view()
    found = Presenter(view).controls.controls(view, table.id(name))
    return [it for it in found if it.id.startswith(kind)]


def test_a_solo_race_of_four_legs_takes_at_most_25_taps(serve, browser):
    table = serve(SOLO)
    dana = Phone(browser, table, "Dana")
    dana.taps, table.campaign._random.randint = 0, lambda low, high: 5
    dana.tap("Race")
    for number in range(1, 5):
        dana.tap(f"Play card {number}", button="Tunnel")
    dana.tap("The start", 1, button="Roll for the Stranger")
    for number in range(1, 5):
        dana.tap(f"Leg {number}", 1, 1, button="Roll for the Stranger")
    dana.tap("Your prize")
    assert (table.lines()[-1], dana.taps) == ("prize Turbo", 20)
    dice = [
        it for step in table.campaign.history.steps for it in step.events if hasattr(it, "face")
    ]
    assert {(it.player, it.by_program) for it in dice} == {
        (table.id("Dana"), False),
        ("stranger", True),
    }


def test_the_first_to_race_cannot_shut_the_others_out(serve):
    table = serve([*STREET, "Dana: race", "course Bridge, Bridge, Bridge, Bridge"])
    dana = Client(table, "Dana")
    assert "The start" not in dana.text()
    assert "That waits for Marcus, Priya and Tom" in dana.send("start 1 2")[1]
    table.type("Marcus: pass; Priya: work; Tom: pass")
    assert dana.tap("Send", 1, 2, saying="The start")[0] == 200


def test_a_wreck_is_asked_about_with_the_same_dice_whoever_rolls_meanwhile(serve):
    frail = ["Dana: adjust durability -2 because so", "race Dana, Marcus, Priya, Tom"]
    table = serve([*STREET, *frail, "course Tunnel, Tunnel, Tunnel, Tunnel", "start 1 1 1 1"])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    table.campaign._random.randint = lambda low, high: 8
    dana.tap("Roll for me")
    table.campaign._random.randint = lambda low, high: 1
    marcus.tap("Send", 7, 7, saying="Leg 1")
    marcus.tap("Reroll", "7 (Speed)", 2)
    table.type("Priya: roll 11; Tom: roll 11")
    assert "Leg 2" not in marcus.text()
    dana.tap("Let it stand")
    assert table.lines()[-1] == "Dana: roll ?8-"
    assert "Dana is Wrecked" in marcus.text()
    assert "You wrecked. Any words?" in dana.text()
    dana.tap("Quote me", "Ouch")
    assert "Any words?" not in dana.text()


def test_the_title_says_when_it_is_your_move_even_in_a_hidden_tab(serve, browser):
    table = serve([*STREET, "Dana: pass"])
    dana = Phone(browser, table, "Dana")
    dana.page.get_by_label("Buzz").check()
    dana.page.evaluate("""() => {
        navigator.vibrate = () => { window.buzzed = true; };
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert dana.page.title() == "Friday"
    table.type("Marcus: pass; Priya: pass; Tom: pass; turn")
    expect(dana.page).to_have_title("Your move! Friday", timeout=PATIENCE)
    assert dana.page.evaluate("window.buzzed")


def test_a_mod_is_moved_to_the_car_being_bought(serve):
    opening = ["game street F", "pack starter", "driver Eve: car Junker, cash $5,000", "turn"]
    table = serve(opening)
    fields = offered(table, "Eve", "tune")[0].fields
    car = list(fields[0].options)[2]
    Client(table, "Eve").tap("Tune", car, "", "Move to the car you buy, for $150")
    assert ("remove" in table.lines()[-1], "install" in table.lines()[-1]) == (True, True)


def test_no_reroll_is_offered_once_this_round_has_used_the_skill(serve):
    race = ["Eve: race", "Tom: race", "course Tunnel, Bridge", "Eve: roll 8"]
    table = serve([*STREET[:-1], "driver Eve: skill 1, car Coupe", "turn", *race])
    assert offered(table, "Eve", "reroll")
    table.type("Eve: reroll 8 to 7")
    assert not offered(table, "Eve", "reroll")


def test_an_installed_mod_is_not_for_sale(serve):
    table = serve(["game street F", "pack starter", "driver Eve: car Junker", "turn"])
    assert list(offered(table, "Eve", "sell")[0].fields[0].options) == ["car Junker"]


def test_before_the_card_whoever_has_no_place_is_waited_on(serve, browser):
    table = serve(STRIDE)
    ash = Phone(browser, table, "Ash")
    ash.sees("Over to you")
    ash.tap("Where to?", button="Speed")
    ash.sees("Waiting for Bay, Cob and Dun")


def test_an_injured_racer_is_told_why_there_is_no_choice(serve):
    table = serve(STRIDE)
    while not table.campaign.history.state.players[table.id("Ash")].injured:
        table.campaign.record_all(["card black", "Ash: train power 1 1", "others rest", "turn"])
    table.campaign.record("card black")
    assert not offered(table, "Ash", "place")
    assert "Injured" in offered(table, "Ash", "rest")[0].title
