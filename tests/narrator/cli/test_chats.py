"""Chats and notes as their apps export them."""

from pathlib import Path

import pytest

from ledger import Campaign

PASTED = Path(__file__).parents[2] / "pasted"
TABLE = """game street Friday
pack starter
driver Ahmed: job Clerk, cash $900, car Coupe
driver Dana: job Clerk, cash $900, car Coupe
driver Race Queen: job Clerk
turn
"""


@pytest.fixture
def pasted(rivercity):
    """Import a chat after the table's set-up. Returns what it recorded, and what was said."""

    def pasted(chat, *flags, status=0):
        Path("chat.txt").write_text(TABLE + chat, encoding="utf-8")
        told = rivercity("import", "chat.txt", *flags, status=status).stderr
        if status:
            return [], told
        notes = rivercity("export", "--format", "notes").stdout
        return notes.split("\nturn")[1].splitlines()[1:], told

    return pasted


def commands(path, name):
    campaign = Campaign.create(name)
    campaign.import_notes(path)
    return [step.command for step in campaign.history.steps]


@pytest.mark.parametrize("path", sorted(PASTED.glob("chats/*")), ids=lambda it: it.stem)
def test_a_chat_means_what_its_first_line_says(rivercity, path):
    first, *lines = path.read_text(encoding="utf-8").splitlines()
    meant = first.removeprefix("# Means: ").replace("nothing", "").split("; ")
    Path("meant.txt").write_text("\n".join(lines[:5] + meant), encoding="utf-8")
    assert commands(path, "a") == commands("meant.txt", "b")


@pytest.mark.parametrize("path", sorted(PASTED.glob("notes/*")), ids=lambda it: it.stem)
def test_saved_notes_read_as_the_clean_ones(rivercity, path):
    assert commands(path, "a") == commands(PASTED / "notes/clean.txt", "b")


STAMPS = [
    "18.12.26, 20:45 - ",
    "18/12/26, 8:45\u202fp.\u00a0m. - ",
    "18/12/2026 8:45 da noite - ",
    "18.12.2026 klo 20.45 - ",
    "18-12-2026 20:45 - ",
    "2026-12-18, 20 h 45 - ",
    "2026/12/18 午後8:45 - ",
    "2026. 12. 18. 오후 8:45 - ",
    "2026년 12월 18일 오후 8:45, ",
    "١٨\u200f/١٢\u200f/٢٠٢٦، ٨:٤٥ م - ",
    "[18.12.2026, 8:45:10 ÖS] ",
    "[下午8:45, 2026/12/18] ",
    "[2026年12月18日 20:45] ",
]


@pytest.mark.parametrize("stamp", STAMPS)
def test_stamps_and_notices_are_known_by_their_shape(pasted, stamp):
    notices = ["Dana left", "Ahmed hat die Gruppe verlassen", "Dana: <Médias omis>"]
    chat = [*notices, "Dana: say Salut. <Ce message a été modifié>", "Game Master: Ahmed: work"]
    lines, told = pasted("\n".join(stamp + it for it in chat))
    assert lines == ["Dana: say Salut.", "Ahmed: work"]
    assert all(it in told for it in [*notices, "<Ce message a été modifié>"])


@pytest.mark.parametrize(
    ("chat", "meant"),
    [
        ("[20:45] Dana: ahmed buys a junker", "Ahmed: tune buy Junker"),
        ("[20:45] Dana: then ahmed buys a junker", "Ahmed: tune buy Junker"),
        ("[20:45] Dana: bought a junker", "Dana: tune buy Junker"),
        ("[20:45] ~ Dana K.: give $5 to Ahmed", "Dana: give $5 to Ahmed"),
        ("Race Queen — Heute um 20:45 Uhr\nwork (bearbeitet)", "Race Queen: work"),
        ("[20:45] Dana: note Rain (again)", "note Rain (again)"),
        ("race Ahmed, Dana\n[20:45] Dana: wager $5", "race Ahmed, Dana; Dana: wager $5"),
        (
            "Dana: pass\nAhmed: pass\n[20:45] Dana: others work",
            "Dana: pass; Ahmed: pass; Race Queen: work",
        ),
        ("Dana — 20:45\nnote Rain", "note Rain"),
        ("note Lights out — 20:45", "note Lights out — 20:45"),
    ],
)
def test_who_a_message_is_about(pasted, chat, meant):
    assert pasted(chat)[0] == meant.split("; ")


def test_an_iphones_notice_has_a_sender(pasted):
    lines, told = pasted("[18/12/2026, 20:45:10] Dana: \u200eDana left")
    assert lines == []
    assert "chat.txt:7: Left out" in told


def test_a_message_never_falls_to_the_one_who_has_yet_to_act(pasted):
    told = pasted("Dana: work\nRace Queen: work\n[20:45] Dana: work", status=1)[1]
    assert "chat.txt:9: " in told


@pytest.mark.parametrize("line", ["61.28", "12.28", "ahmed works — today 20:45"])
def test_a_line_is_not_dropped_for_looking_like_a_time(pasted, line):
    assert f"> {line}" in pasted(line, status=1)[1]


def test_headings_are_mentioned(pasted):
    assert "1 chat heading, of messages from “Pat”" in pasted("Pat — 8:45 PM\nAhmed: work")[1]


CHATTY = "[20:45] Pat: who has the pizza\n[20:46] Dana: work\n[20:47] Dana: lol\n"


def test_chatter_is_refused_without_a_terminal(pasted):
    told = pasted(CHATTY, status=1)[1]
    assert "chat.txt:7: " in told
    assert "chat.txt:9: " in told


def test_a_terminal_offers_to_leave_chatter_out_and_the_chat_may_grow(pasted, typing):
    questions = typing("y", "y")
    lines, told = pasted(CHATTY)
    assert lines == ["Dana: work"]
    assert "Leave out 2 messages" in questions[0]
    lines, told = pasted(CHATTY + "[20:48] Ahmed Example: work")
    assert lines == ["Dana: work", "Ahmed: work"]
    assert "Left out “[20:45] Pat: who has the pizza”" in told


def test_chatter_that_is_kept_stops_the_import(pasted, typing):
    typing("n")
    pasted(CHATTY, status=1)
    assert not list(Path().glob("*.rivercity"))
