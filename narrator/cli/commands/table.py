"""The command that serves the phones and the board."""

from typing import Annotated

from typer import Option

from narrator.cli import locate, output
from narrator.cli.options import Json, Ledger


def table(
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Listen here alone. Default: every network.")
    ] = None,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="0 takes a free one. Default: as last time."),
    ] = None,
    anyone: Annotated[
        bool, Option("--anyone", help="Answer public addresses too, not only private ones.")
    ] = False,
    json: Json = False,
    ledger: Ledger = None,
) -> None:
    """Put a sheet on each phone, and a board on a screen, until Ctrl-C.

    Example: rivercity table
    """
    import signal
    import sys
    import time
    from contextlib import suppress
    from json import dumps

    from narrator.conversation.conversation import Conversation
    from narrator.conversation.watch import Watch
    from narrator.messages import Message
    from narrator.shown import Delivery
    from narrator.web.host import Host

    conversation = Conversation(locate.opened(ledger))
    watch = Watch(conversation.campaign)
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with (
        suppress(KeyboardInterrupt),
        Host(conversation, watch, host, port, anyone=anyone) as served,
    ):
        served.start()
        if json:
            output.show([Delivery(dumps(served.links()) + "\n")])
        invitation = [] if json else [*served.invitation()]
        if output.at_terminal():
            from narrator.cli import keyboard
            from narrator.cli.prompt import Prompt

            keyboard.play(Prompt(conversation, watch), invitation)
            return
        output.show(invitation)
        while True:
            sys.stdout.flush()
            time.sleep(0.5)
            with conversation.lock:
                losses, watch.losses = watch.losses, []
            output.show(Message(it) for loss in losses for it in loss.report)
