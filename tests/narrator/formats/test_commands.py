import re
import shlex
from pathlib import Path

import pytest

from ledger import Campaign
from narrator.formats import citing
from tests.ledgers import unwrapped

WORDY = ["text", "markdown", "chat", "discord", "html"]


@pytest.fixture
def worked(rivercity, ledgers, monkeypatch):
    monkeypatch.setenv("RIVERCITY_LEDGER", str(ledgers("worked")))
    return Campaign.open(ledgers("worked"))


@pytest.mark.parametrize("format", WORDY)
@pytest.mark.parametrize("command", ["recap", "recap --race 1", "recap --all", "ceremony"])
def test_every_format_carries_the_seal(rivercity, worked, command, format):
    assert f"Seal: {worked.seal[:16]}" in rivercity(*command.split(), "--format", format).stdout


@pytest.mark.parametrize("game", ["street", "stride"])
@pytest.mark.parametrize("format", [*WORDY, "png"])
def test_a_campaign_with_nothing_in_it_can_be_told(rivercity, ledgers, game, format):
    for command in ("recap", "ceremony"):
        assert rivercity(command, "--format", format, "-l", ledgers(f"empty {game}")).stdout_bytes


@pytest.mark.parametrize(
    "options",
    ["--race 1 --all", "--race 0 --session 1", "--session 1 --all", "--json --format png"],
)
def test_options_that_clash_are_wrong_usage(rivercity, worked, options):
    assert not rivercity("recap", *options.split(), status=2).stdout


@pytest.mark.parametrize("options", ["--race 0", "--race 2", "--session 0", "--voice nobody"])
def test_what_is_not_there_is_refused(rivercity, worked, options):
    assert rivercity("recap", *options.split(), "-o", "out.html", status=1).stderr
    assert not Path("out.html").exists()


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.md", b"# "), ("a.HTML", b"<!doctype"), ("a.png", b"\x89PNG"), ("a.json", b"{")],
)
def test_the_format_follows_the_suffix(rivercity, worked, name, start):
    rivercity("recap", "-o", name)
    assert Path(name).read_bytes().startswith(start)


def test_a_format_that_is_given_beats_the_suffix(rivercity, worked):
    rivercity("recap", "--format", "text", "-o", "a.html")
    assert Path("a.html").read_text("utf-8") == rivercity("recap").stdout


def test_cite_puts_the_entries_after_each_sentence_and_lists_their_lines(rivercity, worked):
    text = unwrapped(rivercity("recap", "--race", 1, "--cite").stdout)
    lines = dict(worked.view().lines())
    for sentence in rivercity.json("recap", "--race", 1)["sentences"]:
        assert f"{sentence['text']} [{citing.ranges(sentence['entries'])}]" in text
        assert all(f"Entry {it}: {lines[it]}" in text for it in sentence["entries"])
    assert text.endswith(worked.seal[:16])


def test_entries_in_a_row_are_cited_as_a_range():
    assert citing.ranges([9, 3, 7, 8, 3]) == "3, 7-9"


def test_an_earlier_session_shows_the_standings_of_its_time(rivercity, ledgers):
    ledger = ("-l", ledgers("street"))
    text = rivercity("recap", "--session", 1, "--format", "chat", *ledger).stdout
    for row in rivercity.json("standings", "--turn", 5, *ledger):
        assert f"{row['name']}: {row['respect']} [R]" in text


@pytest.mark.parametrize("name", ["street", "horses"])
def test_the_page_charts_every_race_and_holds_the_ceremony(rivercity, ledgers, name):
    view = Campaign.open(ledgers(name)).view()
    page = rivercity("recap", "--all", "--format", "html", "-l", ledgers(name)).stdout
    assert page.count("<figcaption>Chance to win") == len(view.races)
    assert page.count('class="award keepsake"') == page.count('class="sheet ') == 4
    assert "Garm" in page
    assert "unofficial" in page


def test_one_sheet_can_be_printed(rivercity, worked):
    rivercity("sheet", "Jun", "--format", "html", "-o", "sheet.html")
    assert re.findall("<h3>(.*)</h3>", Path("sheet.html").read_text("utf-8")) == ["Juniper"]


@pytest.mark.parametrize("game", ["street", "stride"])
def test_the_demo_runs_twice_and_its_suggestions_work(rivercity, game):
    text = rivercity("demo", game).stdout
    assert rivercity("demo", game).stdout == text
    assert {it.suffix for it in Path().iterdir()} == {".rivercity", ".html"}
    suggestions = re.findall(r"(?m)^  rivercity (.*)", text)
    assert suggestions
    for command in suggestions:
        rivercity(*shlex.split(command))


def test_the_demo_leaves_a_real_campaign_alone(rivercity, worked):
    before = worked.path.read_bytes()
    rivercity("demo", status=1)
    assert worked.path.read_bytes() == before
