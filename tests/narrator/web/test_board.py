"""The board fits its screen, says what happened, and keeps the ceremony's secret."""

from urllib.parse import urlsplit

import pytest

from ledger import Campaign
from narrator.conversation import show
from tests.narrator.web.served import STREET, STRIDE, Client, Phone, assert_accessible

NAMES = [
    *("Maximiliana Featherstonehaugh", "Bo", "Jean-Baptiste", "Sand Shark", "Eve", "Oluwaseun"),
    *("Grand Theft Otto", "Hal", "Iggy", "Juniper", "Kwame", "Lady Marmalade"),
]
SCREENS = [(1280, 720), (1920, 1080), (1024, 768), (768, 1024)]
# The smallest text as a share of the screen's shorter side, or a fault.
MEASURE = """() => {
    const root = document.documentElement;
    if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) return "It scrolls.";
    for (const it of document.querySelectorAll(".name")) {
        const range = document.createRange();
        range.selectNodeContents(it);
        if (range.getClientRects().length > 1) return `${it.textContent} is broken.`;
        if (range.getBoundingClientRect().right > innerWidth) return `${it.textContent} is cut.`;
    }
    return parseFloat(root.style.fontSize);
}"""
FINISHED = [*STREET, "race Dana, Marcus", "course Bridge, Bridge", "Marcus: wager $50, car Coupe"]
FINISHED += ["start 1 2", "leg 1 2", "leg 3 4"]


def street(count):
    names = NAMES[:count]
    lines = [*STREET[:7], *(f"driver {it}: cash $1,000, car Coupe" for it in names), "turn"]
    lines += [f"race {', '.join(names)}", "course " + ", ".join(["Bridge"] * count)]
    lines += [
        "wager $100 each",
        *(f"{it}: wager car Coupe" for it in names),
        "start 1" + " 2" * (count - 1),
    ]
    return lines, ["leg" + " 2" * count] * count


def stride(count):
    names = NAMES[:count]
    lines = [*STRIDE[:2], *(f"racer {it}: speed 4, stamina 3, power 3, tactics 2" for it in names)]
    lines += [*STRIDE[6:], "card 10D", *(f"{it}: go speed" for it in names)]
    moves = ["race 1 1 1 1", "attend", "train power 3 4", "rest", "train tactics 3 4"]
    return lines, [f"{it}: {moves[index % 5]}" for index, it in enumerate(names)]


def assert_fits(board):
    for width, height in SCREENS:
        board.page.set_viewport_size({"width": width, "height": height})
        board.page.evaluate("dispatchEvent(new Event('resize'))")
        size = board.page.evaluate(MEASURE)
        assert isinstance(size, float | int) and size > 1.5, (width, height, size)


@pytest.mark.parametrize("count", [2, 8, 12])
@pytest.mark.parametrize("game", [street, stride])
def test_it_fits_every_screen_with_no_name_broken(serve, browser, game, count):
    opening, finish = game(count)
    table = serve(opening)
    board = Phone(browser, table, link="board")
    assert all(it in board.text("#scene") for it in NAMES[:count])
    assert_fits(board)
    Campaign.open(table.path).record_all(finish)
    board.sees(NAMES[0], "#story")
    assert_fits(board)
    table.type("table race 1")
    board.sees("Race 1", "#replay")
    assert_fits(board)
    Campaign.open(table.path).record("end")
    board.sees("The ceremony")
    assert_fits(board)
    table.type("table skip")
    board.sees("The titles")
    assert_fits(board)
    assert_accessible(board)


def board_of(table):
    table.prompt.watch.poll()
    return Client(table).read(urlsplit(table.links["board"]).path)


def test_it_announces_the_winner_and_the_pot_and_asks_none_of_the_prompts_questions(serve):
    table = serve(FINISHED[:-1])
    assert "stakes $50 and the Coupe" in board_of(table)
    table.type(FINISHED[-1])
    assert "Dana wins race 1 for 2 [R], and takes $50 and Marcus's Coupe." in board_of(table)
    table.type("prize Turbo; Marcus: learn 1; Priya: pass; Tom: pass")
    assert ("Ready for the next turn." in board_of(table), "`" in board_of(table)) == (True, False)
    table.type("turn; others pass; turn")
    assert "Dana wins" not in board_of(table)


