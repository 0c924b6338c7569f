"""Commands that tell the story."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from narrator.cli import locate
from narrator.cli.options import AsRecorded, At, GameName, Json, Ledger, Output, Turn
from narrator.cli.running import converse, run
from narrator.conversation.options import Options


class StoryFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    chat = "chat"
    discord = "discord"
    html = "html"
    png = "png"


def _voices() -> list[str]:
    from ledger import games
    from narrator.story.phrasebook import voices

    return sorted({voice for game in games.NAMES for voice in voices(game)})


Format = Annotated[
    StoryFormat | None, Option(help="Default: by the suffix of -o, else text.", show_default=False)
]
Voice = Annotated[
    str | None,
    Option(
        "--voice", metavar="V", help="Who tells it. Every game has `plain`.", autocompletion=_voices
    ),
]
Templates = Annotated[
    Path | None, Option(metavar="DIR", help="A folder of your own phrasings and voices.")
]
Cite = Annotated[bool, Option("--cite", help="Show the entries behind each sentence.")]


def recap(
    race: Annotated[int | None, Option(metavar="N", help="One race.")] = None,
    session: Annotated[int | None, Option(metavar="N", help="One session.")] = None,
    everything: Annotated[bool, Option("--all", help="The whole campaign, in chapters.")] = False,
    format: Format = None,
    voice: Voice = None,
    templates: Templates = None,
    cite: Cite = False,
    out: Output = None,
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Tell the story of the latest session, or of a race, a session or the campaign.

    Example: rivercity recap --all -o campaign.html
    """
    if [race is not None, session is not None, everything].count(True) > 1:
        raise BadParameter("give only one of --race, --session and --all.")
    _require_words(format, json)
    from narrator.conversation import telling

    options = Options(at, turn, as_recorded, json, [], format, out, race, session, everything)
    options.voice, options.templates, options.cite = voice, templates, cite
    run(telling.recap, ledger, options, "Telling the story")


def ceremony(
    format: Format = None,
    voice: Voice = None,
    templates: Templates = None,
    cite: Cite = False,
    out: Output = None,
    ledger: Ledger = None,
    json: Json = False,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Reveal the titles, a keypress at a time. Before `end`, they are provisional.

    Example: rivercity ceremony -o titles.png
    """
    _require_words(format, json)
    from narrator.conversation import telling

    options = Options(at, turn, as_recorded, json, [], format, out)
    options.voice, options.templates, options.cite = voice, templates, cite
    run(telling.ceremony, ledger, options, "Telling the story")


def demo(
    game: Annotated[GameName, Argument(help="Which game.")] = GameName.street, ledger: Ledger = None
) -> None:
    """Import an example campaign, show a race, the standings and the ceremony, and leave its page.

    Example: rivercity demo stride
    """
    from narrator.conversation import demonstration

    converse(demonstration.run(game.value, locate.named(ledger)))


def _require_words(format: StoryFormat | None, json: bool) -> None:
    if json and format in (StoryFormat.html, StoryFormat.png):
        raise BadParameter(f"--json does not go with --format {format}.")
