"""A phone records what its player saw and chose, and nothing else."""

import pytest

from ledger import Campaign, Request
from tests.narrator.web.served import STREET, STRIDE, Client, Phone

DUEL = [
    *STREET,
    "Priya: pass; Tom: pass",
    "race Dana, Marcus",
    "course Tunnel, Tunnel",
    "start 1 1",
]
# Where the page is, in the instant that its parts change: a finger cannot be quicker than this.
TAP_ONCE_CHANGED = """([x, y]) => { window.hit = new Promise((done) => new MutationObserver(
    () => setTimeout(() => {
        const under = document.elementFromPoint(x, y);
        const box = under.closest(".control");
        const buttons = [...box.querySelectorAll("button")].filter((it) => {
            const at = it.getBoundingClientRect();
            return document.elementFromPoint(at.x + at.width / 2, at.y + at.height / 2) === it;
        });
        done([box.innerText, buttons.length]);
    }, 200)).observe(document.querySelector("main"), {childList: true})); }"""


def amend(table, entry, line):
    campaign = Campaign.open(table.path)
    campaign.correct(campaign.plan([Request("amend", entry, line)]))
    table.prompt.news()


def centre(button):
    button.click(trial=True)
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(phone, button, gap=300):
    place = centre(button)
    with phone.page.expect_response("**/tap"):
        phone.page.mouse.click(*place)
    phone.page.wait_for_timeout(gap)
    phone.page.mouse.click(*place)
    phone.page.wait_for_timeout(700)


def test_a_second_tap_does_not_roll_the_next_leg(serve, browser):
    table = serve([*STREET, "race Dana, Marcus", "course Bridge, Bridge", "start 1 1"])
    table.type("Marcus: roll 1")
    dana = Phone(browser, table, "Dana").veiled()
    before = len(table.lines())
    tap_twice(dana, dana.control("Leg 1").get_by_role("button", name="Roll for me"))
    assert len(table.lines()) == before + 1


def test_a_second_tap_does_not_make_another_bond(serve, browser):
    table = serve(STRIDE)
    ash = Phone(browser, table, "Ash").veiled()
    tap_twice(ash, ash.control("Make a bond").get_by_role("button").first)
    assert [it.line for it in table.prompt.conversation.proposals.open] == ["bond Ash, Bay"]


def test_a_second_tap_does_not_accept_the_next_offer(serve, browser):
    table = serve(STREET)
    Client(table, "Marcus").send("Marcus: give $5 to Dana")
    Client(table, "Priya").send("Priya: give $1 to Dana")
    dana = Phone(browser, table, "Dana").veiled()
    tap_twice(dana, dana.page.get_by_role("button", name="Agree").first)
    assert len(table.lines()) == len(STREET) + 1


def test_an_offer_that_appears_under_the_finger_takes_no_tap_at_first(serve, browser):
    table = serve(STREET)
    dana = Phone(browser, table, "Dana").veiled()
    place = centre(dana.control("Race").get_by_role("button"))
    dana.page.evaluate(TAP_ONCE_CHANGED, place)
    Client(table, "Marcus").send("Marcus: trade $1 to Dana for car Coupe")
    words, buttons_in_reach = dana.page.evaluate("window.hit")
    assert ("Marcus asks you" in words, buttons_in_reach) == (True, 0)
    dana.tap("Marcus asks you", button="Decline")
    assert table.lines()[-1] == "turn"


def test_accept_on_a_page_from_before_a_restart_takes_no_other_offer(serve):
    table = serve(STREET)
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    marcus.send("Marcus: give $500 to Dana")
    stale = dana.form("Agree")
    marcus.tap("Withdraw it")
    table.stop()
    table.start()
    marcus.send("Marcus: trade $1 to Dana for car Coupe")
    assert (dana.submit(stale)[0], table.lines()[-1]) == (422, "turn")
    assert dana.tap("Agree", saying="Coupe")[0] == 200


def test_a_form_from_before_the_card_was_amended_is_refused(serve):
    table = serve([*STRIDE, "card AH"])
    ash = Client(table, "Ash")
    stale = ash.form("The event")
    amend(table, len(table.lines()), "card AD")
    assert (ash.submit(stale)[0], table.lines()[-1]) == (422, "card AD")
    fresh = ash.form("The event")
    table.type("Bay: rest")
    assert ash.submit(fresh)[0] == 200


@pytest.mark.parametrize("others", [[], ["Marcus: roll 1 1"]], ids=["held", "run"])
def test_either_of_two_equal_dice_can_be_rerolled(serve, browser, others):
    table = serve([*DUEL, "Dana: roll 7 7", *others])
    dana = Phone(browser, table, "Dana")
    dana.control("Reroll").get_by_label("7 (Power)").check()
    dana.tap("Reroll", None, 3)
    assert "Dana: roll 77r3" in table.lines()


def test_a_full_width_semicolon_carries_no_trade_past_its_partner(serve):
    table = serve(STREET)
    dana = Client(table, "Dana")
    dana.send("player Sam；dana buys marcus's coupe for 1")
    dana.tap("Yes")
    assert "Waiting for Marcus to agree" in dana.page()
    assert table.lines()[-1] == "turn"


@pytest.mark.parametrize("line", ["Bay: race 4 3 3 2", "Bay: pass", "Cob: race 4 3 3 2"])
def test_a_settled_stride_turn_is_retyped_only_by_consent(serve, line):
    turn = ["card black", "Ash: race 3 3 3 2", "Bay: race 1 1 1 1", "others rest"]
    table = serve([*STRIDE, *turn])
    before = table.lines()
    phone = Client(table, line[:3])
    phone.send(line)
    if "Go ahead?" in phone.page():
        phone.tap("Yes")
    assert (table.lines(), "Waiting for Ash" in phone.page()) == (before, True)


@pytest.mark.parametrize("after", [[], ["prize Turbo"], ["turn"]])
def test_a_reroll_after_the_prize_waits_for_the_other_driver(serve, after):
    table = serve([*DUEL, "leg 11 11", "leg 12 11", *after])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    dana.send("Dana: reroll 2 to 3")
    if after:
        dana.tap("Yes")
        assert "leg 12 11" in table.lines()
        marcus.tap("Agree")
    assert "leg 12r3 11" in table.lines()


@pytest.mark.parametrize("talk", ["dana bets her coupe", "I bet my coupe", "wager car Coupe"])
def test_doubtful_talk_is_shown_and_asked_about(serve, talk):
    table = serve([*STREET, "race Dana, Marcus"])
    dana, before = Client(table, "Dana"), table.lines()
    dana.send(talk, "first")
    assert "Dana: wager" in dana.page()
    dana.tap("No")
    assert table.lines() == before
    dana.send(talk, "second")
    assert dana.tap("Yes")[0] == 200
    Client(table, "Marcus").tap("Agree")
    assert len(table.lines()) == len(before) + 1
    assert "Record it?" not in dana.page()


def test_a_car_is_offered_by_talk_only_after_a_yes(serve):
    table = serve(STREET)
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    dana.send("dana sells her coupe to marcus for $5")
    assert "Dana asks you" not in marcus.page()
    dana.tap("Yes")
    assert marcus.tap("Agree")[0] == 200
    assert "Coupe" in table.lines()[-1]
