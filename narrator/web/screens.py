"""Drawing a phone and the board: whole, or as the parts that a stream replaces."""

import time
from functools import cached_property

from ledger.core.entries import Correction
from narrator.formats import page, rendering, telling
from narrator.messages import Message
from narrator.presenter import TablePresenter
from narrator.sitting.sitting import Sitting
from narrator.story.teller import Story, Teller
from narrator.talk import Reply

SECONDS_A_TITLE = 9
_LATEST = 3  # entries


class Moment:
    """What every screen shares, worked out once for all of them."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self.presenter = sitting, sitting.presenter

    @cached_property
    def values(self) -> dict[str, object]:
        presenter, seats = self.presenter, self._sitting.seats
        view, state = presenter.view, presenter.state
        owed = view.game.owed(state)
        first = [it.player for it in owed if it.kind == owed[0].kind and it.player]
        latest = [
            seats.answered.get(it.number) or [Message(f"#{it.number} {it.text}")]
            for it in view.history.in_force[-_LATEST:]
            if not getattr(it.command, "aside", False)
        ]
        return {
            "state": state,
            "moment": presenter.moment(),
            "owed": presenter.askings()[0].words.replace("`", ""),
            "waited_on": first,
            "scene": presenter.scene(seats.places),
            "standings": view.standings(),
            "latest": [it[0].text for it in latest],
        }

    def draw(self, template: str, **values: object) -> str:
        return rendering.render(
            f"table/{template}.html.jinja", self.presenter, **self.values, **values
        )

    def phone(
        self, seat: str | None, taken: list[str], whole: bool = False, reply: Reply | None = None
    ) -> str:
        own: dict[str, object] = {"controls": []}
        if seat:
            own = {
                "controls": self._sitting.seats.controls(seat),
                "sheet": page.sheet_values(self.presenter, seat, with_races=False),
            }
        return self.draw(
            "phone" if whole else "phone-live", me=seat, taken=taken, reply=reply, **own
        )


class Stage:
    """The stories on the board. They are slow to tell, so they follow the rest of a change."""

    def __init__(self) -> None:
        self.race: Story | None = None
        self.awards: list[Story] = []
        self._told: object = None
        self._curtain = 0.0

    @property
    def revealed(self) -> int:
        return min(int((time.monotonic() - self._curtain) / SECONDS_A_TITLE) + 1, len(self.awards))

    def is_stale(self, presenter: TablePresenter) -> bool:
        return self._about(presenter) != self._told

    def tell(self, presenter: TablePresenter) -> None:
        self._told, had_awards = self._about(presenter), bool(self.awards)
        self.race, self.awards = None, []
        state = presenter.state
        if state.ended:
            self.awards = Teller(presenter.chronicle()).awards
            self._curtain = self._curtain if had_awards else time.monotonic()
        elif state.races_run and not _is_rolling(presenter):
            race = presenter.view.race(state.races_run)
            if race.finished and race.turn >= state.turn - 1:
                self.race = Teller(presenter.chronicle()).race(race.number)

    @staticmethod
    def _about(presenter: TablePresenter) -> object:
        state, entries = presenter.state, presenter.view.history.entries
        if _is_rolling(presenter):
            return "rolling"
        mended = sum(
            it.kind != "line" or isinstance(it.command, Correction) for it in entries[-50:]
        )
        points = [it.points for it in presenter.view.standings()]
        prize = any(it.kind == "prize" for it in presenter.view.game.owed(state))
        return state.ended, state.races_run, state.turn, mended, points, prize


def _is_rolling(presenter: TablePresenter) -> bool:
    owed = presenter.view.game.owed(presenter.state)
    return any(it.kind in ("course", "start", "leg", "tiebreak") for it in owed)


def story(presenter: TablePresenter) -> str:
    return page.story(telling.of_campaign(presenter, Teller(presenter.chronicle())))