def test_it_keeps_the_race_after_a_car_that_ran_in_it_goes_to_the_shop(serve):
    table = serve([*FINISHED, "prize Turbo", "Marcus: learn 1", "Dana: sell car Coupe 2 for $9"])
    assert board_of(table).count("Durability") == 2


def test_its_story_follows_a_line_that_is_replaced_for_the_same_points(serve):
    table = serve([*STRIDE, "card black", "Ash: race 1 1 1 1", "others rest"])
    assert "Howells Sprint with 23" in board_of(table)
    Campaign.open(table.path).record("Ash: race 2 1 1 1")
    assert ("scoring 21" in board_of(table), "23" in board_of(table)) == (True, False)


def test_the_code_is_shown_until_everyone_is_seated(serve):
    table = serve(STREET)
    for name in ("Dana", "Marcus", "Priya", "Tom"):
        assert "Scan to join" in board_of(table)
        Client(table, name)
    assert "Scan to join" not in board_of(table)


def test_a_board_whose_script_cannot_run_loads_itself_again(serve, browser):
    table = serve(STREET)
    page = browser.new_context().new_page()
    page.route("**/live.js", lambda route: route.fulfill(body="it.is ?? ?. new to me"))
    page.goto(table.links["board"])
    table.type("Dana: say Hello")
    page.get_by_text("Hello").wait_for(timeout=15_000)


def test_the_steward_steps_through_an_earlier_race(serve):
    table = serve([*FINISHED, "turn"])
    steward = Client(table, link="steward")
    steward.tap("Show it", "Race 1")
    assert "Race 1: Start Dana 1 Skill 3, scores 2 Marcus 2 Skill 3, scores 1" in board_of(table)
    steward.tap("Next")
    assert "Leg 1, Bridge Dana 1 Handling 6, scores 5 Marcus 2 Handling 6, scores 4" in board_of(
        table
    )
    steward.tap("Next")
    steward.tap("Next")
    assert "the result Dana 10 Wins." in board_of(table)
    steward.tap("Put it away")
    assert "Turn 2 of 20" in board_of(table)


def test_no_screen_runs_ahead_of_the_reveal(serve, monkeypatch):
    table = serve(FINISHED)
    dana, steward = Client(table, "Dana"), Client(table, "Tom", "steward")

    def screens():
        pages = [it.read(path) for it in (dana, steward) for path in ("/", "/story", "/recap")]
        return " ".join([board_of(table), *pages])

    steward.tap("End it, for the titles")
    steward.tap("Yes")
    steward.tap("Pause")
    monkeypatch.setattr(show, "SECONDS_A_WORD", 0)
    monkeypatch.setattr(show, "SECONDS_A_SLIDE", 0)
    table.stop()
    table.start()
    seen = []
    while "Skip to the end" in steward.text():
        seen.append(screens())
        steward.tap("Next")
    assert not any("Legend" in it for it in seen[:-1])
    assert not any("tandings" in it for it in seen)
    assert seen[-1].count("Legend") > 2
    assert all("The titles" in it and "Legend" in it for it in (board_of(table), dana.text()))
    monkeypatch.undo()
    steward.tap("Replay")
    assert "Legend" not in screens()


def test_the_ceremony_plays_by_itself_or_at_the_prompts_pace(serve, monkeypatch):
    table = serve([*FINISHED, "end"])
    assert "And now?" in table.type("ceremony")
    while "Moneybags" not in (said := table.type("")):
        assert "Moneybags" not in board_of(table)
    assert ("Moneybags" in board_of(table), "Legend" in said) == (True, False)
    monkeypatch.setattr(show, "SECONDS_A_WORD", 0)
    monkeypatch.setattr(show, "SECONDS_A_SLIDE", 0)
    table.type("play")
    assert any("The titles" in board_of(table) for _ in range(20))
