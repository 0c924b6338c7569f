"""Commands that tell the story."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from ledger import Campaign
from narrator.cli import locate, output
from narrator.cli.options import AsRecorded, At, Ledger, Turn


class Format(StrEnum):
    text = "text"
    markdown = "markdown"


def recap(
    race: Annotated[int | None, Option(metavar="N", help="One race.")] = None,
    format: Format = Format.text,
    ledger: Ledger = None,
    at: At = None,
    turn: Turn = None,
    as_recorded: AsRecorded = None,
) -> None:
    """Tell the story of a race or of the latest session."""
    from narrator import document
    from narrator.story.teller import Teller

    teller = Teller(locate.viewed(ledger, at, turn, as_recorded))
    blocks = teller.race(race) if race else teller.session()
    output.show(blocks) if format == "text" else output.deliver(document.markdown(blocks))


def ceremony(ledger: Ledger = None) -> None:
    """Award the titles."""
    from narrator.story.teller import Teller

    output.show(
        block for reveal in Teller(locate.opened(ledger).view()).ceremony() for block in reveal
    )


def demo(
    game: Annotated[str, Argument(help="street or stride.")] = "street", ledger: Ledger = None
) -> None:
    """Import an example campaign, and show a recap, the standings and the ceremony.

    Example: rivercity demo
    """
    from pathlib import Path

    from ledger import files, lines
    from narrator.cli import views
    from narrator.story.teller import Teller

    game = lines.game_named_in(f"game {game}").name
    path = locate.named(ledger) or Path(f"rivercity-demo-{game}{locate.SUFFIX}")
    campaign = (
        Campaign.open(path) if path.exists() and not locate.named(ledger) else Campaign.create(path)
    )
    campaign.import_notes(files.shipped("ledger.campaigns") / f"demo-{game}.txt")
    view = campaign.view()
    teller = Teller(view)
    output.show(
        [
            *teller.race(len(view.races)),
            *views.standings(view),
            *(it for reveal in teller.ceremony() for it in reveal),
        ]
    )
