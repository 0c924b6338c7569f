"""An aside is in no recap, and on no phone or board."""

from urllib.parse import urlsplit

import pytest

from ledger import Campaign, Request
from ledger.model import files
from tests.narrator.web.served import STREET, Client

SECRET = "aside door code 4711x"


def screens(table, phone):
    table.prompt.watch.poll()
    paths = ["/", "/story", urlsplit(table.links["board"]).path]
    return "".join(phone.request(it)[1] for it in paths)


@pytest.mark.parametrize(
    ("line", "action", "new"),
    [
        (SECRET, "amend", "aside door code 4712x"),
        (SECRET, "amend", "note The door opened."),
        (SECRET, "void", ""),
        (SECRET, "insert", "note The door opened."),
        (SECRET, "stand", "aside door code 4712x"),
        ("note door code 4711x", "amend", SECRET),
        ("Tom: pass", "insert", SECRET),
    ],
)
def test_no_screen_has_an_aside_or_a_correction_of_one(serve, line, action, new):
    table = serve([*STREET, line])
    dana, campaign = Client(table, "Dana"), Campaign.open(table.path)
    assert ("door code" in screens(table, dana)) == line.startswith("note")
    campaign.correct(campaign.plan([Request(action, len(STREET) + 1, new)]), "door code")
    shown = screens(table, dana)
    assert ("door code" in shown, f"#{len(STREET) + 2} " in shown) == (False, False)


@pytest.mark.parametrize("game", ["street", "stride"])
def test_no_recap_has_an_aside_wherever_it_falls(rivercity, tmp_path, game):
    notes = (files.shipped("ledger.campaigns") / f"demo-{game}.txt").read_text("utf-8")
    lines = [it for it in notes.splitlines() if it.strip() and not it.startswith("#")]
    path = tmp_path / "asides.rivercity"
    Campaign.create(path).record_all(each for it in lines for each in (it, SECRET))
    subjects = [["recap", "--all"], ["recap", "--race", 1], ["recap", "--turn", 1], ["ceremony"]]
    for subject in subjects:
        for form in (["--format", "html"], ["--format", "markdown"], ["--format", "chat"]):
            told = rivercity(*subject, *form, "--cite", "-l", path).stdout
            assert ("Seal" in told, "4711x" in told) == (True, False), (subject, form)


def test_an_aside_as_the_newest_entry_of_turn_1_is_not_quoted(rivercity, tmp_path):
    path = tmp_path / "first.rivercity"
    Campaign.create(path).record_all([*STREET, SECRET])
    for subject in ([], ["--all"]):
        page = rivercity("recap", *subject, "--format", "html", "-l", path).stdout
        assert ("Friday" in page, "4711x" in page) == (True, False)
