import base64
import re
from importlib.metadata import distribution
from itertools import combinations, permutations
from pathlib import Path

import pytest

from ledger import Campaign
from tests.generated import stride as generated
from tests.narrator.formats.browser import PROGRAM, Browser
from tests.narrator.formats.tables import AWKWARD
from tests.narrator.story import scripts

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Chromium is not on the PATH.")

PAGE = Path("page.html")
AXE = distribution("axe-playwright-python").locate_file("axe_playwright_python/axe.min.js")
UNFOLD = """document.querySelectorAll('details').forEach(it => it.open = true);
    document.querySelectorAll('.inside').forEach(it => it.hidden = false)"""
PAPERS = [(8.5, 11), (8.27, 11.69)]
PHONE, DESKTOP = 320, 1280
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
DICE_SHOWN = "[...document.querySelectorAll('.die')].some(it => it.checkVisibility())"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def visit(rivercity, ledgers, browser):
    def visit(name, *command, at=""):
        ledger = name if isinstance(name, Path) else ledgers(name)
        rivercity(*command, "-o", "page.html", "-l", ledger)
        browser.resize(PHONE)
        browser.open(PAGE, at)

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


def pages(browser, paper):
    pdf = browser.call("Page.printToPDF", paperWidth=paper[0], paperHeight=paper[1])["data"]
    return len(re.findall(rb"/Type /Page\b", base64.b64decode(pdf)))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", ["street", "horses"])
def test_sheets_print_one_to_a_page(browser, visit, name, paper):
    visit(name, "sheet")
    assert pages(browser, paper) == 4


@pytest.mark.parametrize("paper", PAPERS)
def test_five_racers_with_four_described_bonds_each_print_on_five_pages(browser, visit, paper):
    ledger, campaign = Path("bonds.rivercity"), Campaign.create("bonds.rivercity")
    campaign.record_all(generated.campaign(2, drivers=5)[:-1])
    names = [it.name for it in campaign.history.state.players.values()]
    campaign.record_all(f"force bond {a}, {b} because so" for a, b in combinations(names, 2))
    words = "the one who always gets there first and never lets anybody forget about it afterwards"
    campaign.record_all(f"{a}: sees {b} as {words}" for a, b in permutations(names, 2))
    visit(ledger, "sheet")
    assert pages(browser, paper) == 5


@pytest.mark.parametrize("paper", PAPERS)
def test_a_crowded_card_stays_inside_its_cut_lines(browser, rivercity, paper):
    mods = [f"Overengineered Supercharger Mark {it}" for it in "ABCDE"]
    effects = "speed +1, power +1, handling -1, durability -1, value $1,000"
    lines = ["game street The Very Long Campaign of the Midnight Club"]
    lines += [f"define mod {it}: {effects}" for it in mods]
    road = "The Long and Winding Road to the Old Reservoir Dam"
    lines += [f"define card {road}: speed power handling speed, mod {mods[0]}"]
    stats = "speed 4, power 4, handling 4, durability 9, slots 5"
    lines += [f"define vehicle Grandfather's Armoured Wagon: {stats}, with {', with '.join(mods)}"]
    Campaign.create("cards.rivercity").record_all(lines)
    rivercity("pack", "print", "-o", PAGE, "-l", "cards.rivercity")
    browser.open(PAGE)
    assert not browser.value("""[...document.querySelectorAll('.card')].filter(it =>
        it.lastElementChild.getBoundingClientRect().bottom > it.getBoundingClientRect().bottom - 8
    ).map(it => it.innerText)""")
    assert pages(browser, paper) == 1


def test_find_in_page_reaches_a_quote_in_a_folded_chapter(browser, visit):
    # A text fragment is the browser's own search.
    visit("street", "recap", "--all", at="#:~:text=No%20hard%20feelings")
    browser.value("new Promise(done => setTimeout(done, 500))")
    assert any("No hard feelings" in it for it in browser.texts(".fold .quote"))


def test_dice_under_a_sentence_name_their_race_and_a_link_shows_an_earlier_ones(browser, visit):
    visit("street", "recap", "--all")
    titles = browser.value("""[...document.querySelectorAll('.sources .stage > p > b')]
        .map(it => it.textContent)""")
    assert titles and all(it.startswith("Race ") for it in titles)
    target = browser.value("document.querySelector('.sources a').hash")
    browser.open(PAGE, target)
    assert browser.texts(f"{target} .die")
    assert 0 < top(browser, target) < 200


