import re
from types import SimpleNamespace

import pytest

from ledger import Campaign
from narrator import __main__, remedies
from narrator.cli import door, main
from tests.docs.examples import PAGES
from tests.docs.test_manual import commands
from tests.ledgers import first_lines


@pytest.fixture
def game(rivercity):
    lines = ["game street T", "driver Ann: cash $500", "driver Agent 007", "turn", "note a"]
    Campaign.create("t.rivercity").record_all(lines)
    return rivercity


@pytest.mark.parametrize("command", ["add", "amend 5 --yes", "insert 5 --yes"])
@pytest.mark.parametrize(
    "line",
    [
        "driver Bo: cash 00",
        "driver Bo: cash ,200",
        "Ann: adjust cash +,200 because luck",
        "define job Clerk: 000",
    ],
)
def test_an_eaten_amount_is_refused(game, command, line):
    assert "single quotes" in game(*command.split(), line, status=1).stderr
    assert len(Campaign.open("t.rivercity").history.entries) == 5


@pytest.mark.parametrize(
    "line", ["note 00 at 10:00", "Agent 007 says hi", "driver Unit 00", "driver Bo: cash 1,000"]
)
def test_other_noughts_are_let_be(game, line):
    game("add", line)


def test_every_example_is_safe_to_paste():
    texts = [it.read_text(encoding="utf-8") for it in PAGES] + [it.help for _, it in commands()]
    found = re.findall(r"(?m)(?:^\$ |^|Example: |run: )rivercity (.*)", "\n".join(texts))
    found += re.findall(r"`rivercity ([^`]*)`", "\n".join(texts))
    assert len(found) > 50
    for example in found:
        bare = re.sub(r"'[^']*'", "", example.partition(" #")[0])
        assert not re.search(r"[$`!?*;'&]", bare), example


@pytest.mark.parametrize(
    ("system", "text", "expected"),
    [
        ("posix", "wager $100", "'wager $100'"),
        ("nt", r"C:\games\t.rivercity", r"C:\games\t.rivercity"),
        ("nt", "O'Leary: work", '"O\'Leary: work"'),
        ("nt", "O'Leary: wager $100", "'O''Leary: wager $100'"),
    ],
)
def test_an_argument_is_quoted_for_the_shell(monkeypatch, system, text, expected):
    monkeypatch.setattr(remedies, "os", SimpleNamespace(name=system))
    assert remedies.quoted(text) == expected


def test_windows_expands_no_wildcards(monkeypatch):
    monkeypatch.setattr(__main__, "gc", SimpleNamespace(set_threshold=int, freeze=int))
    monkeypatch.setattr(main, "build", lambda only: dict)
    monkeypatch.setattr(door, "status_of", lambda command: command())
    with pytest.raises(SystemExit) as stop:
        __main__.main()
    assert stop.value.code["windows_expand_args"] is False


def test_a_lapsed_prize_is_restored_by_a_command_that_can_be_pasted(rivercity, start):
    start(first_lines(15) + "turn")
    assert "rivercity insert 17 'prize MOD'" in rivercity("add", "race Juniper").stderr
