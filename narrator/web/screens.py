"""Drawing a phone and the board: whole, or as the parts that a stream replaces."""

import asyncio
import time
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ledger.history.history import History
from ledger.history.view import View
from ledger.model.entries import Correction, Entry
from narrator.conversation.conversation import Conversation
from narrator.conversation.outcomes import Needs, Outcome, Refused
from narrator.formats import page, rendering, telling
from narrator.messages import Message
from narrator.presenter import Presenter
from narrator.shown import Shown
from narrator.story import privacy
from narrator.story.teller import Story, Teller
from narrator.web.seats import Seats

SECONDS_A_TITLE = 9
_LATEST = 3  # entries


class Told(NamedTuple):
    """What a tap came to, as its phone shows it."""

    blocks: list[Shown]
    failed: bool = False


def told(outcome: Outcome) -> Told:
    if isinstance(outcome, Refused):
        offer = [Message(f"Try: {outcome.offer}")] if outcome.offer else []
        # A hint is about lines to type at the laptop, and a phone has its buttons.
        return Told([*outcome.blocks, Message(outcome.error.message), *offer], True)
    if isinstance(outcome, Needs):
        return Told(
            [*outcome.blocks[: outcome.is_again], Message(outcome.form.question)], outcome.is_again
        )
    return Told(outcome.blocks)


class Moment:
    """What every screen shares, worked out once for all of them."""

    def __init__(self, conversation: Conversation, seats: Seats) -> None:
        self._conversation, self._seats = conversation, seats
        self.presenter = Presenter(conversation.campaign.view())
        # By viewer, as several streams may show the same.
        self.snapshots: dict[str | None, str] = {}

    @cached_property
    def values(self) -> dict[str, object]:
        presenter, answered = self.presenter, self._conversation.answered
        view, state = presenter.view, presenter.state
        hidden = privacy.private(view.entries)
        latest = [
            answered.get(it.hash) or [Message(f"#{it.number} {it.text}")]
            for it in view.history.in_force[-_LATEST:]
            if it.number not in hidden
        ]
        return {
            "state": state,
            "moment": presenter.moment(),
            "owed": presenter.askings()[0].words.replace("`", ""),
            "waited_on": view.game.waited_on(state),
            "scene": presenter.scene.of(state),
            "standings": view.standings(),
            "outlook": presenter.views.outlook(state),
            "latest": [it[0].text for it in latest],
        }

    @cached_property
    def plot(self) -> object:
        """It changes when the board's story does, and is None while a race is rolled."""
        view, state = self.presenter.view, self.presenter.state
        owed = {it.kind for it in view.game.owed(state)}
        if owed & {"course", "start", "leg", "tiebreak"}:
            return None
        mended = sum(
            it.kind != "line" or isinstance(it.command, Correction) for it in view.entries[-50:]
        )
        points = [it.points for it in view.standings()]
        return state.ended, state.races_run, state.turn, mended, points, "prize" in owed

    def draw(self, template: str, **values: object) -> str:
        return rendering.render(
            f"table/{template}.html.jinja", self.presenter, **self.values, **values
        )

    def phone(
        self, seat: str | None, taken: list[str], whole: bool = False, reply: Outcome | None = None
    ) -> str:
        own: dict[str, object] = {"controls": []}
        if seat:
            own = {
                "controls": self._seats.controls(seat),
                "sheet": page.sheet_values(self.presenter, seat, with_races=False),
            }
        return self.draw(
            "phone" if whole else "phone-live",
            me=seat,
            taken=taken,
            reply=reply and told(reply),
            **own,
        )


class Stage:
    """The stories on the board. They are slow to tell, so they follow the rest of a change."""

    def __init__(self) -> None:
        self.race: Story | None = None
        self.awards: list[Story] = []
        self._told: object = None
        self._telling = asyncio.Lock()
        self._curtain = 0.0

    @property
    def revealed(self) -> int:
        return min(int((time.monotonic() - self._curtain) / SECONDS_A_TITLE) + 1, len(self.awards))

    async def follow(self, moment: Moment) -> bool:
        """Whether there was anything new to tell."""
        async with self._telling:
            if moment.plot == self._told:
                return False
            self._told, entries = moment.plot, moment.presenter.view.entries
            race, awards = await asyncio.to_thread(_stories, entries) if moment.plot else (None, [])
            self._curtain = self._curtain if self.awards else time.monotonic()
            self.race, self.awards = race, awards
            return True


def _apart(entries: Sequence[Entry]) -> Presenter:
    """With a history of its own, so that the game can go on while another thread reads it."""
    return Presenter(View(History(entries)))


def _stories(entries: Sequence[Entry]) -> tuple[Story | None, list[Story]]:
    presenter = _apart(entries)
    state = presenter.state
    if state.ended:
        return None, Teller(presenter.chronicle()).awards
    if state.races_run:
        race = presenter.view.race(state.races_run)
        if race.finished and race.turn >= state.turn - 1:
            return Teller(presenter.chronicle()).race(race.number), []
    return None, []


def story(entries: Sequence[Entry]) -> str:
    presenter = _apart(entries)
    told = page.story(telling.of_campaign(presenter, Teller(presenter.chronicle())))
    back = rendering.render("table/back.html.jinja", presenter)
    return told.replace("</body>", f"{back}</body>")
