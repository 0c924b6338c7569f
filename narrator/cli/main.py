"""The `rivercity` command."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ledger import LedgerError
from narrator.cli import locate, output
from narrator.cli.commands import record
from narrator.cli.options import Ledger
from narrator.messages import explained


def _commands() -> dict[str, Callable[..., None]]:
    from narrator.cli import shared
    from narrator.cli.commands import keep, start, table

    first = (start.demo, start.new, start.play, table.table, record.add, record.import_)
    last = (keep.export, keep.rebuild)
    return _by_name(first) | shared.functions() | _by_name(last)


def _by_name(commands: Iterable[Callable[..., None]]) -> dict[str, Callable[..., None]]:
    return {it.__name__.rstrip("_"): it for it in commands}


class _Command(TyperCommand):
    """Keeps a line that starts with a list's dash, or a -50, from being read as options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # The space hides the dash, and is dropped when the line is read.
        return super().parse_args(ctx, [re.sub(r"^-(?=[\s$]|\d)", " -", word) for word in args])


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rivercity {version('rivercity')}")
        raise typer.Exit


def _rivercity(
    ledger: Ledger = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """An unofficial scribe, steward and storyteller for Street by Street and Stride by Stride,
    the racing games by Garm (2-Minute Tabletop).

    Example: rivercity demo
    """
    locate.leading_option = ledger


def _reporting(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: object) -> None:
        try:
            command(**arguments)
        except LedgerError as error:
            output.show(explained(error))
            raise typer.Exit(1) from None
        except OSError as error:
            output.show(
                explained(LedgerError(f"{error.filename or 'The output'}: {error.strerror}."))
            )
            raise typer.Exit(1) from None

    return run


def build(only: str = "") -> typer.Typer:
    """The app. Setting up just the command that is being run saves time at each start."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_rivercity)
    named = _by_name([record.add]) if only == "add" else _commands()
    packs = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        help="List, show, save and print content packs.\n\nExample: rivercity pack show starter",
    )
    for name in [only] if only in named else named:
        group, _, own = name.rpartition(" ")
        (packs if group else app).command(own, cls=_Command)(_reporting(named[name]))
    if only not in named:
        app.add_typer(packs, name="pack")
    return app
