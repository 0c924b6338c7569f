"""The `rivercity` command."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ledger import LedgerError
from narrator.cli import locate, output
from narrator.cli.commands import record
from narrator.cli.options import Ledger
from narrator.messages import explained


def _commands() -> list[Callable[..., None]]:
    from narrator.cli.commands import correct, keep, read, start, table, tell

    return [
        tell.demo,
        start.new,
        start.play,
        table.table,
        record.add,
        record.import_,
        read.status,
        read.sheet,
        read.standings,
        read.history,
        read.calendar,
        read.odds,
        read.advise,
        read.shop,
        read.luck,
        read.audit,
        tell.recap,
        tell.ceremony,
        correct.undo,
        correct.redo,
        correct.amend,
        correct.void,
        correct.insert,
        correct.fix,
        keep.verify,
        keep.backup,
        keep.export,
        keep.rebuild,
    ]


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
    named = {
        command.__name__.rstrip("_"): command
        for command in ([record.add] if only == "add" else _commands())
    }
    for name in [only] if only in named else named:
        app.command(name, cls=_Command)(_reporting(named[name]))
    if only not in named:
        from narrator.cli.commands import packs

        app.add_typer(packs.app(_reporting), name="pack")
    return app
