import doctest
import re

import pytest
from typer.main import get_command

import ledger
from ledger import games
from narrator.cli.main import build
from tests.docs.examples import PAGES, ROOT, refreshed, scratch_folder


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def commands(group=None, prefix=""):
    for name, command in (group or get_command(build())).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_example_is_stale(page):
    assert refreshed(page) == page.read_text(encoding="utf-8"), "Run `make docs`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_is_documented_and_its_help_has_an_example():
    for name, command in commands():
        assert re.search(rf"`{name}[` ]", read("commands.md")), name
        assert f"Example: rivercity {name}" in command.help


def test_every_option_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    options = [[*it.opts, *it.secondary_opts] for _, command in commands() for it in command.params]
    flags = [names for names in options if names[0].startswith("-")]
    assert [
        names for names in flags if not any(f"{it}" in manual for it in names if it[1] == "-")
    ] == []


@pytest.mark.parametrize("name", games.NAMES)
def test_every_verb_is_in_the_crib(name):
    grammar = games.load(name).grammar
    samples = " ".join(re.findall(r"`([^`]+)`", read(f"{name}.md") + read("notes.md")))
    verbs = {verb.name for verb in (*grammar.table_verbs.values(), *grammar.player_verbs.values())}
    assert verbs - set(samples.split()) == set()


@pytest.mark.parametrize("name", games.NAMES)
def test_every_switch_is_in_the_rulings_with_its_values(name):
    for key, switch in games.load(name).state_type.switches.items():
        values = ", ".join(f"`{value}`" for value in switch.values)
        assert f"| `{key}` | {values}" in read("rulings.md")


def test_the_python_api_is_as_documented():
    with scratch_folder():
        result = doctest.testfile(str(ROOT / "docs" / "python-api.md"), module_relative=False)
    assert result.attempted and not result.failed
    assert all(f"`{name}`" in read("python-api.md") for name in ledger.__all__)
