"""The table's routes. Without a link's secret, each says nothing about the game."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qs

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from ledger import LedgerError
from ledger.model import files
from narrator.conversation.conversation import Conversation
from narrator.conversation.outcomes import Outcome, Refused
from narrator.conversation.watch import ANOTHER_CAMPAIGN, Watch
from narrator.web import guards, screens
from narrator.web.keys import Keyring, matches
from narrator.web.seats import Seats, Tap
from narrator.web.streams import MOST_STREAMS, Streams

_GLANCE = 0.1  # seconds
_A_YEAR = 365 * 24 * 3600
_LONGEST_KEY = 64
_MOST_FIELDS = 40


async def _form(request: Request) -> dict[str, list[str]]:
    try:
        return parse_qs((await request.body()).decode(errors="replace"), keep_blank_values=True)
    except ClientDisconnect:
        return {}


class Site:
    def __init__(self, conversation: Conversation, watch: Watch, keyring: Keyring) -> None:
        self._conversation, self._watch, self._keyring = conversation, watch, keyring
        self._seats = Seats(conversation, watch)
        self.streams, self._stage = Streams(), screens.Stage()
        self._moment, self._drawn = screens.Moment(conversation, self._seats), self._version()
        self._has_board = False

    def app(self) -> Starlette:
        routes = [
            Route("/", self._phone),
            Route("/join/{secret}", self._join),
            Route("/events", self._phone_events),
            Route("/seat", self._seat, methods=["POST"]),
            Route("/tap", self._tap, methods=["POST"]),
            Route("/story", self._story),
            Route("/board/{secret}", self._board),
            Route("/board/{secret}/events", self._board_events),
            Route("/live.js", self._script),
        ]
        return Starlette(routes=routes, max_body_size=guards.BODY_BYTES)

    async def watch(self) -> None:
        """Notice the prompt's lines, other terminals', and the time for the next title."""
        while True:
            await asyncio.sleep(_GLANCE)
            with self._conversation.lock:
                self._watch.poll()
            with suppress(LedgerError):
                self._now()

    async def narrate(self) -> None:
        while True:
            await asyncio.sleep(_GLANCE)
            with suppress(LedgerError):
                if self._has_board:
                    await self._tell()

    async def _tell(self) -> None:
        if await self._stage.follow(self._now()):
            self._changed()

    def _version(self) -> object:
        keys = self._keyring.keys
        return (
            self._conversation.campaign.seal,
            self._watch.seal,
            self._stage.revealed,
            keys.join,
            len(keys.seats),
        )

    def _changed(self) -> None:
        with self._conversation.lock:
            self._moment, self._drawn = (
                screens.Moment(self._conversation, self._seats),
                self._version(),
            )
        self.streams.wake()

    def _now(self) -> screens.Moment:
        if self._version() != self._drawn:
            self._changed()
        return self._moment

    def _locked_out(self) -> Response:
        if self._watch.is_another_campaign:
            return PlainTextResponse(ANOTHER_CAMPAIGN, 409)
        return PlainTextResponse("Scan the code on the laptop to join this table.", 403)

    def _opens(self, given: str, secret: str) -> bool:
        return matches(given, secret) and not self._watch.is_another_campaign

    # Cookies ignore ports, so each is named after its table.

    def _is_in(self, request: Request) -> bool:
        return self._opens(
            request.cookies.get(f"table-{self._keyring.id}", ""), self._keyring.keys.join
        )

    def _seat_of(self, request: Request) -> str | None:
        seat = self._keyring.keys.seats.get(request.cookies.get(f"seat-{self._keyring.id}", ""))
        return seat if seat in self._conversation.campaign.history.state.players else None

    def _remember(self, response: Response, name: str, secret: str) -> Response:
        response.set_cookie(
            f"{name}-{self._keyring.id}", secret, _A_YEAR, httponly=True, samesite="lax"
        )
        return response

    def _drawn_phone(
        self, request: Request, whole: bool = False, reply: Outcome | None = None
    ) -> str:
        with self._conversation.lock:
            taken = list(self._keyring.keys.seats.values())
            return self._now().phone(self._seat_of(request), taken, whole, reply)

    def _drawn_board(self, whole: bool = False) -> str:
        with self._conversation.lock:
            return self._now().draw(
                "board" if whole else "board-live",
                stage=self._stage,
                secret=self._keyring.keys.board,
            )

    def _shared(self, viewer: str | None, draw: Callable[[], str]) -> str:
        snapshots = self._now().snapshots
        return snapshots.get(viewer) or snapshots.setdefault(viewer, draw())

    def _stream(self, snapshot: Callable[[], str | None]) -> Response:
        if len(self.streams) >= MOST_STREAMS:
            return PlainTextResponse("Too many screens are open.", 429)
        return StreamingResponse(self.streams.follow(snapshot), media_type="text/event-stream")

    async def _join(self, request: Request) -> Response:
        if not self._opens(request.path_params["secret"], secret := self._keyring.keys.join):
            return self._locked_out()
        return self._remember(HTMLResponse(self._drawn_phone(request, True)), "table", secret)

    async def _phone(self, request: Request) -> Response:
        return (
            HTMLResponse(self._drawn_phone(request, True))
            if self._is_in(request)
            else self._locked_out()
        )

    async def _phone_events(self, request: Request) -> Response:
        if not self._is_in(request):
            return self._locked_out()
        draw = partial(self._drawn_phone, request)
        return self._stream(
            lambda: self._shared(self._seat_of(request), draw) if self._is_in(request) else None
        )

    async def _seat(self, request: Request) -> Response:
        if not self._is_in(request):
            return self._locked_out()
        player, keys = (await _form(request)).get("player", [""])[0], self._keyring.keys
        response: Response = RedirectResponse("/", 303)
        if self._seat_of(request):
            return response
        if (
            player not in self._conversation.campaign.history.state.players
            or player in keys.seats.values()
        ):
            refusal = Refused([], LedgerError("That seat is taken. The laptop can free it."))
            return HTMLResponse(self._drawn_phone(request, True, refusal), 409)
        self._remember(response, "seat", keys.sit(player))
        self._keyring.save()
        self._changed()
        return response

    async def _tap(self, request: Request) -> Response:
        if not self._is_in(request) or not (seat := self._seat_of(request)):
            return self._locked_out()
        form = await _form(request)
        stamp, button, key = (form.get(it, [""])[0] for it in ("stamp", "button", "key"))
        values = [form.get(f"field-{it}", [""])[0] for it in range(_MOST_FIELDS)]
        reply = self._seats.tap(Tap(seat, stamp, button, values, key[:_LONGEST_KEY]))
        if self._watch.is_another_campaign:
            return self._locked_out()
        self._changed()
        status = 422 if isinstance(reply, Refused) else 200
        if not key:  # A page without scripts.
            return HTMLResponse(self._drawn_phone(request, True, reply), status)
        with self._conversation.lock:
            return HTMLResponse(self._now().draw("reply", reply=screens.told(reply)), status)

    async def _story(self, request: Request) -> Response:
        if not self._is_in(request):
            return self._locked_out()
        entries = self._now().presenter.view.entries
        return HTMLResponse(await asyncio.to_thread(screens.story, entries))

    def _may_watch(self, request: Request) -> bool:
        return self._opens(request.path_params["secret"], self._keyring.keys.board)

    async def _board(self, request: Request) -> Response:
        if not self._may_watch(request):
            return self._locked_out()
        await self._tell()
        return HTMLResponse(self._drawn_board(True))

    async def _board_events(self, request: Request) -> Response:
        if not self._may_watch(request):
            return self._locked_out()
        self._has_board = True
        return self._stream(
            lambda: self._shared("board", self._drawn_board) if self._may_watch(request) else None
        )

    async def _script(self, request: Request) -> Response:
        script = files.shipped("narrator.templates") / "pages" / "table" / "live.js"
        return Response(script.read_bytes(), media_type="text/javascript")
