from xml.etree import ElementTree

import pytest
import resvg_py

from ledger import Campaign
from narrator.formats import card, fonts, telling
from narrator.presenter import Presenter
from narrator.story.teller import Teller
from tests.narrator.formats.tables import LONG_NAMES


def drawn(font, text, size=40, clip=2000):
    return resvg_py.svg_to_bytes(
        svg_string=f"""<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="80">
        <svg width="{clip}" height="80"><text y="50" font-size="{size}" font-family="{font.family}"
        font-weight="{font.weight}" font-style="{font.style}">{text}</text></svg></svg>""",
        font_files=[str(font.path)],
        skip_system_fonts=True,
    )


@pytest.mark.parametrize("font", fonts.ALL, ids=lambda it: it.path.stem)
def test_each_font_draws_other_alphabets_as_wide_as_it_says(font):
    text = "Ōtomo Zoë Ωμέγα Жукова"
    width = font.width(text, 40)
    assert font.covers(text)
    assert drawn(font, text, clip=width + 4) == drawn(font, text)
    assert drawn(font, text, clip=width - 20) != drawn(font, text)


def test_text_shrinks_then_wraps_and_is_never_cut():
    assert fonts.SANS.fit("Short", 400, (40, 20)) == (["Short"], 40)
    assert fonts.SANS.fit("Rather longer than that", 300, (40, 20)).size < 40
    lines, size = fonts.SANS.fit("word " * 99, 300, (40, 20), 2)
    assert " ".join(lines).split() == ["word"] * 99
    assert all(fonts.SANS.width(it, size) <= 300 for it in lines)


def test_twelve_long_names_fit_whole(ledgers):
    teller = Teller(Presenter(Campaign.open(ledgers("long")).view()).chronicle())
    by_style = {(it.family, str(it.weight)): it for it in fonts.ALL}
    for it in (
        telling.of_race(Presenter(teller.view), teller, 1),
        telling.of_session(Presenter(teller.view), teller, 1),
        telling.of_ceremony(Presenter(teller.view), teller),
    ):
        picture = ElementTree.fromstring(card.svg(it))
        texts = picture.findall("{*}text[@text-anchor='start']")
        assert set(LONG_NAMES) <= {text.text for text in texts}
        assert teller.footer.text in picture.itertext()
        for text in texts:
            font = by_style[text.get("font-family"), text.get("font-weight")]
            end = float(text.get("x")) + font.width(text.text, int(text.get("font-size")))
            assert end <= card.WIDTH - card.MARGIN
            assert float(text.get("y")) < float(picture.get("height"))
