"""Whatever a player is called, it is only ever text."""

import csv
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from ledger import Campaign
from narrator.formats import card, telling
from narrator.presenter import Presenter
from narrator.story.teller import Teller
from tests.ledgers import unwrapped
from tests.narrator.formats.tables import NAMES

PING = re.compile(r"@(everyone|here|\d)")
STORIES = ["recap", "recap --all --cite", "ceremony"]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def missing(text):
    return [name for name in NAMES if name not in unwrapped(text.replace("\u200b", ""))]


@pytest.fixture(params=["street", "stride"])
def ledger(request, ledgers):
    return ledgers(f"awkward {request.param}")


@pytest.fixture
def run(rivercity, ledger):
    return lambda command: rivercity(*command.split(), "-l", ledger).stdout


@pytest.mark.parametrize("command", [*STORIES, "sheet", "standings", "history", "audit", "luck"])
def test_in_the_terminal(run, command):
    assert not missing(run(command))


@pytest.mark.parametrize("format", ["markdown", "discord"])
@pytest.mark.parametrize("command", STORIES)
def test_in_markdown(run, command, format):
    text = run(f"{command} --format {format}")
    shown = Parsed(MarkdownIt().render(text))
    assert not missing(shown.text)
    assert shown.tags <= {"h1", "h2", "h3", "p", "strong", "em", "ul", "li", "blockquote"}
    assert not PING.search(text)


@pytest.mark.parametrize("command", STORIES)
def test_in_chat(run, command):
    text = run(f"{command} --format chat")
    assert not missing(text.replace("∗", "*")) and "*" not in text
    assert not PING.search(text)


@pytest.mark.parametrize("command", [*STORIES, "sheet"])
def test_on_the_page(run, command):
    page = Parsed(run(f"{command} --format html"))
    assert not missing(page.text)
    assert not page.tags & {"script", "i", "u"}


def test_on_the_cards(ledger):
    teller = Teller(Presenter(Campaign.open(ledger).view()).chronicle())
    for it in (
        telling.of_race(Presenter(teller.view), teller, 1),
        telling.of_session(Presenter(teller.view), teller, 1),
        telling.of_ceremony(Presenter(teller.view), teller),
    ):
        texts = ElementTree.fromstring(card.svg(it)).findall(".//{*}text")
        assert set(NAMES) <= {text.text for text in texts}
        assert not any(len(text) for text in texts)


def test_in_a_spreadsheet(run):
    cells = [cell for row in csv.reader(run("export --format csv").splitlines()) for cell in row]
    assert not missing(" ".join(cells))
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]
