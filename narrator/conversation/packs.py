"""Listing, showing and saving content packs."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from ledger import Campaign
from narrator import games
from narrator.conversation.options import Options
from narrator.conversation.reading import reported
from narrator.document import Grid, Heading, Report, paragraph
from narrator.messages import warned
from narrator.talk import Delivery, Talk

if TYPE_CHECKING:
    from ledger.transfer.contents import Contents


def listing(options: Options) -> Talk[None]:
    from ledger.games.common.packs import built_in_headers

    headers = built_in_headers()
    packs = [{"pack": name, **asdict(header)} for name, header in headers.items()]
    rows = [[name, it.game, f"{it.name}. {it.about}"] for name, it in headers.items()]
    blocks = (Grid(["Pack", "Game", "About"], rows), paragraph("Load one with the line: pack NAME"))
    yield from reported(Report(blocks, packs), options)


def showing(contents: "Contents", options: Options) -> Talk[None]:
    blocks, data = games.PRESENTERS[contents.game.name]().content(contents.state)
    header = {"game": contents.game.name, "name": contents.label, "about": contents.about}
    about = [paragraph(contents.about)] if contents.about else []
    report = Report([Heading(contents.label), *about, *blocks], {**header, **data})
    yield from reported(report, options)


def saving(campaign: Campaign, file: Path | None) -> Talk[None]:
    view = campaign.view()
    yield Delivery(view.game.save_pack(view.state), file, "a pack")
    if file and file.suffix.lower() != ".toml":
        yield from warned(["A pack loads only from a file whose name ends in .toml."])


def any_of_these(campaign: Campaign, options: Options) -> Talk[None]:
    """At the prompt, where the first word says which."""
    from ledger.transfer import contents

    which, name = options.words[0].lower(), " ".join(options.words[1:])
    if which == "list":
        yield from listing(options)
    elif which == "save":
        yield from saving(campaign, Path(name) if name else None)
    else:
        yield from showing(
            contents.of_pack(name) if name else contents.of_table(campaign.view()), options
        )
