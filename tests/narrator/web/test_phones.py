"""Whole races from phones and the prompt at once, with the board watching."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from ledger import Campaign
from narrator.games.street import scene
from narrator.web import screens
from narrator.web.seats import Seats
from tests.narrator.web.served import STREET, STRIDE, Phone
from tests.table import Table


def assert_same_as_typed(table, opening, typed):
    """Entry for entry, in what each asked for and caused."""
    twin = Table("\n".join([*opening, *typed])).view.steps
    steps = Campaign.open(table.path).history.steps
    assert [(it.command, it.events) for it in steps] == [(it.command, it.events) for it in twin]


def assert_accessible(*screens_):
    for it in screens_:
        found = Axe().run(it.page).response["violations"]
        assert [
            each["nodes"][0] for each in found if each["impact"] in ("serious", "critical")
        ] == []
        assert it.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_street_race(serve, browser):
    table = serve(STREET)
    dana, marcus, priya = (Phone(browser, table, it) for it in ("Dana", "Marcus", "Priya"))
    board = Phone(browser, table, link="board", width=1280)
    dana.tap("Race")
    marcus.tap("Race", button="Join the race")
    priya.tap("Race", button="Join the race")
    table.type("tom joins the race")
    marcus.page.get_by_label("Leg 12").wait_for()
    marcus.tap("The course", "Tunnel", "Bridge", "Bridge", "Bridge")
    priya.tap("Wager", 50)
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
    dana.tap("Your prize", "Turbo: Speed +2")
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
    dana.tap("An offer", button="Accept")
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
    board.sees("Cob", ".places li:first-child")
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


def test_a_lost_answer_can_be_sent_again(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.page.route("**/tap", lambda route: (route.fetch(), route.abort()), times=1)
    dana.fill("A quote", "Once").get_by_role("button").click()
    dana.sees("Tap again")
    assert "Once" in dana.tap("A quote")
    assert table.lines().count("Dana: say Once") == 1


def test_a_phone_keeps_its_seat_and_its_dice_through_a_restart(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.fill("Work as Courier", 3, 4)
    table.stop()
    dana.sees("Cut off")
    Campaign.open(table.path).record("Marcus: work")
    table.start()
    dana.sees("Marcus", "#latest")
    assert dana.page.locator("#cut-off").is_hidden()
    dana.tap("Work as Courier")
    assert table.lines()[-1] == "Dana: work 3 4"


def test_a_refusal_stays_on_screen_with_what_was_typed(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana")
    dana.tap("Type a line", "next turn")
    table.type("Marcus: work")
    dana.sees("Marcus", "#latest")
    dana.sees("not Dana's to send", "#reply")
    assert dana.page.get_by_label("What happened?").input_value() == "next turn"


@pytest.mark.parametrize("opening", [STREET, STRIDE], ids=["street", "stride"])
def test_the_board_reveals_one_title_at_a_time(serve, browser, monkeypatch, opening):
    table = serve(opening)
    board = Phone(browser, table, link="board", width=1280)
    Campaign.open(table.path).record("end")
    board.sees("The ceremony")
    assert board.page.locator(".award").count() == 1
    assert not board.page.locator("#standings").count()
    monkeypatch.setattr(screens, "SECONDS_A_TITLE", 0.01)
    board.sees("Standings")
    assert_accessible(board)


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
    assert "Offered to Marcus" in dana.tap("Trade with Marcus", None, 50)
    marcus.tap("An offer", button="Decline")
    assert table.lines()[-1] == "turn"


def offered(table, name, kind):
    return [
        it
        for it in Seats(table.prompt.conversation, table.prompt.watch).controls(table.id(name))
        if it.id.startswith(kind)
    ]


def test_a_lone_driver_is_waited_on_for_the_course_and_the_stranger(serve):
    table = serve([*STREET, "Dana: race"])
    assert table.campaign.history.game.waited_on(table.campaign.history.state) == [table.id("Dana")]
    assert len(offered(table, "Dana", "course")[0].fields) == 4
    table.type("course Bridge, Bridge, Bridge, Bridge; Dana: roll 3")
    assert table.campaign.history.game.waited_on(table.campaign.history.state) == [table.id("Dana")]
    assert scene.of(table.campaign.history.state).next_leg is None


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
