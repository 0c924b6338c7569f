"""Notes as a notes app, a chat or a phone hands them over."""

import zipfile
from pathlib import Path

import pytest

from ledger import Campaign, LedgerError
from ledger.language import dice
from ledger.model.errors import Problems

LINES = [
    "game street Harbour",
    "define job Cook: $120",
    "driver Dana: job Cook, cash $300",
    "driver Marcus: job Cook, cash $1,000",
    "turn",
    "Marcus: work",
    "note Marcus works **late**: 雨，１０時！",
    "Dana: say 1. Never，ever: > that",
    "Dana: work",
    "Marcus: give $40 to Dana",
]
WRAPPINGS = [
    "- [x] {}",
    "* [ ] {}",
    "☑️ {}",
    "◦\t{}",
    "{n}. {}",
    "({n}) {}",
    "> > {}",
    "`{}`",
    "__{}__",
    "> {n}) - [X] {}",
    "\u2067{}\u2069",
    "{}\n---",
    "{}\n* * *\n>",
    "[19:02] Dana: {}",
    "19:02 Dana: {}",
    "\u200e[03/01/2027, 19:02:{n:02}] ~\u202fSaid: {}",
    "1/3/27, 7:02\u202fPM - +44 7700 900123: {}",
    "[19:02, 03.01.2027] Dana K.: - {}",
    "2027-01-03 19:02:11 <dana> {}",
    "[7:02 PM] **Dana**: {}",
    "Dana (19:02): {}",
    "Dana — Today at 7:02 PM\n{}",
    "Dana, [03.01.2027 19:02]\n{}",
]


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text):
    Path("notes.txt").write_text(text, encoding="utf-8", newline="")
    return "notes.txt"


def wrapped(wrapping, lines):
    return "\n".join(wrapping.format(line, n=n) for n, line in enumerate(lines, 1))


def commands(campaign):
    return [step.command for step in campaign.history.steps]


def imported(text, name="pasted"):
    campaign = Campaign.create(Path(f"{name}.rivercity"))
    campaign.import_notes(write(text))
    return campaign


def problems(text):
    with pytest.raises(Problems) as caught:
        imported(text)
    return caught.value.refusals


@pytest.fixture
def clean():
    return commands(imported("\n".join(LINES), "clean"))


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_wrapped_notes_read_the_same_and_may_grow(clean, wrapping):
    campaign = imported(wrapped(wrapping, LINES[:7]))
    assert campaign.import_notes(write(wrapped(wrapping, LINES))).added == 3
    assert commands(campaign) == clean


@pytest.mark.parametrize("end", ["\r", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_any_line_break_ends_a_line(clean, end):
    assert commands(imported(end.join(LINES))) == clean


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Dana: job Cook, cash $300", "Dana：job Cook，cash ＄３００"),
        ("Dana: say", "１．Dana：say"),
        ("turn\nMarcus: work", "turn；Marcus：work。"),
        ("Marcus: work", "**Marcus:** work"),
        ("Marcus: give $40", "*Marcus*: give **$40**"),
        ("note ", "**note** "),
        ("Dana: work", "19:02 Dana: work"),
        ("Dana: say", "19:02 Dana: say"),
        ("Marcus: work", "19:02 Dana: Marcus works"),
        ("game street", "Game: Street by Street -"),
    ],
)
def test_marks_inside_a_line(clean, old, new):
    text = "\n".join(LINES).replace(old, new)
    campaign = imported(text)
    assert commands(campaign) == clean
    assert campaign.import_notes(write(text + "\nturn")).added == 1


def test_a_line_that_reads_as_typed_keeps_its_number():
    names = "game street Cup\ndriver FC\ndriver 1. FC\nturn\n"
    campaign = imported(names + "1. FC: adjust cash +5 because a\n2. 1. FC: say Hello")
    state = campaign.history.state
    assert [state.name(it) for it in state.players] == ["FC", "1. FC"]
    assert [step.text[:6] for step in campaign.history.steps[-2:]] == ["1. FC:"] * 2


