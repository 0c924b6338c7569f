"""The commands that make sense only in the middle of an evening."""

from ledger import LedgerError
from narrator.conversation.commands.declaring import Word, command
from narrator.conversation.commands.options import Options
from narrator.conversation.exchange import Exchange, Left
from narrator.messages import Message
from narrator.remedies import quoted


@command(needs="evening")
def quit(exchange: Exchange, options: Options) -> None:
    """Leave the prompt. Every line is saved already."""
    if exchange.actor.is_remote:
        raise LedgerError("Only the laptop has a prompt to leave.")
    raise Left


@command("", Word("WHAT", "What to do with the phones or the board.", many=True), needs="evening")
def table(exchange: Exchange, options: Options) -> None:
    """Show the QR code for phones. After `table` can come `steward`, `free NAME`, `new link` or
    `off` and, for the board, `race N`, `next`, `back`, `pause`, `play`, `skip` or `replay`."""
    serve = exchange.conversation.table
    exchange.say(serve(options.text) if serve else [Message("No table is served from here.")])


@command(name="next-run", needs="evening")
def next_run(exchange: Exchange, options: Options) -> None:
    """Say how to carry the characters into a next run."""
    first = "" if exchange.scribe.history.state.ended else "Type `end` for the titles. "
    exchange.say([Message(f"{first}A next run has a file of its own, so `quit`, and then:")])
    exchange.say([Message(f"rivercity new --from {quoted(str(exchange.campaign.path))}", "  ")])
