"""Starting and stopping the table's server, in a thread beside the prompt."""

import asyncio
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import Self

import uvicorn

from ledger import LedgerError
from ledger.language.names import Names
from ledger.language.text import first_word
from narrator.conversation import show
from narrator.conversation.conversation import Conversation
from narrator.conversation.watch import Watch
from narrator.messages import Message
from narrator.shown import Code, Delivery, Shown
from narrator.web import addresses
from narrator.web.guards import Guards
from narrator.web.keys import Keyring
from narrator.web.live import Live
from narrator.web.site import Site

_PATIENCE = 0.5  # seconds, for requests that are half sent
# Seconds. While a story is told, a tap waits this long after each of its reads and writes.
_THREAD_TURN = 0.0001


class _Server(uvicorn.Server):
    def __init__(self, app: Guards, live: Live) -> None:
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
        self._live, self.ends_the_evening = live, False

    async def main_loop(self) -> None:
        watching = asyncio.gather(self._live.watch(), self._live.narrate())
        await super().main_loop()
        watching.cancel()
        await asyncio.gather(watching, return_exceptions=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self.ends_the_evening:
            with suppress(LedgerError):
                await self._live.end_the_evening()
        self._live.streams.close()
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
        if self._running:
            self._running[0].ends_the_evening = True
        self.stop(wait=True)

    def start(self) -> None:
        listener = self._listen()
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._keyring.keys.port = listener.getsockname()[1]
        self._keyring.save()
        sys.setswitchinterval(_THREAD_TURN)
        address = self._addresses()[0]
        live = Live(
            self._conversation, self._watch, self._keyring, lambda: self.links(address)["join"]
        )
        site = Site(live, self._watch, self._keyring)
        server = _Server(Guards(site.app(), self._host, self._anyone), live)
        self._running = server, Thread(target=server.run, args=([listener],), daemon=True)
        self._running[1].start()

    def stop(self, wait: bool = False) -> None:
        if self._running:
            server, thread = self._running
            server.should_exit, self._running = True, None
            self._conversation.show = None
            thread.join(5 if wait else 0)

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
        return {it: f"{site}/{it}/{getattr(keys, it)}" for it in ("join", "board", "steward")}

    def invitation(self) -> Iterator[Shown]:
        """The code comes late, so that its top stays on a small screen."""
        yield Message(
            "If a phone cannot get in, check that it is on the same Wi-Fi, not the guest one or a "
            "VPN, and that the firewall lets Python in. This is unencrypted: use it at home. "
            "`table steward` gives the link for whoever runs the game."
        )
        links, *others = map(self.links, self._addresses())
        for other in others:
            yield Delivery(f"On another network: {other['join']}\n")
        yield Code(links["join"])
        yield Delivery(f"Phones: {links['join']}\nThe board: {links['board']}\n")

    def command(self, words: str) -> list[Shown]:
        """`table` at the prompt, and what can follow it."""
        word, rest = first_word(words)
        keys, state = self._keyring.keys, self._conversation.campaign.history.state
        if word == "off":
            self.stop()
            return [Message("The phones and the board are off.")]
        if word == "free":
            keys.free(player := Names(state.player_noun, state.callings()).find(rest))
            self._keyring.save()
            return [Message(f"{state.name(player)}'s seat is free.")]
        if word not in ("", "new", "steward", *show.WORDS):
            raise LedgerError(f"`table` has no “{word}”.", "See `help table`.")
        if word == "new":
            keys.renew()
            self._keyring.save()
        if not self._running:
            self.start()
        if word in show.WORDS and (shown := self._conversation.show):
            shown.steer(word, rest)
            return list(shown.described())
        if word == "steward":
            link = self.links()["steward"]
            return [Code(link), Delivery(f"For the steward alone: {link}\n")]
        return list(self.invitation())