def test_a_player_who_sends_the_tables_line_is_not_part_of_it():
    lines = ["game stride Cup", "pack horses"]
    lines += [f"racer {it}: speed 4, stamina 3, power 3, tactics 2" for it in ("Ash", "Bay", "Cob")]
    lines += ["turn", "Bay: train speed 3 4", "Cob: train speed 3 4", "bond Bay, Cob"]
    pasted = imported(wrapped("[19:02] Ash: {}", lines))
    assert commands(pasted) == commands(imported("\n".join(lines), "clean"))


def test_ticking_the_boxes_is_no_edit(clean):
    campaign = imported(wrapped("- [ ] {}", LINES[:7]))
    campaign.import_notes(write(wrapped("- [x] {}", LINES)))
    assert commands(campaign) == clean


def test_an_edit_inside_the_wrapping_is_noticed():
    text = wrapped("[19:02] Dana: {}", LINES)
    with pytest.raises(Problems) as caught:
        imported(text).import_notes(write(text.replace("$40", "$50")))
    assert caught.value.refusals[0].hint.about["line"] == "Marcus: give $50 to Dana"


def test_text_above_the_game_line_is_skipped_with_a_warning(rivercity):
    title = "Game night\nbring snacks\n"
    told = rivercity("import", write(title + "\n".join(LINES[:7]))).stderr
    assert "notes.txt:1: Skipped 2 lines above the `game` line." in told
    told = rivercity("import", write(title + "\n".join(LINES))).stderr
    assert "Added 3 new lines to harbour.rivercity" in told


@pytest.mark.parametrize("first", ["", "street by street Harbour", "game stret Harbour", "Monday"])
@pytest.mark.parametrize("wrapping", ["{}", "[19:02] Dana: {}"])
def test_other_problems_are_reported_without_a_game_line(first, wrapping):
    found = problems(wrapped(wrapping, [first, *LINES[1:], "turn 5", "Marcsu: work", "turn 6"]))
    assert [it.place for it in found] == [f"notes.txt:{n}" for n in (1 if first else 2, 11, 12)]


def test_a_loose_game_line_is_spelled_out():
    (found,) = problems("Stride by Stride: Spring\npack horses")
    assert found.suggestion == "game stride Spring"


def test_a_phones_dash_is_two_unrolled_dice():
    assert dice.tokens("8— 456") == dice.tokens("8-- 456")


def test_rich_text_is_refused_as_such(rivercity):
    write(r"{\rtf1\ansi game street Harbour\par}")
    with zipfile.ZipFile("notes.docx", "w") as document:
        document.writestr("word/document.xml", "<w:t>game street Harbour</w:t>")
    for name in ("notes.txt", "notes.docx"):
        assert "is rich text" in rivercity("import", name, status=1).stderr


def test_a_soft_return_does_not_join_two_lines_into_a_note():
    with pytest.raises(LedgerError, match="U\\+2028"):
        imported("\n".join(LINES)).record("note Rain.\u2028turn")


@pytest.mark.parametrize(
    "heading",
    ["Marcus  20:48 Uhr", "Marcus\n  8:47 PM", "Marcus [RACE], Server Tag: RACE — 8:47 PM"],
)
def test_a_message_is_not_given_to_the_sender_before(heading):
    campaign = imported("\n".join([*LINES[:5], "Dana  [8:45 PM]", "pass", heading, "work"]))
    assert [it["cash"] for it in campaign.view().sheets()] == [300, 1120]


def test_me_in_a_message_is_its_sender():
    campaign = imported("\n".join([*LINES[:5], "[20:45] Dana: marcus gave me $20"]))
    assert [it["cash"] for it in campaign.view().sheets()] == [320, 980]


def test_a_message_that_may_be_a_challenge_or_a_lone_race_is_refused_with_both():
    car = "define vehicle Van: speed 4, power 4, handling 4, durability 3"
    lines = [LINES[0], car, "driver Dana: car Van", "driver Tony: car Van", "turn"]
    (refusal,) = problems("\n".join([*lines, "[20:45] Dana: race tony"]))
    assert refusal.options == ["Dana: race tony", "race tony"]