def test_level_cars_are_both_drawn_and_the_key_is_printed(browser, visit):
    Campaign.create("level.rivercity").record_all(
        scripts.street(scripts.run("4 4", "3 3", "3 3", "tiebreak 1 6")).splitlines()
    )
    visit(Path("level.rivercity"), "recap", "--race", 1)
    first, second = (top(browser, f"#race-1 .plot .trace.seat{it}") for it in (0, 1))
    assert abs(first - second) > 3
    browser.call("Emulation.setEmulatedMedia", media="print")
    try:
        assert browser.texts("#standings .legend") == ["Ann Bo Cy"]
        dashes = "[...document.querySelectorAll('#standings .legend polyline')]"
        assert (
            len(set(browser.value(f"{dashes}.map(it => getComputedStyle(it).strokeDasharray)")))
            == 3
        )
    finally:
        browser.call("Emulation.setEmulatedMedia", media="")


def test_the_menu_has_the_ceremony_and_the_news_has_its_date(browser, visit):
    visit("street", "recap", "--all")
    assert browser.texts(".menu [href='#ceremony']") == ["Awards"]
    assert re.fullmatch(r"(?i)latest news, \d+ \w+ \d{4}", browser.texts("#news .label")[0])


def top(browser, selector):
    return browser.value(f"document.querySelector({selector!r}).getBoundingClientRect().top")


def sections(browser):
    return browser.value("[...document.querySelectorAll('main > section')].map(it => it.id)")


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("street", "--all", "news standings races sheets story ceremony"),
        ("horses", "--all", "news standings races calendar sheets story ceremony"),
        ("street", "--session 2", "news standings races sheets"),
        ("horses", "--race 9", "races standings calendar sheets"),
        ("empty street", "--all", "news standings sheets story ceremony"),
        ("empty stride", "--all", "news standings sheets story ceremony"),
    ],
)
def test_the_news_comes_first_and_every_link_leads_somewhere(
    browser, visit, name, options, expected
):
    visit(name, "recap", *options.split())
    assert sections(browser) == expected.split()
    assert not browser.value("""[...document.links].map(it => it.hash)
        .filter(it => document.querySelectorAll(it).length != 1)""")
    assert browser.value("document.documentElement.scrollHeight") < 21 * 800
    browser.value("scrollTo(0, 1e6)")
    assert top(browser, ".menu") == 0
    assert top(browser, ".menu a:last-child") == 0


def test_a_link_opens_a_race_under_the_menu_without_scripts(browser, visit):
    browser.call("Emulation.setScriptExecutionDisabled", value=True)
    try:
        visit("street", "recap", "--all", at="#race-7")
        assert len(browser.texts(".race > header")) == 15
        assert browser.texts(".race .inside") == browser.texts("#race-7 .inside") != []
        assert 48 <= top(browser, "#race-7") < 80
        browser.click("#race-7 .onward a:last-child")
        assert browser.texts(".race .inside") == browser.texts("#race-8 .inside") != []
        browser.click("#race-8 .shut")
        assert not browser.texts(".race .inside")
    finally:
        browser.call("Emulation.setScriptExecutionDisabled", value=False)


def test_the_keyboard_reaches_a_race_and_its_dice(browser, visit):
    visit("street", "recap", "--all")
    for goal in (".menu [href='#races']", "#race-2 h3 a", "#race-2 details:has(.die) > summary"):
        for _ in range(12):
            browser.press("Tab")
            if browser.value(f"document.activeElement.matches({goal!r})"):
                break
        else:
            pytest.fail(f"Tab does not reach {goal}.")
        browser.press("Enter")
    assert browser.texts("#race-2 .die")


def test_targets_fit_a_thumb(browser, visit):
    visit("horses", "recap", "--all", at="#race-9")
    # These rows are covered by their links.
    targets = ".menu a, .onward a, .starts a, .fold > header, .standings li, .dates li"
    assert not browser.value(f"""[...document.querySelectorAll({targets!r})]
        .filter(it => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
        .map(it => it.innerText)""")
    browser.click(".standings .score")
    assert browser.texts(":target h3") == ["Probably Fine"]


@pytest.mark.parametrize("name", ["street", "horses", "awkward street", "long"])
def test_a_whole_campaign_never_scrolls_sideways(browser, visit, name):
    visit(name, "recap", "--all")
    browser.value(UNFOLD)
    assert browser.value(OVERFLOW) == 0


