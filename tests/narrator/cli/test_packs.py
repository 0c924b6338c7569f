import re
from html import unescape
from pathlib import Path

import pytest

OURS = "rivercity's own starter set (not the published cards)"
SMALL = """game = "street"
name = "Club cards"
[vehicles.Kei]
speed = 3
power = 3
handling = 6
durability = 2
"""
HOSTILE = "<img src=x onerror=alert(1)> [bold]{{ 7*7 }}"


def printed_cards(page):
    return [unescape(it) for it in re.findall(r"<article.*?</article>", page, re.DOTALL)]


def test_list_names_every_built_in_pack(rivercity):
    packs = {it["pack"]: it["game"] for it in rivercity.json("pack", "list")}
    assert packs["starter"] == "street"
    assert packs["horses"] == "stride"
    assert all(name in rivercity("pack", "list").stdout for name in packs)


@pytest.mark.parametrize("game", ["Street", "STREET ", "Street by Street"])
def test_a_pack_may_name_its_game_as_the_box_does(rivercity, game):
    Path("club.toml").write_text(SMALL.replace('"street"', f'"{game}"'), encoding="utf-8")
    assert "Kei" in rivercity("pack", "show", "club.toml").stdout
    rivercity("add", "game street T; pack club.toml")


def test_show_needs_no_ledger(rivercity):
    shown = rivercity("pack", "show", "starter").stdout
    assert all(it in shown for it in (OURS, "Main Battle Tank", "a deck of 48"))
    assert "Gemini Crown" in rivercity("pack", "show", "horses").stdout
    assert len(rivercity.json("pack", "show", "horses")["races"]) == 24
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (SMALL.replace("speed = 3", "speed = -3"), 'at vehicles."Kei".speed'),
        (SMALL.replace("street", "chess"), "at game"),
        (
            'game = "stride"\nname = "X"\nraces = [{ name = "A", type = "mile", grade = "G9" }]',
            "at races[0].grade",
        ),
    ],
)
def test_show_reports_a_fault_with_its_key(rivercity, text, key):
    Path("club.toml").write_text(text)
    result = rivercity("pack", "show", "club.toml", status=1)
    assert key in result.stderr
    assert not result.stdout


def test_without_a_name_it_is_the_tables_own_content(rivercity, start):
    start("game street Night\ndefine vehicle Kei: speed 3, power 3, handling 6, durability 2")
    assert [it["name"] for it in rivercity.json("pack", "show")["vehicles"]] == ["Kei"]
    assert "Kei" in rivercity("pack", "show").stdout
    *cards, kei = printed_cards(rivercity("pack", "print").stdout)
    assert len(cards) == 4
    assert "$____" in kei


def test_editing_a_pack_changes_no_ledger(rivercity, start):
    Path("club.toml").write_text(SMALL)
    start("game street Night\npack club.toml\ndriver Ann: car Kei")
    before = rivercity.json("sheet"), rivercity.json("verify")
    Path("club.toml").write_text(SMALL.replace("speed = 3", "speed = 9"))
    rivercity("rebuild")
    assert (rivercity.json("sheet"), rivercity.json("verify")) == before
    assert rivercity.json("pack", "show")["vehicles"][0]["speed"] == 3


@pytest.mark.parametrize(("game", "pack"), [("street", "starter"), ("stride", "cyber-athletes")])
def test_save_keeps_the_content_and_the_packs_name(rivercity, start, game, pack):
    start(f"game {game} Night\npack {pack}")
    rivercity("pack", "save", "kept.toml")
    assert rivercity("pack", "save").stdout == Path("kept.toml").read_text(encoding="utf-8")
    kept = rivercity.json("pack", "show", "kept.toml")
    assert kept == rivercity.json("pack", "show")
    assert rivercity.json("pack", "show", pack)["name"] in kept["name"]


def test_a_season_without_a_setting_has_nothing_to_save(rivercity, start):
    start("game stride Spring")
    assert "no races" in rivercity("pack", "save", status=1).stderr


@pytest.mark.parametrize("command", [("save",), ("print", "-o")])
def test_a_ledger_is_never_overwritten(rivercity, ledger, command):
    before = ledger.read_bytes()
    assert "never overwritten" in rivercity("pack", *command, ledger, status=1).stderr
    assert ledger.read_bytes() == before


def test_print_labels_every_card_on_a_page_that_needs_no_network(rivercity):
    rivercity("pack", "print", "starter", "-o", "cards.html")
    page = Path("cards.html").read_text(encoding="utf-8")
    cards = printed_cards(page)
    assert len(cards) == 48 + 8 + 6
    assert all(OURS in card for card in cards)
    assert not re.search(r"https?:|src=|href=|url\(", page)


def test_print_gives_a_stride_pack_a_card_for_each_race_and_series(rivercity):
    cards = printed_cards(rivercity("pack", "print", "cyber-athletes").stdout)
    assert len(cards) == 24 + 1
    assert "Early January" in cards[0]


@pytest.mark.parametrize(
    "text",
    [
        'game = "street"\nname = "@"\nabout = "@"\nmods."@" = {}\njobs."@" = {}\n'
        'cards."@" = { checks = ["speed"], mods = ["@"] }\n'
        'vehicles."@" = { speed = 1, power = 1, handling = 1, durability = 1, mods = ["@"] }',
        'game = "stride"\nname = "@"\nraces = [{ name = "@", type = "mile", grade = "G1" }]\n'
        'series."@" = { races = ["@"], bonus = [{ wins = 1, vp = 1 }] }',
    ],
)
def test_hostile_names_stay_text(rivercity, text):
    Path("bad.toml").write_text(text.replace("@", HOSTILE))
    page = rivercity("pack", "print", "bad.toml").stdout
    assert "<img" not in page
    assert all(f"<h2>{HOSTILE}</h2>" in card for card in printed_cards(page))
    assert HOSTILE in rivercity("pack", "show", "bad.toml").stdout


@pytest.mark.parametrize("command", ["list", "show", "save", "print"])
def test_help_gives_an_example(rivercity, command):
    assert f"Example: rivercity pack {command}" in rivercity("pack", command, "--help").stdout
