"""The campaigns that these tests share, each played and told once."""

from functools import cache
from pathlib import Path

from narrator.games import presenter
from narrator.story import phrasebook
from narrator.story.teller import Teller
from tests.generated import street, stride
from tests.narrator.story import scripts
from tests.narrator.story.truth.audit import facts_of
from tests.table import EXAMPLES, Table

GENERATORS = {"street": street, "stride": stride}
SCRIPTS = {"street": scripts.STREET, "stride": scripts.STRIDE}
_DEMOS = Path(__file__).parents[3] / "campaigns"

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
    return (source.read_text("utf-8") if isinstance(source, Path) else SCRIPTS[game][source]).split(
        "\n"
    )


def sources(game):
    written = [_DEMOS / f"demo-{game}.txt", *sorted(EXAMPLES.glob(f"{game}-*.txt"))]
    return [*USUAL[game], *_UNUSUAL[game], *written, *SCRIPTS[game]]


EVERY = [(game, source) for game in GENERATORS for source in sources(game)]
VOICES = [(game, voice) for game in GENERATORS for voice in phrasebook.voices(game)]


@cache
def phrasings(game, voice):
    """The voice's own lines, each with its section."""
    return [
        (section.removesuffix(" before"), it)
        for section, lines in phrasebook.load(game, voice).items()
        for it in lines
        if f"{voice}.jinja:" in it.place
    ]


def label(value):
    return value.stem if isinstance(value, Path) else str(value)


@cache
def told(game, source):
    """In the default voice."""
    return Teller(presenter(Table("\n".join(lines(game, source))).view).chronicle())


def passages(teller):
    story = [it for chapter in teller.chronicle.chapters for it in chapter.passages]
    return story + [it.passage for it in teller.awards]


def facts(teller):
    return [fact for passage in passages(teller) for fact in facts_of(passage)]


@cache
def facts_by_section(game):
    found = {}
    for source in sources(game):
        for fact in facts(told(game, source)):
            found.setdefault(fact.key, []).append(fact)
    return found


def worded(told):
    return [
        it
        for passage in told
        for it in (*filter(None, [passage.headline]), *(it for p in passage.paragraphs for it in p))
    ]


def retold(teller, voice):
    """The same facts in another voice, without deriving them again."""
    other = Teller(presenter(teller.view).chronicle(), voice)
    other.chronicle = teller.chronicle
    return other
