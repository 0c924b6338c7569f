"""Turning away, before any work is done, what no phone at the table would send."""

import ipaddress
import time
from base64 import b64encode
from hashlib import sha256

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_BYTES = 16_384
# For each address: requests a second, and how many may come at once.
RATE, BURST = 40, 200
# Not `is_private`, which takes in ranges that no home network has.
_NEARBY = [
    ipaddress.ip_network(it)
    for it in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]
# For a browser that cannot run the page's script.
FALLBACK = "setTimeout(function () { window.isLive || location.reload(); }, 5000);"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    f"script-src 'self' 'sha256-{b64encode(sha256(FALLBACK.encode()).digest()).decode()}'; "
    "connect-src 'self'; img-src data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _is_nearby(peer: str) -> bool:
    address = ipaddress.ip_address(peer)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in it for it in _NEARBY)


class Guards:
    def __init__(self, app: ASGIApp, host: str | None, anyone: bool = False) -> None:
        self._anyone = anyone
        self._app, self._names = app, {"localhost", (host or "localhost").lower()}
        self._allowance: dict[str, tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        app = PlainTextResponse(*refusal, {"Connection": "close"}) if refusal else self._app
        await app(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not (self._anyone or _is_nearby(scope["client"][0])):
            return "This table answers only private networks. See `--anyone`.", 403
        if self._floods(scope["client"][0]):
            return "Too many requests. Wait a moment.", 429
        if not self._is_ours(host):
            return "This table is not served under that name.", 421
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "That came from another site.", 403
        return None

    def _is_ours(self, host: str) -> bool:
        """Any other name may be another site's, made to point here."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def _floods(self, client: str) -> bool:
        now = time.monotonic()
        left, then = self._allowance.get(client, (BURST, now))
        left = min(left + (now - then) * RATE, BURST)
        self._allowance[client] = left - (left >= 1), now
        return left < 1
