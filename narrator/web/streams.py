"""Keeping every open screen up to date, by server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

MOST_STREAMS = 64
_HEARTBEAT = 5  # seconds


class Streams:
    def __init__(self) -> None:
        self._waiting: set[asyncio.Event] = set()
        self._closed = False

    def __len__(self) -> int:
        return len(self._waiting)

    def wake(self) -> None:
        for event in self._waiting:
            event.set()

    def close(self) -> None:
        self._closed = True
        self.wake()

    async def follow(self, snapshot: Callable[[], Awaitable[str | None]]) -> AsyncIterator[str]:
        """A whole snapshot at first, and whenever it differs. None says that the link is void."""
        self._waiting.add(woken := asyncio.Event())
        sent = None
        try:
            woken.set()
            while not self._closed:
                try:
                    await asyncio.wait_for(woken.wait(), _HEARTBEAT)
                except TimeoutError:
                    yield "event: beat\ndata:\n\n"
                    continue
                woken.clear()
                if (html := await snapshot()) is None:
                    yield "event: gone\ndata:\n\n"
                    return
                if html != sent:
                    sent = html
                    yield "data: " + html.replace("\r", "").replace("\n", "\ndata: ") + "\n\n"
        finally:
            self._waiting.discard(woken)
