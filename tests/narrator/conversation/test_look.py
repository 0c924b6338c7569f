import re
from io import StringIO

import pytest
from rich.console import Console

from ledger import Campaign
from narrator.cli import output
from narrator.formats import looks, terminal
from narrator.games.stride import odds
from narrator.messages import Message
from narrator.presenter import Presenter

RACE = ("race Ahmed, Juniper", "course Hairpin, Uphill", "start 1 2")
ESCAPES = re.compile(r"\x1b\[[0-9;]*m")


@pytest.fixture
def drawn(monkeypatch, capsys):
    """Some blocks as a narrow terminal with all the colours gets them."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    settings = {"FORCE_COLOR": "1", "TERM": "xterm", "COLORTERM": "truecolor", "COLUMNS": "60"}

    def drawn(blocks, colours, **more):
        for name, value in (settings | more).items():
            monkeypatch.setenv(name, value)
        output.show(blocks, colours)
        return capsys.readouterr().out

    return drawn


def test_the_track_shows_the_race_so_far(street):
    assert street(*RACE).type("leg 12 88").splitlines()[-6:-2] == [
        "Driver   Road                   Total  Gap   Dur       Skill",
        "────────────────────────────────────────────────────────────",
        "Ahmed    ━━━━━━━━━━━━►·······│      7  lead  ●●●● 4/4      3",
        "Juniper  ━►··················│      1  -6    ●●○○ 2/4      3",
    ]


def test_colour_adds_nothing_to_the_words(street, drawn):
    evening = street("Juniper: rename [red]Juniper Longname", *RACE)
    evening.type("leg 12 88")
    blocks, colours = evening.reply.blocks, terminal.colours(Presenter(evening.campaign.view()))
    coloured, grey = drawn(blocks, colours), drawn(blocks, colours, NO_COLOR="1")
    assert ESCAPES.sub("", coloured) == ESCAPES.sub("", grey)
    assert "38;" not in grey
    lanes = [it for it in ESCAPES.sub("", grey).splitlines() if "│" in it]
    assert [(len(it), "/4" in it) for it in lanes] == [(60, True)] * 2
    for (name, colour), on_page in zip(
        colours.items(), looks.LOOKS["street"].players, strict=False
    ):
        assert colour == looks.on_any_ground(on_page)
        assert ";".join(map(str, bytes.fromhex(colour[1:]))) + f"m{name}" in coloured


def test_only_whole_names_are_coloured(drawn):
    shown = drawn([Message("Al, Alan and Al B. [b]")], {"Al": "red", "Al B.": "blue"})
    assert shown == "\x1b[31mAl\x1b[0m, Alan and \x1b[34mAl B.\x1b[0m [b]\n"


@pytest.mark.parametrize("look", looks.LOOKS.values(), ids=looks.LOOKS)
def test_every_colour_stands_out_from_black_and_from_white(look):
    for colour in look.players:
        channels = bytes.fromhex(looks.on_any_ground(colour)[1:])
        red, green, blue = (((it / 255 + 0.055) / 1.055) ** 2.4 for it in channels)
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        assert min(light / 0.05, 1.05 / light) > 3.5


def test_the_track_falls_back_on_ascii(street):
    class Ascii(StringIO):
        encoding = "ascii"

    view = street(*RACE).campaign.view()
    terminal.show(Presenter(view).views.status(view), Console(file=(page := Ascii())))
    assert page.getvalue().isascii()
    assert "=>." in page.getvalue()


def test_the_odds_say_when_nobody_may_finish(street):
    evening = street(RACE[0], "course Hairpin, Uphill, Straightaway, Hairpin", RACE[2], "leg 88 88")
    line = re.search(r"Odds: .*, nobody finishes \d+%\.", evening.type("leg 81 81"))[0]
    assert sum(map(int, re.findall(r"(\d+)%", line))) == pytest.approx(100, abs=1)


def test_the_odds_say_when_ties_take_them_past_the_whole(rivercity):
    campaign = Campaign.create("season.rivercity")
    racers = [f"racer {it}: speed 4, stamina 3, power 3, tactics 2" for it in ("Al", "Bo", "Cy")]
    campaign.record_all(["game stride Season", "pack horses", *racers])
    while not campaign.history.state.fixture:
        campaign.record("turn")
    assert odds.one_line(campaign.history.state) == "If all race: Al 9%, Bo 9%, Cy 9%."
    assert "A tie is a win for each" in " ".join(rivercity("odds").stdout.split())


def test_the_last_leg_is_drawn_though_a_car_has_changed_hands(street):
    stakes = "Ahmed: wager car Coupe", "Juniper: wager car Roadster"
    evening = street("race Ahmed, Juniper", "course Hairpin, Uphill", *stakes, "start 1 2")
    assert "Road" in evening.type("leg 11 77; leg 11 77")
