"""Who may do what, and whose yes it takes."""

import pytest

from ledger import Campaign
from tests.narrator.web.served import STREET, STRIDE, Client, Phone

RACE = [*STREET, "aside the code is 4711x", "Priya: work", "race Dana, Marcus"]
DONE, ASKS, NO, ANSWERS = "recorded", "proposed", "refused", "answered"
# What comes of each, from Dana's seat and from the steward.
STREET_LINES = {
    "Dana: say Hm": (DONE, DONE),
    "Tom: work": (NO, DONE),
    "others pass": (NO, DONE),
    "cancel; turn": (NO, DONE),
    "course Tunnel, Bridge": (DONE, DONE),
    "course Tunnel, Bridge; Dana: roll 1": (NO, DONE),
    "scene Dana, Tom: Hm": (DONE, DONE),
    "scene Marcus, Tom: Hm": (NO, DONE),
    "define card Hill: power": (DONE, DONE),
    "define card Tunnel: power": (NO, DONE),
    "define vehicle Coupe: with Turbo": (ASKS, DONE),
    "Dana: wager $5": (ASKS, DONE),
    "wager $5 each": (ASKS, DONE),
    "Dana: give $5 to Tom": (ASKS, DONE),
    "Tom: give $5 to Dana": (NO, DONE),
    "driver Zed": (NO, DONE),
    "note Hm": (NO, DONE),
    "rule turns 5": (NO, DONE),
    "pack starter": (NO, DONE),
    "Dana: adjust cash +9 because so": (NO, DONE),
    "force Dana: work 1 1 because so": (NO, DONE),
    "cancel; end": (NO, DONE),
    "undo": (NO, DONE),
    "void 14": (ASKS, DONE),
    "insert 14 Dana: say Hm": (DONE, DONE),
    "insert 14 Tom: pass": (ASKS, DONE),
    "insert 14 rule turns 5": (NO, DONE),
    "void 13": (NO, DONE),
    "title Saturday": (NO, DONE),
    "how much cash does tom have": (ANSWERS, ANSWERS),
    "standings": (ANSWERS, ANSWERS),
    "history": (NO, ANSWERS),
    "table steward": (NO, ANSWERS),
    "pack save": (NO, ANSWERS),
    **dict.fromkeys(["pack cards.toml", "pack show cards.toml", "pack save out.toml"], (NO, NO)),
    **dict.fromkeys(
        ["backup out", "recap -o out", "recap --templates .", "fix cards.toml"], (NO, NO)
    ),
    **dict.fromkeys(["verify --against cards.toml", "insert 14 pack cards.toml", "quit"], (NO, NO)),
}
STRIDE_LINES = {
    "card 6H": (DONE, DONE),
    "bond Ash, Bay": (ASKS, DONE),
    "bond Bay, Cob": (NO, DONE),
    "turn": (NO, DONE),
    "card black; others rest; turn": (NO, DONE),
}


def outcome(table, phone, send, line):
    seal, (status, _) = table.campaign.seal, send(line)
    while ">Yes</button>" in phone.page():
        status, _ = phone.tap("Yes")
    if Campaign.open(table.path).seal != seal:
        return DONE
    return ASKS if table.prompt.conversation.proposals.open else ANSWERS if status == 200 else NO


