"""A table's own folder of phrasings."""

import pytest

from ledger import LedgerError
from narrator.story import phrasebook
from tests.narrator.story.campaigns import teller, text
from tests.narrator.story.scripts import race, street
from tests.table import Table

VIEW = Table(street("turn\nAnn: say One.\nAnn: say Two.\nBo: say Three.")).view

RACED = Table(street(race("Ann", "Bo"))).view


@pytest.fixture
def tell(tmp_path):
    def tell(template, voice="plain", file=None, view=VIEW):
        path = tmp_path / (file or f"{voice}.jinja")
        path.parent.mkdir(exist_ok=True)
        path.write_text(template, encoding="utf-8")
        return text(teller(view, voice, tmp_path).session())

    return tell


def test_a_section_replaces_the_built_in_lines(tell):
    story = tell("[quote]\n{{ who }} yelled {{ text }}")
    assert story.count("yelled") == 3
    assert "said" not in story


def test_a_section_with_a_plus_adds_to_them(tell):
    story = tell("[+quote]\n{{ who }} yelled {{ text }}")
    assert "yelled" in story
    assert "said" in story


def test_the_built_in_lines_word_what_no_condition_fits(tell):
    story = tell("[quote]\nif who.name == 'Bo': {{ who }} yelled {{ text }}")
    assert "Bo yelled Three." in story
    assert story.count("yelled") == 1
    assert "One" in story
    assert "Two" in story


def test_a_new_voice_falls_back_on_plain(tell, tmp_path):
    story = tell("# A gull.\n[quote]\nSquawk, {{ who }}.", "gull", "street/gull.jinja")
    assert "Squawk, Ann." in story
    assert "Coupe" in story
    assert "gull" in phrasebook.voices("street", tmp_path)
    assert "gull" not in phrasebook.voices("stride", tmp_path)


def test_a_tables_line_for_a_fact_wins_over_the_built_in_beat(tell):
    assert "Ann 12, Bo 6" in tell("", view=RACED)
    story = tell("[result/margin]\n{{ who }} by {{ gap }}, folks.", view=RACED)
    assert "Ann by 6, folks." in story
    assert "Ann 12, Bo 6" not in story


def test_a_tables_line_is_used_for_a_fact_that_no_beat_tells(tell):
    assert "Swing at the Strip." in tell("[turning/swing]\nSwing at {{ card }}.", view=RACED)


def test_a_table_can_write_a_beat_and_it_wins_over_their_line_for_the_fact(tell):
    beat = "[beat/result/margin]\nThe board read {{ score }} to {{ rival_score }}."
    story = tell(f"{beat}\n[result/margin]\n{{{{ who }}}} won, folks.", view=RACED)
    assert "The board read 12 to 6." in story


@pytest.mark.parametrize(
    "line",
    [
        "{{ who",
        "{{ nobody }}",
        "{{ none }}",
        "{{ who|no_such_filter }}",
        "if nobody: Hello.",
        "if who ==: Hello.",
        "{{ 7 * 7 }}",
        "{{ who.__class__ }}",
        "{{ range(3) }}",
        "{{ [].append(1) }}",
        "{% include 'plain.jinja' %}",
    ],
)
def test_a_faulty_or_unsafe_line_is_named_by_file_and_line(tell, line):
    with pytest.raises(LedgerError, match=r"plain\.jinja:3: this template failed"):
        tell(f"# Ours.\n[quote]\n{line}")


@pytest.mark.parametrize(
    ("template", "message"),
    [("\n[qoute]\nHello.", r"plain\.jinja:2: no kind of fact"), ("Hello.", r"plain\.jinja:1: ")],
)
def test_a_line_outside_any_known_section_is_named(tell, template, message):
    with pytest.raises(LedgerError, match=message):
        tell(template)


def test_a_missing_folder_or_voice_is_explained(tmp_path):
    with pytest.raises(LedgerError, match="no folder"):
        teller(VIEW, None, tmp_path / "gone")
    with pytest.raises(LedgerError, match="No voice is called"):
        teller(VIEW, "gull")


def test_a_tables_lines_for_a_race_are_told_in_the_order_of_its_legs(tell):
    notes = "turn\nrace Ann, Bo\ncourse Strip, Strip\nstart 3 2\nleg 4 2\nleg 1 7"
    lines = "[start/lead]\nOff they go.\n[leg/overtake]\nAnd by."
    story = tell(lines, view=Table(street(notes)).view)
    assert story.index("Off they go.") < story.index("And by.")