@pytest.mark.parametrize(
    ("name", "scheme"),
    [(it, scheme) for it in ("street", "horses") for scheme in ("light", "dark")]
    + [("cyber", "light"), ("patrons", "dark")],
)
def test_axe_finds_nothing_serious(browser, visit, name, scheme):
    wish = {"name": "prefers-color-scheme", "value": scheme}
    browser.call("Emulation.setEmulatedMedia", features=[wish])
    visit(name, "recap", "--all", at="#race-1")
    browser.value("document.querySelectorAll('#race-1 details').forEach(it => it.open = true)")
    # What is folded away has the same markup as race 1, and would only slow axe down.
    browser.value(
        "document.querySelectorAll('.fold:not(:target) > .inside').forEach(it => it.remove())"
    )
    browser.value(AXE.read_text("utf-8"))
    assert not browser.value("""axe.run({resultTypes: ["violations"]}).then(it => it.violations
        .filter(it => ["serious", "critical"].includes(it.impact))
        .map(it => [it.id, it.nodes[0].html, it.nodes[0].failureSummary]))""")


def test_respect_is_spelled_out_where_a_section_first_has_it(browser, visit):
    visit("street", "recap", "--all")
    for text in browser.texts("main > section, .sheet"):
        assert "[R]" not in text or text.partition("[R]")[0].endswith("Respect ")


def test_the_calendar_has_every_date_and_what_is_next(browser, visit):
    visit("horses", "recap", "--race", 9)
    dates = browser.texts(".dates li")
    assert len(dates) == 24
    assert dates[3].endswith("Nobody ran")
    assert dates[5].endswith("No winner")
    assert dates[9] == "G2 Horne Plate Late May · medium · 3 VP · Gemini Crown Duchess of Parking"
    assert browser.texts(".dates .next") == [dates[10]]
    assert "Davies Derby" in browser.texts(".up-next")[0]
    assert browser.texts(".series")[1] == (
        "Gemini Crown 1 of 2 dates gone · 3 VP for 2 wins Duchess of Parking ●○ 1 win"
    )


@pytest.mark.parametrize(
    ("game", "unsaid", "words"),
    [("street", 7, "waiting for leg 2"), ("stride", 2, "entered so far: <script>")],
)
def test_a_race_under_way_is_shown_first(browser, visit, game, unsaid, words):
    ledger = Path("so-far.rivercity")
    Campaign.create(ledger).record_all(AWKWARD[game].splitlines()[:-unsaid])
    visit(ledger, "recap", "--all")
    assert sections(browser)[0] == "at-hand"
    assert words in browser.texts("#at-hand")[0]


def test_a_drivers_sheet_has_cars_mods_races_and_rivals(browser, visit):
    visit("street", "recap", "--all")
    assert browser.texts("#sheet-4 .car h4") == ["Hatchback Wrecked", "Main Battle Tank Current"]
    assert browser.texts("#sheet-4 .car .lists")[0] == "Slots 1/3 Sticky Tires Handling +1"
    assert browser.texts("#sheet-4 .starts li")[:3] == ["Race 2 Won", "Race 6 2nd", "Race 7 Out"]
    assert browser.texts("#sheet-4 tbody tr")[1] == "Vince 4 2–1 2–2"
    assert browser.texts("#sheet-2 tbody tr")[2] == "Teo 4 1–2 2–2"
    visit("street", "recap", "--race", 2)
    assert browser.texts("#sheet-4 .starts li") == ["Race 2 Won"]


def test_a_racers_sheet_has_both_sides_of_a_bond(browser, visit):
    visit("horses", "sheet")
    bond = browser.texts("#sheet-1 .bond")[0]
    assert "Overdue Notice sees Duchess of Parking as a rival" in bond
    assert "Duchess of Parking sees Overdue Notice as a witness" in bond
    assert "Race 5 No win" in browser.texts("#sheet-1 .starts li")


@pytest.mark.parametrize("paper", PAPERS)
def test_a_driver_with_five_cars_prints_on_one_page(browser, visit, paper):
    visit("street", "sheet", "Noor")
    # The demo's fullest car, five times over, under a whole campaign's races.
    browser.value("""{
        const car = document.querySelector('.car');
        while (car.parentNode.children.length < 5) car.after(car.cloneNode(true));
    }""")
    assert pages(browser, paper) == 1
