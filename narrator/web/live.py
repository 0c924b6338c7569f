"""The table as it stands, kept in step with the ledger. The event loop hands all such work here."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from ledger import LedgerError
from ledger.store import file
from narrator.conversation import commands
from narrator.conversation.conversation import Conversation
from narrator.conversation.outcomes import Outcome, Refused
from narrator.conversation.show import Show
from narrator.conversation.watch import Watch
from narrator.story.teller import Story
from narrator.web import agreeing, screens, stories
from narrator.web.keys import Keyring
from narrator.web.phones import Phones
from narrator.web.seats import Phone, Seats, Tap
from narrator.web.streams import Streams

T = TypeVar("T")

GLANCE = 0.1  # seconds


class Live:
    def __init__(
        self, conversation: Conversation, watch: Watch, keyring: Keyring, link: Callable[[], str]
    ) -> None:
        self._conversation, self._watch = conversation, watch
        self._keyring, self._link = keyring, link
        conversation.commands = commands.in_an_evening()
        conversation.proposals = keyring.keys.proposals
        conversation.show = self.show = Show(conversation.campaign, keyring.keys.progress)
        self.seats, self.streams = Seats(conversation, watch, keyring), Streams()
        self._phones = Phones(self.seats, self.show)
        # It gives up on another program's lock quickly, so that other requests get their turn.
        self._worker = ThreadPoolExecutor(1, initializer=file.lock_wait.set, initargs=(GLANCE,))
        self._moment = screens.Moment(self.seats, self.show)
        self._version: object = None
        self._is_watched = self.has_board = False
        # Each with what it was told of: an announcement, and a seal.
        self._race: tuple[list[str], Story | None] = ([], None)
        self._recap: tuple[str, stories.Recap | None] = ("", None)
        self._telling = asyncio.Lock()

    async def do(self, job: Callable[[screens.Moment], T]) -> T:
        """In the one thread that has the ledger. Every stream hears of any change."""

        def locked() -> T:
            with self._conversation.lock:
                return job(self._now())

        before = self._moment
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, locked)
        finally:
            if self._moment is not before:
                self.streams.wake()

    def _now(self) -> screens.Moment:
        campaign, keyring = self._conversation.campaign, self._keyring
        if self._watch.is_another_campaign or not campaign.history.in_force:
            return self._moment
        self.show.follow(self._is_watched)
        keyring.save()
        if self._version != (campaign.seal, self._watch.seal, keyring.saved):
            agreeing.review(self.seats)
            keyring.save()
            self._version = campaign.seal, self._watch.seal, keyring.saved
            self._moment = screens.Moment(self.seats, self.show, self._moment)
        return self._moment

    def _redraw(self, moment: screens.Moment) -> None:
        self._version = None
        self._now()

    async def watch(self) -> None:
        """Notice the prompt's lines, other terminals', and the time for the next title."""
        while True:
            await asyncio.sleep(GLANCE)
            with suppress(LedgerError):
                await self.do(self._poll)

    def _poll(self, moment: screens.Moment) -> None:
        self._watch.poll()
        self._now()

    async def narrate(self) -> None:
        while True:
            await asyncio.sleep(GLANCE)
            with suppress(LedgerError):
                await self.tell()

    async def tell(self, wants_recap: bool = False) -> None:
        async with self._telling:
            moment, told = await self.do(lambda it: it), (self._race, self._recap)
            view, announced = moment.presenter.view, moment.news.announced
            # Any change to the race makes a new list, even of the same words.
            if self.has_board and announced and announced is not self._race[0]:
                self._race = announced, await asyncio.to_thread(stories.of_latest_race, view)
            if (wants_recap or self._is_over) and self._recap[0] != view.seal:
                self._recap = view.seal, await asyncio.to_thread(stories.recap, view)
            if told[0] is not self._race or told[1] is not self._recap:
                await self.do(self._redraw)

    @property
    def _is_over(self) -> bool:
        state = self._moment.presenter.state
        return state.ended or self.seats.last_turn == state.turn

    async def end_the_evening(self) -> None:
        """Before the laptop leaves, each phone gets its recap."""
        if len(self.streams) and self._keyring.keys.seats:
            self.seats.last_turn = await self.do(lambda it: it.presenter.state.turn)
            await self.tell()
            await self.do(self._redraw)
            await asyncio.sleep(3 * GLANCE)

    def tap(self, phone: Phone, tap: Tap) -> Outcome:
        try:
            self._watch.refresh()
        except LedgerError as error:
            return Refused([], error)
        outcome = self._phones.tap(phone, tap, self._now().news)
        self._redraw(self._moment)
        return outcome

    def phone(self, phone: Phone, template: str = "phone-live", **values: object) -> str:
        moment, (seal, recap), self._is_watched = self._now(), self._recap, True
        is_wanted = seal == moment.presenter.view.seal and (self._is_over or template == "recap")
        controls = [control for control, _ in self._phones.offers(phone, moment.news)]
        values |= {"recap": is_wanted and recap, "link": phone.is_steward and self._link()}
        return moment.phone(template, phone, controls, table=self._keyring.id, **values)

    def snapshot(self, phone: Phone | None) -> str:
        """Of a phone or, with none, of the board."""
        drawn = self._now().snapshots
        if phone not in drawn:
            drawn[phone] = self.phone(phone) if phone else self.board()
        return drawn[phone]

    def board(self, template: str = "board-live") -> str:
        moment, keys = self._now(), self._keyring.keys
        self._is_watched = True
        state = moment.presenter.state
        is_full = state.players and set(state.present()) <= set(keys.seats.values())
        told, story = self._race
        story = story if told[:1] == moment.news.announced[:1] else None
        link = "" if is_full else self._link()
        return moment.board(template, story=story, secret=keys.board, link=link)
