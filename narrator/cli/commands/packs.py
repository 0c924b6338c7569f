"""Commands that list, show, save and print content packs."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from narrator import games
from narrator.cli import locate, output
from narrator.cli.options import Json, Ledger, Output
from narrator.document import Grid, Heading, paragraph

if TYPE_CHECKING:
    from ledger.contents import Contents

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
    from ledger.games.packs import built_in_headers

    headers = built_in_headers()
    if json:
        packs = [
            {"pack": name, "game": header.game, "name": header.name, "about": header.about}
            for name, header in headers.items()
        ]
        output.show_json(packs)
    else:
        rows = [[name, it.game, f"{it.name}. {it.about}"] for name, it in headers.items()]
        hint = paragraph("Load one with the line: pack NAME")
        output.show([Grid(["Pack", "Game", "About"], rows), hint])


def show(name: Name = None, ledger: Ledger = None, json: Json = False) -> None:
    """Check a pack and show all that is in it.

    Example: rivercity pack show starter
    """
    contents = _contents(name, ledger)
    own = games.part("cli", contents.game, "packs")
    if json:
        header = {"game": contents.game.name, "name": contents.label, "about": contents.about}
        output.show_json(header | own.data(contents.state))
    else:
        about = [paragraph(contents.about)] if contents.about else []
        output.show([Heading(contents.label), *about, *own.blocks(contents.state)])


def save(
    file: Annotated[
        Path | None, Argument(readable=False, help="A .toml file. Default: standard output.")
    ] = None,
    ledger: Ledger = None,
) -> None:
    """Write this table's content as a pack, for its next campaign.

    Example: rivercity pack save our-cards.toml
    """
    view = locate.opened(ledger).view()
    output.deliver(view.game.save_pack(view.state), file, "a pack")
    if file and file.suffix.lower() != ".toml":
        output.warn(["A pack loads only from a file whose name ends in .toml."])


def print_(name: Name = None, out: Output = None, ledger: Ledger = None) -> None:
    """Make a page of poker-size cards to print and cut out.

    Example: rivercity pack print starter -o cards.html
    """
    from narrator.cli import printing

    output.deliver(printing.page(_contents(name, ledger)), out)


def _contents(name: str | None, ledger: Path | None) -> "Contents":
    from ledger import contents

    return contents.of_pack(name) if name else contents.of_table(locate.opened(ledger).view())
