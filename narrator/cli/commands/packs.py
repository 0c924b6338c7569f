"""Commands that list, show, save and print content packs."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from narrator import games
from narrator.cli import locate, output
from narrator.cli.options import Json, Ledger, Output
from narrator.cli.running import converse
from narrator.conversation import packs
from narrator.conversation.options import Options
from narrator.talk import Delivery

if TYPE_CHECKING:
    from ledger.transfer.contents import Contents

Command = Callable[..., None]
Name = Annotated[
    str | None,
    Argument(help="A built-in pack or a .toml file. Default: this table's own content."),
]


def app(reporting: Callable[[Command], Command]) -> Typer:
    """The `pack` group, with each command wrapped so that it reports its errors."""
    group = Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
        help="List, show, save and print content packs.\n\nExample: rivercity pack show starter",
    )
    for command in (list_, show, save, print_):
        group.command(command.__name__.rstrip("_"))(reporting(command))
    return group


def list_(json: Json = False) -> None:
    """List the packs that come with rivercity.

    Example: rivercity pack list
    """
    converse(packs.listing(Options(json=json)))


def show(name: Name = None, ledger: Ledger = None, json: Json = False) -> None:
    """Check a pack and show all that is in it.

    Example: rivercity pack show starter
    """
    converse(packs.showing(_contents(name, ledger), Options(json=json)))


def save(
    file: Annotated[
        Path | None, Argument(readable=False, help="A .toml file. Default: standard output.")
    ] = None,
    ledger: Ledger = None,
) -> None:
    """Write this table's content as a pack, for its next campaign.

    Example: rivercity pack save our-cards.toml
    """
    converse(packs.saving(locate.opened(ledger), file))


def print_(name: Name = None, out: Output = None, ledger: Ledger = None) -> None:
    """Make a page of poker-size cards to print and cut out.

    Example: rivercity pack print starter -o cards.html
    """
    from narrator.formats import printing

    contents = _contents(name, ledger)
    _, data = games.PRESENTERS[contents.game.name]().content(contents.state)
    output.show([Delivery(printing.page(contents, data), out)])


def _contents(name: str | None, ledger: Path | None) -> "Contents":
    from ledger.transfer import contents

    return contents.of_pack(name) if name else contents.of_table(locate.opened(ledger).view())
