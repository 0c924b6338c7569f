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

    from narrator.conversation.sitting import Sitting
    from narrator.talk import Delivery
    from narrator.web.host import Host

    sitting = Sitting(locate.opened(ledger))
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt), Host(sitting, host, port, anyone=anyone) as served:
        served.start()
        if json:
            output.show([Delivery(dumps(served.links()) + "\n")])
        invitation = [] if json else [*served.invitation()]
        if output.at_terminal():
            from narrator.cli import keyboard

            keyboard.play(sitting, invitation)
            return
        output.show(invitation)
        while True:
            sys.stdout.flush()
            time.sleep(0.5)
            with sitting.lock:
                output.show(sitting.seats.witness.report())
