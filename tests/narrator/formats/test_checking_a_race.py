"""A race on the page, checked as a player would: by its dice, and by its charts."""

import re
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import pytest

from ledger import Campaign
from tests.narrator.formats.browser import PROGRAM, Browser

pytestmark = pytest.mark.skipif(not PROGRAM, reason="Chromium is not on the PATH.")

STREET = """\
game street Checks
define card Bend: handling handling
define vehicle Coupe: speed 4, power 6, handling 6, durability 3, price $900
driver Dana: skill 3, cash $500, car Coupe
driver Eli: skill 3, cash $500, car Coupe
turn
race Dana, Eli
course Bend, Bend
start 3 3
"""
OPEN_ALL = "document.querySelectorAll('details').forEach(it => it.open = true), 0"
ROWS = "[...it.querySelectorAll('tr')].map(row => [...row.cells].map(it => it.innerText))"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    browser.resize(320)
    yield browser
    browser.close()


@pytest.fixture
def visit(rivercity, browser):
    def visit(ledger, race, opened=True):
        rivercity("recap", "--race", race, "-o", "page.html", "-l", ledger)
        browser.open(Path("page.html"))
        if opened:
            browser.value(OPEN_ALL)

    return visit


@pytest.fixture
def each(browser):
    def each(selector, expression="it.textContent"):
        return browser.value(
            f"[...document.querySelectorAll({selector!r})].map(it => {expression})"
        )

    return each


@pytest.fixture
def played(tmp_path):
    def played(*lines):
        path = tmp_path / "checks.rivercity"
        Campaign.create(path).record_all([*STREET.splitlines(), *lines])
        return path

    return played


@pytest.mark.parametrize("race", [9, 14, 18])
def test_stride_shows_the_doubling_and_the_threshold(visit, ledgers, each, race):
    visit(ledgers("horses"), race)
    tables = each(".die-by-die .stage", ROWS)
    for head, *rows in tables:
        assert head == ["Against", "Start, gains", "Die", "Result", "Counts", "Points"]
        assert "x2" in [row[4] for row in rows]
    scores = sorted((sum(int(row[5]) for row in rows) for _, *rows in tables), reverse=True)
    assert list(map(str, scores)) == each(".race .score")
    opened = each(".prose .stage")
    assert opened
    assert all(re.search(r"Score \d+.*a win needs \d+", it) for it in opened)


@pytest.mark.parametrize(("name", "race"), [("street", 7), ("street", 11), ("horses", 9)])
def test_the_page_shows_what_audit_shows(rivercity, visit, ledgers, each, name, race):
    report = rivercity("audit", race, "-l", ledgers(name)).stdout
    audit = " ".join(it for it in report.split() if it != "table")
    visit(ledgers(name), race)
    shown = [
        *(" ".join(" ".join(row).split()) for it in each(".race .stage", ROWS) for row in it[1:]),
        *(it.removeprefix(f"Race {race}: ") for it in each(".race .stage > p:first-child b")),
        *(it.removeprefix("Running totals: ") for it in each(".race .stage > p:last-child")),
    ]
    assert shown
    assert [it for it in shown if it not in audit] == []


def test_street_names_the_leg_the_target_the_damage_and_the_totals(visit, played, each):
    visit(played("leg 18 33", "leg 11 33"), 1)
    assert each(".die-by-die .stage", ROWS)[1][2] == ["Dana", "Handling 6", "8", "0", "1 damage"]
    leg = each(".die-by-die .stage")[1]
    assert "Leg 1, Bend" in leg
    assert "Running totals: Dana 5 (Durability 2), Eli 6 (Durability 3)." in leg
    assert each(".race .measure") == ["Race total"]


def test_a_round_typed_car_by_car_is_one_table(visit, played, each):
    visit(played("leg 33 33", "Dana: roll 11", "Eli: roll 55"), 1)
    assert "Leg 2, Bend #11, #12" in each(".die-by-die .stage")[2]
    titles = each(".sources", "[...it.querySelectorAll('.stage p b')].map(it => it.innerText)")
    assert max(it.count("Race 1: Leg 2, Bend") for it in titles) == 1


def test_a_total_without_dice_is_unverified(visit, played, each):
    visit(played("leg =7 33", "leg 11 33"), 1)
    assert each(".die-by-die .stage", ROWS)[1][1] == ["Dana", "", "", "7", "unverified"]


def test_a_stride_score_without_dice_says_so(visit, each, tmp_path):
    path, racer = tmp_path / "s.rivercity", "racer Ann: speed 4, stamina 3, power 3, tactics 2"
    training = ["turn", "Ann: train speed 3 3"] * 5
    Campaign.create(path).record_all(
        ["game stride S", "pack horses", racer, *training, "turn", "card 8H", "Ann: race =9"]
    )
    visit(path, 1)
    assert (
        "No dice on record.Score 9, with Speed and Power doubled; a win needs"
        in each(".die-by-die .stage")[0]
    )


