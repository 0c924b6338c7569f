"""The campaigns that these tests share, each played and told once."""

from functools import cache
from pathlib import Path

from narrator.document import markdown
from narrator.presenter import Presenter
from narrator.story import phrasebook
from narrator.story.teller import Teller
from tests.generated import street, stride
from tests.table import EXAMPLES, Table

GENERATORS = {"street": street, "stride": stride}
DEMOS = Path(__file__).parents[3] / "campaigns"
# Each is (seed, turns, players). An odd seed changes the house rules as it goes.
USUAL = {
    "street": [(0, 20, 4), (2, 20, 4), (4, 20, 4)],
    "stride": [(it, 20, 4) for it in (0, 2, 4)],
}
_UNUSUAL = {
    "street": [(1, 20, 2), (3, 12, 7), (5, 10, 1), (7, 20, 3)],
    "stride": [(1, 29, 2), (3, 29, 7), (5, 29, 1), (7, 29, 3)],
}


@cache
def lines(game, source):
    if isinstance(source, tuple):
        seed, turns, players = source
        return GENERATORS[game].campaign(seed, turns, players, switches=seed % 2)
    return source.read_text("utf-8").split("\n")


def sources(game):
    written = [DEMOS / f"demo-{game}.txt", *sorted(EXAMPLES.glob(f"{game}-*.txt"))]
    return [*USUAL[game], *_UNUSUAL[game], *written]


EVERY = [(game, source) for game in GENERATORS for source in sources(game)]
VOICES = [(game, voice) for game in GENERATORS for voice in phrasebook.voices(game)]


def label(value):
    return value.stem if isinstance(value, Path) else str(value)


def teller(view, voice=None, folder=None):
    return Teller(Presenter(view).chronicle(), voice, folder)


@cache
def view(game, source):
    return Table("\n".join(lines(game, source))).view


def demo(game):
    return view(game, DEMOS / f"demo-{game}.txt")


def text(story):
    return markdown([*story.blocks(2), *story.brief]).replace("\\$", "$")
