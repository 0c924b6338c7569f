"""The table's routes. Without a link's secret, each says nothing about the game."""

import asyncio
from collections.abc import Awaitable, Callable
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

from ledger.model import files
from ledger.model.errors import Locked
from narrator.conversation.outcomes import Needs, Refused
from narrator.conversation.watch import ANOTHER_CAMPAIGN, Watch
from narrator.web import guards, keys, screens, stories
from narrator.web.keys import Keyring
from narrator.web.live import GLANCE, Live
from narrator.web.seats import Phone, Tap
from narrator.web.streams import MOST_STREAMS

_A_YEAR = 365 * 24 * 3600
_LONGEST_KEY = 64
_MOST_FIELDS = 60
_MOST_TRIES = 15

Page = Callable[[Request], Awaitable[Response]]


class Site:
    def __init__(self, live: Live, watch: Watch, keyring: Keyring) -> None:
        self._live, self._watch, self._keys, self._id = live, watch, keyring.keys, keyring.id

    def app(self) -> Starlette:
        routes = [
            Route("/join/{secret}", self._join),
            Route("/steward/{secret}", self._join),
            Route("/", self._behind(self._is_in, self._page)),
            Route("/live", self._behind(self._is_in, self._parts)),
            Route("/events", self._behind(self._is_in, self._events)),
            Route("/tap", self._behind(self._is_in, self._tap), methods=["POST"]),
            Route("/story", self._behind(self._is_in, self._story)),
            Route("/recap", self._behind(self._is_in, self._story)),
            Route("/board/{secret}", self._behind(self._may_watch, self._board)),
            Route("/board/{secret}/events", self._behind(self._may_watch, self._events)),
            Route("/live.js", self._script),
        ]
        return Starlette(routes=routes, max_body_size=guards.BODY_BYTES)

    def _behind(self, admits: Callable[[Request], bool], page: Page) -> Page:
        async def guarded(request: Request) -> Response:
            return await page(request) if admits(request) else self._locked_out()

        return guarded

    def _locked_out(self) -> Response:
        if self._watch.is_another_campaign:
            return PlainTextResponse(ANOTHER_CAMPAIGN, 409)
        return PlainTextResponse("Scan the code on the laptop to join this table.", 403)

    def _opens(self, given: str, secret: str) -> bool:
        return keys.matches(given, secret) and not self._watch.is_another_campaign

    def _cookie(self, request: Request, name: str) -> str:
        """Cookies ignore ports, so each is named after its table."""
        return request.cookies.get(f"{name}-{self._id}", "")[:_LONGEST_KEY]

    def _is_in(self, request: Request) -> bool:
        # A short one could pass for a player's id.
        has_token = len(self._cookie(request, "seat")) >= len(self._keys.join)
        return has_token and self._opens(self._cookie(request, "table"), self._keys.join)

    def _may_watch(self, request: Request) -> bool:
        return self._opens(request.path_params["secret"], self._keys.board)

    def _phone(self, request: Request) -> Phone:
        return self._known_by(self._cookie(request, "seat"), self._cookie(request, "steward"))

    def _known_by(self, token: str, steward: str) -> Phone:
        seat = self._keys.seats.get(token, "")
        is_playing = seat in self._live.seats.presenter.state.players
        return Phone(token, seat if is_playing else "", self._opens(steward, self._keys.steward))

    async def _join(self, request: Request) -> Response:
        """A phone has its own secret from the start, so that no answer to a tap can lose it."""
        given, is_steward = request.path_params["secret"], request.url.path.startswith("/steward")
        if not self._opens(given, self._keys.steward if is_steward else self._keys.join):
            return self._locked_out()
        token = self._cookie(request, "seat") or keys.secret()
        steward = given if is_steward else self._cookie(request, "steward")
        html = await self._live.do(
            lambda _: self._live.phone(self._known_by(token, steward), "phone")
        )
        response = HTMLResponse(html)
        for name, secret in {"table": self._keys.join, "seat": token, "steward": steward}.items():
            if secret:
                response.set_cookie(
                    f"{name}-{self._id}", secret, _A_YEAR, httponly=True, samesite="lax"
                )
        return response

    async def _drawn(
        self, request: Request, template: str, status: int = 200, **values: object
    ) -> Response:
        live = self._live
        html = await live.do(lambda _: live.phone(self._phone(request), template, **values))
        return HTMLResponse(html, status)

    async def _page(self, request: Request) -> Response:
        return await self._drawn(request, "phone")

    async def _parts(self, request: Request) -> Response:
        return await self._drawn(request, "phone-live")

    async def _events(self, request: Request) -> Response:
        live, is_board = self._live, bool(request.path_params)
        if len(live.streams) >= MOST_STREAMS:
            return PlainTextResponse("Too many screens are open.", 429)
        live.has_board |= is_board

        def snapshot(_: screens.Moment) -> str | None:
            if is_board:
                return live.snapshot(None) if self._may_watch(request) else None
            return live.snapshot(self._phone(request)) if self._is_in(request) else None

        events = live.streams.follow(lambda: live.do(snapshot))
        return StreamingResponse(events, media_type="text/event-stream")

    async def _tap(self, request: Request) -> Response:
        try:
            form = parse_qs((await request.body()).decode(errors="replace"))
        except ClientDisconnect:
            form = {}
        stamp, button, key = (form.get(it, [""])[0] for it in ("stamp", "button", "key"))
        values = [form.get(f"field-{it}", [""])[0] for it in range(_MOST_FIELDS)]
        tap, live = Tap(stamp, button, values, key[:_LONGEST_KEY]), self._live
        for _ in range(_MOST_TRIES):
            outcome = await live.do(lambda _: live.tap(self._phone(request), tap))
            if not (isinstance(outcome, Refused) and isinstance(outcome.error, Locked)):
                break
            await asyncio.sleep(3 * GLANCE)
        if self._watch.is_another_campaign:
            return self._locked_out()
        reply = await live.do(lambda _: screens.told(outcome, self._phone(request)))
        status = 422 if reply.failed else 200
        if key:
            status = 202 if isinstance(outcome, Needs) and not reply.failed else status
            return HTMLResponse(await live.do(lambda it: it.draw("reply", reply=reply)), status)
        return await self._drawn(request, "phone", status, reply=reply)  # It has no scripts.

    async def _story(self, request: Request) -> Response:
        view, is_secret = await self._live.do(lambda it: (it.presenter.view, self._live.show.slide))
        if is_secret:
            return RedirectResponse("/", 303)
        if request.url.path == "/story":
            return HTMLResponse(await asyncio.to_thread(stories.so_far, view))
        await self._live.tell(wants_recap=True)
        return await self._drawn(request, "recap")

    async def _board(self, request: Request) -> Response:
        live = self._live
        live.has_board = True
        await live.tell()
        return HTMLResponse(await live.do(lambda _: live.board("board")))

    async def _script(self, request: Request) -> Response:
        script = files.shipped("narrator.templates") / "pages" / "table" / "live.js"
        return Response(script.read_bytes(), media_type="text/javascript")
