"""Starting and stopping the table's server, in a thread beside the prompt."""

import asyncio
import os
import socket
import sys
from collections.abc import Iterator
from io import StringIO
from threading import Thread
from typing import Self

import segno
import uvicorn

from ledger import LedgerError
from ledger.language.names import Names
from narrator.conversation.conversation import Conversation
from narrator.conversation.watch import Watch
from narrator.messages import Message
from narrator.shown import Delivery, Shown
from narrator.web import addresses
from narrator.web.guards import Guards
from narrator.web.keys import Keyring, Keys
from narrator.web.site import Site

_PATIENCE = 0.5  # seconds, for requests that are half sent
# The blocks are the code's light squares, so a light terminal's own colours would invert it.
_WHITE_ON_BLACK, _PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"
# Seconds. While a story is told, a tap waits this long after each of its reads and writes.
_THREAD_TURN = 0.0001


class _Server(uvicorn.Server):
    def __init__(self, site: Site, host: str | None, anyone: bool) -> None:
        app = Guards(site.app(), host, anyone)
        super().__init__(
            uvicorn.Config(
                app,
                lifespan="off",
                ws="none",
                log_config=None,
                log_level="critical",
                proxy_headers=False,
                server_header=False,
            )
        )
        self._site = site

    async def main_loop(self) -> None:
        watching = asyncio.gather(self._site.watch(), self._site.narrate())
        await super().main_loop()
        watching.cancel()
        await asyncio.gather(watching, return_exceptions=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.streams.close()
        asyncio.get_running_loop().call_later(_PATIENCE, self._abort)
        await super().shutdown(sockets)

    def _abort(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class Host:
    def __init__(
        self,
        conversation: Conversation,
        watch: Watch,
        host: str | None = None,
        port: int | None = None,
        *,
        anyone: bool = False,
    ) -> None:
        self._conversation, self._watch = conversation, watch
        self._host, self._port, self._anyone = host, port, anyone
        self._keyring = Keyring(conversation.campaign)
        self._running: tuple[_Server, Thread] | None = None
        conversation.table = self.command

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(wait=True)

    def start(self) -> None:
        listener = self._listen()
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._keyring.keys.port = listener.getsockname()[1]
        self._keyring.save()
        sys.setswitchinterval(_THREAD_TURN)
        site = Site(self._conversation, self._watch, self._keyring)
        server = _Server(site, self._host, self._anyone)
        self._running = server, Thread(target=server.run, args=([listener],), daemon=True)
        self._running[1].start()

    def stop(self, wait: bool = False) -> None:
        if self._running:
            server, thread = self._running
            server.should_exit, self._running = True, None
            thread.join(2 if wait else 0)

    def _listen(self) -> socket.socket:
        """On the same port as last time if it is free, so that the phones find it again."""
        host = self._host or "0.0.0.0"
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        for port in [self._keyring.keys.port, 0] if self._port is None else [self._port]:
            try:
                return socket.create_server((host, port), family=family)
            except (OSError, UnicodeError, TypeError) as error:
                number = getattr(error, "errno", None) or 0
                why = os.strerror(number) if number > 0 else "no such address"
        raise LedgerError(
            f"Cannot listen on {host}, port {port}: {why}.", "Try another --host or --port."
        )

    def _addresses(self) -> list[str]:
        if self._host in (None, "0.0.0.0"):
            return addresses.ranked()
        return [f"[{self._host}]" if ":" in str(self._host) else str(self._host)]

    def links(self, address: str = "") -> dict[str, str]:
        keys = self._keyring.keys
        site = f"http://{address or self._addresses()[0]}:{keys.port}"
        return {"join": f"{site}/join/{keys.join}", "board": f"{site}/board/{keys.board}"}

    def invitation(self) -> Iterator[Shown]:
        links, code = self.links(), StringIO()
        segno.make(links["join"], error="l").terminal(code, compact=True, border=2)
        rows = code.getvalue().splitlines()
        yield Delivery("".join(f"{_WHITE_ON_BLACK}{it}{_PLAIN}\n" for it in rows))
        yield Delivery(f"Phones: {links['join']}\nThe board: {links['board']}\n")
        for other in self._addresses()[1:]:
            yield Delivery(f"On another network: {self.links(other)['join']}\n")
        yield Message(
            "If a phone cannot get in, check that it is on the same Wi-Fi, not the guest one or a "
            "VPN, and that the firewall lets Python in. This is unencrypted: use it at home."
        )

    def command(self, words: str) -> Iterator[Shown]:
        """`table` at the prompt, and `table free NAME`, `table new link` and `table off`."""
        word, _, name = words.strip().partition(" ")
        keyring, state = self._keyring, self._conversation.campaign.history.state
        if word.lower() == "off":
            self.stop()
            yield Message("The phones and the board are off.")
        elif word.lower() == "free":
            player = Names(state.player_noun, state.callings()).find(name)
            keyring.keys.free(player)
            keyring.save()
            yield Message(f"{state.name(player)}'s seat is free.")
        else:
            if word:
                keyring.keys = Keys(port=keyring.keys.port)
                keyring.save()
            if not self._running:
                self.start()
            yield from self.invitation()
