"""The commands that the shell and the prompt share. Importing a module here declares its own."""

from typing import NamedTuple

from ledger import LedgerError
from ledger.history import rights
from ledger.language.intents import Run
from narrator.conversation.commands import changing, evening, help, packs, reading, telling
from narrator.conversation.commands.declaring import COMMANDS
from narrator.conversation.commands.options import Options, parsed
from narrator.conversation.exchange import Exchange, perform
from narrator.messages import Misuse

__all__ = ["COMMANDS", "changing", "evening", "help", "packs", "reading", "telling"]

_FOR_SEATS = ("ask", "amend", "void", "insert", "odds", "shop", "calendar", "luck", "standings")


class Call(NamedTuple):
    """A command whose options the shell has read."""

    command: str
    options: Options


@perform.on(Call)
def call(exchange: Exchange, intent: Call) -> None:
    command, options = COMMANDS[intent.command], intent.options
    if exchange.actor.door == "phone" and (intent.command not in _FOR_SEATS or options.json):
        raise rights.NotYours
    is_a_file = options.words and any(it.may_be_a_file for it in command.words)
    if exchange.actor.is_remote and (is_a_file or options.names_a_file):
        raise LedgerError("Files are named only at the laptop.")
    if options.format not in (None, *command.formats):
        raise Misuse(f"No format is called {options.format}.", f"Try {', '.join(command.formats)}.")
    exchange.yes |= options.yes
    command.run(exchange, options)


@perform.on(Run)
def run_typed(exchange: Exchange, intent: Run) -> None:
    command = COMMANDS[intent.command]
    call(exchange, Call(intent.command, parsed(intent.words, command.flags, bool(command.words))))


def in_an_evening() -> dict[str, bool]:
    """Each name, and whether words may follow it."""
    return {name: bool(it.words) for name, it in COMMANDS.items()}
