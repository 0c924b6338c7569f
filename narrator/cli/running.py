"""Carrying a conversation through at the terminal."""

from collections.abc import Callable
from pathlib import Path

import typer

from ledger import Campaign
from narrator.cli import locate, output
from narrator.cli.progress import progress_bar
from narrator.conversation.options import Options
from narrator.talk import Talk, advance


def converse(talk: Talk[None], doing: str = "Working") -> None:
    answer = None
    while True:
        with progress_bar(doing):
            reply = advance(talk, answer)
        output.show(reply.blocks)
        if reply.failed:
            raise typer.Exit(1)
        if not reply.question:
            return
        answer = output.ask(reply.question.text)


def run(
    errand: Callable[[Campaign, Options], Talk[None]],
    ledger: Path | None,
    options: Options,
    doing: str = "Working",
) -> None:
    converse(errand(locate.opened(ledger), options), doing)
