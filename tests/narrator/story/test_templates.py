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
    assert "—Ann" not in story


def test_a_section_with_a_plus_adds_to_them(tell):
    story = tell("[+quote]\n{{ who }} yelled {{ text }}")
    assert "yelled" in story
    assert "—" in story


def test_the_built_in_lines_word_what_no_condition_fits(tell):
    story = tell("[quote]\nif who.name == 'Bo': {{ who }} yelled {{ text }}")
    assert "Bo yelled Three." in story
    assert story.count("yelled") == 1
    assert "One" in story
    assert "Two" in story


def test_a_new_voice_falls_back_on_plain(tell, tmp_path):
    story = tell("# A gull.\n[quote]\nSquawk, {{ who }}.", "gull", "street/gull.jinja")
    assert "Squawk, Ann." in story
    assert "$900" in story
    assert "gull" in phrasebook.voices("street", tmp_path)
    assert "gull" not in phrasebook.voices("stride", tmp_path)


def test_a_section_changes_only_the_parts_that_it_has(tell):
    story = tell("[result]\npayoff: {{ who }} by {{ score }}, folks.", view=RACED)
    assert "Ann by 12–6, folks." in story
    assert "## Ann beats Bo, 12–6" in story


def test_a_section_of_release_one_is_named_with_the_way_to_upgrade(tell):
    with pytest.raises(LedgerError, match="no section is called “beat/news/usual”") as caught:
        tell("[beat/news/usual]\nSquawk: {{ news }}.")
    assert "“Have voice files” in CHANGELOG.md" in caught.value.hint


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
    [
        ("\n[qoute]\nHello.", r"plain\.jinja:2: no section is called “qoute”"),
        ("Hello.", r"plain\.jinja:1: "),
    ],
)
def test_a_line_outside_any_known_section_is_named(tell, template, message):
    with pytest.raises(LedgerError, match=message):
        tell(template)


def test_a_missing_folder_or_voice_is_explained(tmp_path):
    with pytest.raises(LedgerError, match="no folder"):
        teller(VIEW, None, tmp_path / "gone")
    with pytest.raises(LedgerError, match="No voice is called"):
        teller(VIEW, "gull")
