"""What has just happened, in plain words. It comes from the lines in force, so is never stale."""

from typing import NamedTuple

from msgspec import to_builtins

from ledger.history.scribe import Recorded
from ledger.model.entries import Step
from ledger.model.events import TurnStarted
from narrator.presenter import Presenter
from narrator.reports.history import players_in
from narrator.story import privacy

_FURTHEST = 150  # lines
_MOST_TOLD = 3


class Item(NamedTuple):
    step: Step
    turn: int
    lines: list[str]
    players: set[str]
    announced: list[str]


class News:
    """Of this turn and the one before. What `earlier` news worked out is used again."""

    def __init__(self, presenter: Presenter, earlier: "News | None" = None) -> None:
        view, self._state = presenter.view, presenter.state
        known = {it.step.number: it for it in earlier.items} if earlier else {}
        positions = range(len(view.steps))[-_FURTHEST:]
        turn = TurnStarted(self._state.turn - 1)
        first = next((it for it in positions if turn in view.steps[it].events), positions[0])
        oldest = min(it.number for it in view.steps[first:])
        hidden = privacy.private(view.entries[oldest - 1 :])
        self.items: list[Item] = []
        for position, step in enumerate(view.steps[first:], first):
            item = known.get(step.number)
            if step.number not in hidden:
                self.items.append(
                    item if item and item.step is step else self._item(presenter, position)
                )

    def _item(self, presenter: Presenter, position: int) -> Item:
        step, before = presenter.view.steps[position], presenter.view.history.state_after(position)
        line = Recorded(step.number, step.text, step.events, (), before)
        return Item(
            step,
            before.turn,
            list(presenter.answers.answer(line)),
            players_in(to_builtins((step.command, step.events))),
            presenter.scene.announced(line, self.items[-1].announced if self.items else []),
        )

    @property
    def turns_old(self) -> int:
        """How long ago the latest announcement was made."""
        since = (it.turn for it in self.items if it.announced is self.items[-1].announced)
        return self._state.turn - next(since, 0)

    @property
    def announced(self) -> list[str]:
        """For everyone: the winner and the pot, a wreck, an injury, a contest."""
        return self.items[-1].announced if self.items and self.turns_old <= 1 else []

    @property
    def latest(self) -> list[str]:
        return [it.lines[0] for it in self.items[-_MOST_TOLD:] if it.lines]

    def of(self, player: str) -> list[str]:
        """What they lately did, and what befell them. The newest is first."""
        own = [it for it in self.items if player in it.players][-_MOST_TOLD:]
        # A later round of a race says all that an earlier one did.
        kinds = {type(it.step.command): it for it in own}
        kept = [it for it in own if it is kinds[type(it.step.command)]]
        name = self._state.name(player)
        told = (
            [each for each in it.lines if name in each] or it.lines[:1] for it in reversed(kept)
        )
        return [" ".join(it) for it in told if it]