def test_two_dice_alike_make_one_sentence(rivercity, played):
    audit = " ".join(rivercity("audit", "-l", played("leg 44 34", "leg 66 66")).stdout.split())
    sentences = re.findall(r"Had .*?\.", audit)
    assert sum("Dana's 4" in it and "have won" in it for it in sentences) == 1
    assert len(set(sentences)) == len(sentences)


@pytest.mark.parametrize("part", [".race .prose details:has(.stage)", ".die-by-die"])
def test_the_keyboard_opens_the_dice(browser, visit, ledgers, each, part):
    visit(ledgers("street"), 7, opened=False)
    assert not any(each(f"{part} .die", "it.checkVisibility()"))
    browser.value(f"document.querySelector('{part} summary').focus(), 0")
    browser.press("Enter")
    assert any(each(f"{part} .die", "it.checkVisibility()"))


@pytest.mark.parametrize("race", [7, 11])
def test_the_gap_is_to_a_car_that_is_still_running(visit, ledgers, each, race):
    visit(ledgers("street"), race)
    chart = ".race .chart:first-child"
    zero = dict(each(f"{chart} .rows text", "[it.textContent, it.getAttribute('y')]"))["0"]
    lines = each(f"{chart} polyline", "it.getAttribute('points').trim().split(' ')")
    running = [it for it in lines if it[-1].startswith("100")]
    crosses = each(f"{chart} .cross", "it.getAttribute('x')")
    assert crosses
    for x in crosses:
        assert any(f"{x[:-1]},{zero[:-1]}" in points for points in running)
    assert "still running" in each(chart)[0]


@pytest.mark.parametrize(("name", "race"), [("street", 7), ("horses", 9), ("long", 1)])
def test_labels_are_whole_legible_and_apart_and_all_fits(visit, ledgers, each, name, race):
    visit(ledgers(name), race)
    assert min(each(".plot text", "it.getBoundingClientRect().height")) >= 12
    assert "…" not in "".join(each(".chart"))
    assert all(each(".chart .axis"))
    boxes = "[...it.children].map(it => it.getBoundingClientRect().toJSON())"
    for labels in each(".plot .columns", boxes):
        first_line = [it for it in labels if it["top"] == labels[0]["top"]]
        assert all(a["right"] < b["left"] for a, b in pairwise(first_line))
    assert max(each(".stage, .board, html", "it.scrollWidth - it.clientWidth")) == 0


def test_chances_that_miss_100_percent_say_why(visit, ledgers, each):
    visit(ledgers("horses"), 9)
    chances = each(".race .chart")[1]
    assert "no score is high enough, and nobody wins" in chances
    assert "a tie is a win for each" in chances
    assert "(1) Duchess of Parking, (2) Second Breakfast" in chances


def test_no_name_is_in_another_players_colour(visit, ledgers, each):
    visit(ledgers("street"), 11)
    names = each(".race .prose summary b, .race .first b", "getComputedStyle(it).color")
    assert set(names) == set(each("body", "getComputedStyle(it).color"))


def test_respect_is_spelled_out_beside_its_sign(visit, ledgers, each):
    visit(ledgers("street"), 7)
    assert "+8 Respect [R]" in each(".race .first")[0]
    assert "Respect [R]" in each("figcaption")


def test_a_sentence_about_many_races_links_to_the_earlier_ones(rivercity, browser, ledgers, each):
    rivercity("recap", "--all", "-o", "page.html", "-l", ledgers("street"))
    browser.open(Path("page.html"))
    assert all(each(".sources a", "!!document.querySelector(it.hash)"))
    target = each(".sources a", "it.hash")[0] + " .die"
    assert not any(each(target, "it.checkVisibility()"))
    browser.value("document.querySelector('.sources a').click(), 0")
    assert set(each(target, "it.checkVisibility()")) == {True}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["street", "horses", "cyber", "patrons"])
def test_axe_finds_nothing_in_an_opened_race(browser, visit, ledgers, name, scheme):
    preference = {"name": "prefers-color-scheme", "value": scheme}
    browser.call("Emulation.setEmulatedMedia", features=[preference])
    visit(ledgers(name), 1)
    browser.value((files("axe_playwright_python") / "axe.min.js").read_text("utf-8") + ";0")
    run = "axe.run('.race').then(it => it.violations.map(it => [it.id, it.nodes[0].html]))"
    assert browser.value(run) == []