@pytest.mark.parametrize("line", [*STREET_LINES, *STRIDE_LINES])
def test_each_role_against_each_kind_of_intent(serve, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.toml").write_text('game = "street"\nname = "Cards"\n')
    opening, name = (RACE, "Dana") if line in STREET_LINES else (STRIDE, "Ash")
    first, second = serve(opening), serve(opening)
    seat, steward = Client(first, name), Client(second, link="steward")
    newcomer, stranger = Client(first, link="join"), Client(first)
    for phone, saying in ((seat, "What happened?"), (steward, "steward's prompt")):
        borrowed = phone.form("Send", line, saying=saying)
        assert (newcomer.submit(borrowed)[0], stranger.submit(borrowed)[0]) == (422, 403)
    assert seat.submit(borrowed)[0] == 422
    found = outcome(first, seat, seat.send, line), outcome(second, steward, steward.command, line)
    assert found == (STREET_LINES | STRIDE_LINES)[line]
    assert "4711x" not in seat.page()
    assert not list(tmp_path.glob("out*"))


def test_a_proposal_outlasts_a_restart_needs_every_yes_and_its_maker_hears(serve):
    table = serve([*STREET, "race Dana, Marcus, Priya"])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    dana.tap("Offer the wager", 50, "car Coupe", "car Coupe")
    marcus.tap("Agree")
    table.stop()
    table.start()
    assert table.lines()[-1] == "race Dana, Marcus, Priya"
    assert "The steward can answer for Priya" in dana.text()
    Client(table, link="steward").tap("Agree")
    assert table.lines()[-3:] == [
        "Dana: wager car Coupe",
        "Marcus: wager car Coupe",
        "wager $50 each",
    ]
    assert all("Agreed, and recorded: Dana stakes the Coupe." in it.text() for it in (dana, marcus))
    assert "Take it back" not in dana.text()


def test_a_proposal_that_the_game_has_left_behind_ends(serve):
    table = serve([*STREET, "race Dana, Marcus", "course Tunnel, Bridge"])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    dana.tap("Offer the wager", 50)
    stale = marcus.form("Agree")
    table.type("start 1 2")
    assert "No longer possible: Dana stakes $50." in dana.text()
    assert (marcus.submit(stale)[0], table.lines()[-1]) == (422, "start 1 2")


def test_a_correction_is_agreed_to_only_as_it_was_shown(serve):
    table = serve([*STREET, "race Dana, Marcus", "course Bridge, Bridge", "start 1 1", "leg 3 3"])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    dana.send("oops I rolled 1")
    dana.tap("Yes")
    table.type("leg 3 2")
    assert marcus.tap("Agree")[0] == 422
    assert ("leg 3 3" in table.lines(), "No longer possible" in dana.text()) == (True, True)


def test_a_later_line_that_a_correction_breaks_is_dropped_only_with_a_yes(serve):
    race = ["race Dana, Marcus", "course Bridge, Bridge", "start 1 1", "leg 3 2", "leg 3 3"]
    table = serve([*STREET, *race, "Dana: learn 4"])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    dana.send("amend 'race 1 leg 1' 1 2")
    assert "no longer hold: Dana rolls 4 on the d4" in dana.text()
    dana.tap("Yes")
    dana.tap("Yes")
    assert "Dropped: Dana rolls 4 on the d4" in marcus.text()
    marcus.tap("Agree")
    assert table.campaign.view().race(1).winners == [table.id("Dana")]


def test_a_taken_seat_is_asked_for_and_a_wrong_one_is_left(serve):
    table = serve(STREET)
    first, second, third = (Client(table, "Dana") for _ in range(3))
    assert "Waiting for Dana to agree" in second.text()
    first.tap("Decline")
    assert "Dana said no" in second.text()
    Client(table, link="steward").tap("Agree")
    assert ("Who are you?" in first.text(), "Not Dana?" in third.text()) == (True, True)
    third.tap("Leave this seat")
    assert "Taken" not in first.text()


def test_a_seat_is_kept_though_the_answer_to_its_tap_is_lost(serve, browser):
    table = serve(STREET)
    phone = Phone(browser, table)
    phone.page.route("**/tap", lambda route: (route.fetch(), route.abort()), times=1)
    phone.page.get_by_role("button", name="Dana").dblclick()
    phone.sees("Not Dana?")
    phone.page.reload()
    phone.sees("Not Dana?")


def test_the_steward_frees_a_seat_changes_a_rule_and_is_named_in_the_audit(serve, rivercity):
    table = serve([*STREET, "race Dana, Marcus", "course Bridge, Bridge"])
    dana, steward = Client(table, "Dana"), Client(table, link="steward")
    steward.tap("Dana", saying="Free a seat")
    assert "Who are you?" in dana.text()
    steward.tap("Change it", "Whether an 8 on a Skill roll costs Durability: off")
    assert table.lines()[-1] == "rule skill-damage off"
    steward.command("start 1 2")
    assert "The steward's seat sent entry" in rivercity("audit", 1, "-l", table.path).stdout
    table.prompt.submit("table new link")
    assert steward.request("/")[0] == 403


def test_the_next_turn_is_not_offered_over_a_dispute(serve):
    race = ["race Dana, Marcus", "course Bridge, Bridge", "start 1 1", "leg 3 2", "leg 3 3"]
    table = serve([*STREET, *race, "prize Turbo; Dana: learn 1; Priya: pass; Tom: pass"])
    dana, tom = Client(table, "Dana"), Client(table, "Tom")
    assert "Start turn 2" in tom.text()
    dana.send("oops I rolled 4 on the last leg")
    dana.tap("Yes")
    assert "Start turn 2" not in tom.text()
    dana.tap("Withdraw it")
    assert "Start turn 2" in tom.text()


def test_the_steward_hears_who_is_still_owed_something_before_the_game_ends(serve):
    race = ["race Dana, Marcus", "course Bridge, Bridge", "start 1 1", "leg 3 2", "leg 3 3"]
    table = serve([*STREET, "rule turns 1; Priya: pass; Tom: pass", *race, "Dana: learn 1"])
    steward = Client(table, link="steward")
    steward.tap("End it, for the titles")
    assert "The game is waiting for Marcus. End the game?" in steward.text()
    steward.tap("No")
    assert table.lines()[-1] == "Dana: learn 1"


def test_a_blank_answer_does_not_lose_what_was_taught(serve):
    table = serve(STREET)
    dana = Client(table, "Dana")
    dana.tap("Tune", "", "Beetle")
    dana.tap("Send", "3 3 3 3", saying="new vehicle")
    assert dana.tap("Send", "", saying="price")[0] == 422
    dana.tap("Send", "100", saying="price")
    assert table.lines()[-1] == "Dana: tune buy Beetle"


def test_undoing_the_roll_that_settled_a_race_waits_for_the_winner(serve):
    race = ["race Dana, Marcus", "course Bridge, Bridge", "start 1 1", "leg 3 3", "Dana: roll 1"]
    table = serve([*STREET, *race])
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    marcus.tap("Send", 7, saying="Leg 2")
    marcus.tap("Take it back")
    marcus.tap("Yes")
    assert table.lines()[-1] == "Marcus: roll 7"
    dana.tap("Agree")
    assert table.lines()[-1] == "Dana: roll 1"


def test_the_phones_get_the_recap_as_the_laptop_leaves(serve, browser):
    table = serve([*STREET, "others pass"])
    dana = Phone(browser, table, "Dana")
    with table.host:
        dana.sees("Everyone is done")
    dana.sees("Save the picture", "#recap")
