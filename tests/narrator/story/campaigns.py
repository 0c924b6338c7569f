"""The campaigns that these tests share, each played and told once."""

from functools import cache
from pathlib import Path

from narrator.document import markdown
from narrator.presenter import Presenter
from narrator.story import phrasebook
from narrator.story.teller import Teller
from tests.generated import street, stride
from tests.narrator.story import scripts
from tests.narrator.story.truth.audit import beats_of, tellings
from tests.table import EXAMPLES, Table

GENERATORS = {"street": street, "stride": stride}
SCRIPTS = {"street": scripts.STREET, "stride": scripts.STRIDE}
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
# Seeds that happen on beats which the others lack.
_RARE = {
    "street": [
        (39, 20, 5),
        (87, 20, 5),
        (29, 20, 3),
        (22, 20, 4),
        (24, 20, 4),
        (33, 20, 3),
        (36, 20, 4),
        (42, 20, 4),
        (95, 20, 5),
    ],
    "stride": [
        (52, 29, 4),
        (39, 29, 5),
        (30, 29, 4),
        (8, 29, 4),
        (13, 29, 3),
        (37, 29, 3),
        (57, 29, 3),
        (59, 29, 5),
        (67, 29, 4),
        (70, 29, 4),
        (20194, 12, 5),
    ],
}


@cache
def lines(game, source):
    if isinstance(source, tuple):
        seed, turns, players = source
        return GENERATORS[game].campaign(seed, turns, players, switches=seed % 2)
    return (source.read_text("utf-8") if isinstance(source, Path) else SCRIPTS[game][source]).split(
        "\n"
    )


def sources(game):
    written = [DEMOS / f"demo-{game}.txt", *sorted(EXAMPLES.glob(f"{game}-*.txt"))]
    return [*USUAL[game], *_UNUSUAL[game], *_RARE[game], *written, *SCRIPTS[game]]


EVERY = [(game, source) for game in GENERATORS for source in sources(game)]
VOICES = [(game, voice) for game in GENERATORS for voice in phrasebook.voices(game)]


def label(value):
    return value.stem if isinstance(value, Path) else str(value)


def teller(view, voice=None, folder=None):
    return Teller(Presenter(view).chronicle(), voice, folder)


@cache
def view(game, source):
    return Table("\n".join(lines(game, source))).view


@cache
def planned(game, source):
    return tellings(view(game, source))


def beats(game, source, session=None, race=None):
    """Of the whole campaign, or of one session, or of one race told alone."""
    return [
        beat
        for it in planned(game, source)
        if not (session or race) or (it.session, it.race) == (session, race)
        for beat in beats_of(it.plan)
    ]


def text(story):
    return markdown([*story.blocks(2), *story.brief])
