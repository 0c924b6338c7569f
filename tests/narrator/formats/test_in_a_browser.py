import base64
import re
from pathlib import Path

import pytest

from tests.narrator.formats.browser import PROGRAM, Browser

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Chromium is not on the PATH.")

PHONE, DESKTOP = 360, 1280
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
DICE_SHOWN = "[...document.querySelectorAll('.die')].some(it => it.checkVisibility())"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def visit(rivercity, ledgers, browser):
    def visit(name, *command):
        rivercity(*command, "-o", "page.html", "-l", ledgers(name))
        browser.open(Path("page.html"))

    return visit


@pytest.mark.parametrize("name", ["street", "horses", "cyber", "patrons", "awkward street", "long"])
def test_the_page_fits_asks_for_nothing_and_opens_to_its_dice(browser, visit, name):
    visit(name, "recap", *([] if name == "street" else ["--race", 1]))
    for width in (PHONE, DESKTOP):
        browser.resize(width)
        assert not browser.value(DICE_SHOWN)
        browser.click("details:has(.die) summary")
        assert browser.value(DICE_SHOWN)
        browser.value("document.querySelectorAll('details').forEach(it => it.open = true), 0")
        assert browser.value(OVERFLOW) == 0
        browser.value("document.querySelectorAll('details').forEach(it => it.open = false), 0")
    asked = [it["request"]["url"] for it in browser.events("Network.requestWillBeSent")]
    assert [it for it in asked if not it.startswith("data:")] == [
        Path("page.html").resolve().as_uri()
    ]
    # Anything that the page's own policy had to block is logged.
    assert not browser.events("Log.entryAdded")
    assert browser.value("document.scripts.length") == 0


@pytest.mark.parametrize("name", ["street", "horses"])
def test_sheets_print_one_to_a_page(browser, visit, name):
    visit(name, "sheet")
    pdf = base64.b64decode(browser.call("Page.printToPDF")["data"])
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 4
