"""Carrying one intent through at the shell."""

import typer

from ledger import Campaign
from narrator.cli import output
from narrator.cli.progress import progress_bar
from narrator.conversation.conversation import Conversation
from narrator.conversation.outcomes import Actor, Needs, Refused
from narrator.messages import Misuse, explained


def converse(campaign: Campaign, intent: object, yes: bool = False, doing: str = "Working") -> None:
    conversation = Conversation(campaign)
    actor = Actor("shell", can_be_asked=output.at_terminal(), yes=yes)
    with progress_bar(doing):
        outcome = conversation.handle(actor, intent)
    while isinstance(outcome, Needs):
        *lines, question = output.asking(outcome.form)
        output.show([*outcome.blocks, *lines])
        answer = output.ask(question.text)
        with progress_bar(doing):
            outcome = conversation.answer(actor, answer)
    output.show(outcome.blocks)
    if isinstance(outcome, Refused):
        output.show(explained(outcome.error))
        raise typer.Exit(2 if isinstance(outcome.error, Misuse) else 1)
