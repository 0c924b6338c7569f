"""Drawing a phone and the board: whole, or as the parts that a stream replaces."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ledger import Refusal
from ledger.history.view import GameView
from ledger.model.events import DieRolled
from narrator.controls import Control
from narrator.conversation.outcomes import Needs, Outcome, Refused
from narrator.conversation.show import Show
from narrator.figures import Stage
from narrator.formats import page, rendering, results
from narrator.messages import Message
from narrator.reports.news import News
from narrator.shown import Shown
from narrator.story import privacy
from narrator.web.guards import FALLBACK
from narrator.web.seats import Phone, Seats

# What the table is waiting for, when it is no player's move.
_TABLES_MOVE = {
    "turn": "Ready for the next turn.",
    "end": "That was the last turn. The steward or the laptop ends the game.",
    "card": "Time for the card.",
    "pack": "The steward or the laptop picks a setting.",
}


class Told(NamedTuple):
    """What a tap came to, as its phone shows it."""

    blocks: Sequence[Shown]
    failed: bool = False


def told(outcome: Outcome, phone: Phone) -> Told:
    if isinstance(outcome, Refused):
        # A hint is about lines to type, so it is for a steward who has typed one.
        error, offer = outcome.error, outcome.offer and f"Try: {outcome.offer}"
        was_typed = not isinstance(error, Refusal) or error.line
        hints = [error.hint, offer] if phone.is_steward and was_typed else []
        return Told([Message(it) for it in (outcome.error.message, *hints) if it], True)
    if isinstance(outcome, Needs):
        return Told(outcome.blocks if outcome.is_again else [], outcome.is_again)
    return Told(outcome.blocks)


class Moment:
    """What every screen shares, worked out once for all of them."""

    def __init__(self, seats: Seats, show: Show, earlier: "Moment | None" = None) -> None:
        self._seats, self._show, self.presenter = seats, show, seats.presenter
        self.news: News = News(self.presenter, earlier.news if earlier else None)
        # By viewer, as several streams may show the same.
        self.snapshots: dict[Phone | None, str] = {}
        self._drawn: dict[object, Markup] = {}
        self._drawn_before: dict[object, Markup] = {}
        if earlier:
            self._drawn_before = earlier._drawn or earlier._drawn_before

    @cached_property
    def values(self) -> dict[str, object]:
        presenter, show = self.presenter, self._show
        view, state = presenter.view, presenter.state
        owed = [_TABLES_MOVE.get(it.kind, "Nobody has joined yet.") for it in view.game.owed(state)]
        if owed and self._seats.is_disputed:
            owed = ["A correction is waiting to be agreed."]
        return {
            "state": state,
            "moment": presenter.moment(),
            "owed": next(iter(owed), ""),
            "waited_on": view.game.waited_on(state),
            "scene": presenter.scene.of(state),
            "standings": view.standings(),
            "outlook": presenter.views.outlook(state),
            "news": self.news,
            "notice": self._notice(view),
            "slide": show.slide,
            "progress": show.progress,
            "holders": results.holders(view) if state.ended else {},
        }

    def _notice(self, view: GameView) -> list[str]:
        """Of a correction, until a few lines have gone by."""
        notices = self._seats.conversation.notices
        hidden = privacy.private(view.entries) if notices else ()
        recent = (it for it in view.history.in_force[-3:] if it.number not in hidden)
        return [notices[it.hash] for it in recent if it.hash in notices]

    def draw(self, template: str, **values: object) -> str:
        name = f"table/{template}.html.jinja"
        return rendering.render(name, self.presenter, fallback=FALLBACK, **self.values, **values)

    def phone(self, template: str, phone: Phone, controls: list[Control], **values: object) -> str:
        sheet = phone.seat and page.sheet_values(self.presenter, phone.seat, with_races=False)
        is_due = any(it.pressing and not it.optional for it in controls)
        values |= {"phone": phone, "controls": controls, "sheet": sheet, "is_due": is_due}
        return self.draw(template, control=self._control, **values)

    def _control(self, control: Control) -> Markup:
        """Most of them outlast many changes, and drawing them is most of a phone's cost."""
        key = control.stamp, control.pressing, repr(control.shown)
        html = self._drawn.get(key) or self._drawn_before.get(key)
        self._drawn[key] = html or Markup(self.draw("control", it=control))
        return self._drawn[key]

    def board(self, template: str, **values: object) -> str:
        progress, presenter, replay = self._show.progress, self.presenter, None
        if progress.race:
            stage = next(iter(self._show.rounds[progress.round :]), None)
            summary = presenter.charts.summary(presenter.view.race(progress.race))
            replay = {"stage": stage, "throws": stage and _throws(stage), "summary": summary}
        return self.draw(template, replay=replay, **values)


def _throws(stage: Stage) -> list[tuple[str, list[DieRolled]]]:
    """Each racer's dice. A total that was typed alone has none."""
    dice = (it.die for it in stage.rows if it.die)
    return [(player, list(own)) for player, own in groupby(dice, lambda it: it.player)]
