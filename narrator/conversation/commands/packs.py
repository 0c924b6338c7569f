"""Listing, showing, saving and printing content packs."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from narrator.conversation.commands.declaring import Word, command
from narrator.conversation.commands.options import Options
from narrator.conversation.commands.sending import reported
from narrator.conversation.exchange import Exchange
from narrator.document import Grid, Heading, Report, paragraph
from narrator.messages import warned
from narrator.presenter import packs_of
from narrator.shown import Delivery

if TYPE_CHECKING:
    from ledger.transfer.contents import Contents

_NAME = Word(
    "NAME",
    "A built-in pack or a .toml file. Default: this table's own content.",
    may_be_a_file=True,
)


@command("json", name="pack list", needs="nothing")
def list_packs(exchange: Exchange, options: Options) -> None:
    """List the packs that come with rivercity.

    Example: rivercity pack list
    """
    from ledger.games.common.packs import built_in_headers

    headers = built_in_headers()
    packs = [{"pack": name, **asdict(header)} for name, header in headers.items()]
    rows = [[name, it.game, f"{it.name}. {it.about}"] for name, it in headers.items()]
    blocks = (Grid(["Pack", "Game", "About"], rows), paragraph("Load one with the line: pack NAME"))
    exchange.say(reported(Report(blocks, packs), options))


@command("json", _NAME, name="pack show", needs="ledger or words")
def show_pack(exchange: Exchange, options: Options) -> None:
    """Check a pack and show all that is in it.

    Example: rivercity pack show starter
    """
    contents = _contents(exchange, options)
    packs = packs_of(contents.game.name)
    header = {"game": contents.game.name, "name": contents.label, "about": contents.about}
    about = [paragraph(contents.about)] if contents.about else []
    blocks = [Heading(contents.label), *about, *packs.blocks(contents.state)]
    exchange.say(reported(Report(blocks, {**header, **packs.data(contents.state)}), options))


@command(
    "",
    Word("FILE", "A .toml file. Default: standard output.", may_be_a_file=True),
    name="pack save",
)
def save_pack(exchange: Exchange, options: Options) -> None:
    """Write this table's content as a pack, for its next campaign.

    Example: rivercity pack save our-cards.toml
    """
    view, file = exchange.campaign.view(), Path(options.text) if options.words else None
    exchange.say([Delivery(view.game.save_pack(view.state), file, "a pack")])
    if file and file.suffix.lower() != ".toml":
        exchange.say(warned(["A pack loads only from a file whose name ends in .toml."]))


@command("output", _NAME, name="pack print", needs="ledger or words")
def print_pack(exchange: Exchange, options: Options) -> None:
    """Make a page of poker-size cards to print and cut out.

    Example: rivercity pack print starter -o cards.html
    """
    from narrator.formats import printing

    contents = _contents(exchange, options)
    page = printing.page(contents, packs_of(contents.game.name).data(contents.state))
    exchange.say([Delivery(page, options.output, unless_piped=Path("cards.html"))])


def _contents(exchange: Exchange, options: Options) -> "Contents":
    from ledger.transfer import contents

    if options.words:
        return contents.of_pack(options.text)
    return contents.of_table(exchange.campaign.view())
