"""A sync client puts another file in the ledger's place while the table is served."""

import shutil
from urllib.parse import urlsplit

from ledger import Campaign
from tests.evening import written
from tests.narrator.web.served import STREET, Client, Phone


def copy_of(table):
    return shutil.copy(table.path, table.path.with_name("synced"))


def kept(table):
    return [it.read_text() for it in table.path.parent.glob("*lost-lines*")]


def test_lost_taps_are_shown_and_kept_with_nobody_at_the_laptop(serve, browser):
    table = serve(STREET)
    earlier, dana = copy_of(table), Phone(browser, table, "Dana")
    dana.tap("Work as Courier", 3, 4)
    Campaign.open(earlier).record("Tom: pass")
    earlier.replace(table.path)
    dana.sees("gone: “Dana: work 3 4”")
    assert kept(table) == ["Dana: work 3 4\n"]
    assert "$140" not in dana.page.locator("#latest").inner_text()
    dana.tap("Some lines were lost")
    dana.page.get_by_text("Some lines were lost").wait_for(state="detached")


def test_a_retry_succeeds_only_if_its_line_is_in_the_file(serve):
    table = serve(STREET)
    earlier, dana = copy_of(table), Client(table, "Dana")
    tap = dana.form("Quote me", "Hello")
    dana.submit(tap)
    earlier.replace(table.path)
    assert dana.submit(tap)[0] == 200
    assert table.lines().count("Dana: say Hello") == 1


def test_the_prompt_offers_a_lost_tap_that_it_never_showed(serve):
    table = serve(STREET)
    earlier = copy_of(table)
    Client(table, "Dana").tap("Sit this turn out")
    earlier.replace(table.path)
    assert "Dana: pass" in written(table.prompt.submit("status"))
    table.prompt.submit("y")
    assert (table.lines()[-1], kept(table)) == ("Dana: pass", ["Dana: pass\n"])
    assert "gone" not in table.type("status")


def test_the_phones_do_not_play_on_in_another_campaign(serve):
    table = serve(STREET)
    ours, dana = copy_of(table), Client(table, "Dana")
    tap, other = dana.form("Quote me", "Hello"), table.path.with_name("other")
    Campaign.create(other).record_all(["game street Secret", *STREET[1:]])
    other.replace(table.path)
    answers = [dana.submit(tap), dana.request("/"), dana.request("/story")]
    answers += [dana.request(urlsplit(it).path) for it in table.links.values()]
    assert all(status == 409 and "Another campaign" in text for status, text in answers)
    assert table.lines()[-1] == "turn"
    ours.replace(table.path)
    table.prompt.watch.poll()
    assert dana.submit(tap)[0] == 200
