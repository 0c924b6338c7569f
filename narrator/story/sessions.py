"""Cutting a campaign into sessions, and the facts that frame each one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ledger.core.entries import Step
from ledger.core.kinds import clone
from ledger.core.view import TableView, View
from ledger.games.table import events as e
from ledger.games.table.races import Race
from ledger.games.table.state import TableState
from ledger.games.table.views import Standing
from narrator.story import table_facts as f
from narrator.story.facts import Fact, cast
from narrator.story.grammar import SOFT, words

S = TypeVar("S", bound=TableState, covariant=True)


@dataclass
class Session(Generic[S]):
    """`after` is the state at its end, but before any titles: those are the ceremony's news."""

    before: S
    after: S
    steps: list[Step] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    races: list[Race] = field(default_factory=list)
    asides: dict[int, list[Fact]] = field(default_factory=dict)
    ended: bool = False

    @property
    def played(self) -> bool:
        return bool(self.turns or self.races)

    @property
    def span(self) -> tuple[int, ...]:
        return (self.steps[0].number, self.steps[-1].number) if self.steps else ()


def split(view: View[S]) -> list[Session[S]]:
    state = view.game.state_type()
    sessions = [Session(clone(state), state)]
    for step in view.steps:
        for event in step.events:
            current = sessions[-1]
            if isinstance(event, e.SessionStarted) and event.number > len(sessions):
                current.after = clone(state)
                sessions.append(Session(current.after, state))
            elif isinstance(event, e.TitleAwarded | e.GameEnded) and not current.ended:
                current.after, current.ended = clone(state), True
            elif isinstance(event, e.TurnStarted):
                current.turns.append(event.number)
            old = state.name(event.player) if isinstance(event, e.Renamed) else ""
            view.game.evolve(state, event)
            if fact := _aside(state, step, event, old):
                current.asides.setdefault(step.number, []).append(fact)
        sessions[-1].steps.append(step)
    for race in view.races:
        if race.finished:
            sessions[race.session - 1].races.append(race)
    return sessions


def _aside(state: TableState, step: Step, event: object, old_name: str) -> Fact | None:
    entries = (step.number,)
    if isinstance(event, e.Noted) and not event.aside:
        if event.speaker:
            return f.Quote(entries=entries, who=cast(state, event.speaker), text=event.text)
        return f.Note(entries=entries, text=event.text)
    if isinstance(event, e.AwayChanged):
        return f.Presence(
            entries=entries, how="left" if event.away else "returned", who=cast(state, event.player)
        )
    if isinstance(event, e.Renamed):
        return f.Presence(
            entries=entries, how="renamed", who=cast(state, event.player), old=old_name
        )
    return None


def _span(turns: list[int]) -> str:
    if not turns:
        return ""
    first, last = words(turns[0]), words(turns[-1])
    if last.isdigit():  # Not "eighteen to 23".
        first = str(turns[0])
    if len(turns) == 1:
        return f"{SOFT}turn {first}"
    return f"{SOFT}turns {first} {'and' if len(turns) == 2 else 'to'} {last}"


class Frame:
    """The facts about the standings on either side of one session."""

    def __init__(self, view: TableView, session: Session[TableState], unit: str) -> None:
        self.session, self.state, self.unit = session, session.after, unit
        self.before = {row.player: row for row in view.game.standings(session.before)}
        self.table: list[Standing] = view.game.standings(session.after)
        self.entries = tuple(race.entries[-1] for race in session.races) or session.span[-1:]

    @property
    def top(self) -> dict[str, Any]:
        first, second = self.table[0], self.table[:2][-1]
        return {
            "who": cast(self.state, first.player),
            "rival": cast(self.state, second.player),
            "leaders": [cast(self.state, row.player) for row in self.table if row.place == 1],
            "gap": first.points - second.points,
            "unit": self.unit,
        }

    @property
    def contested(self) -> bool:
        return len(self.table) > 1 and self.table[0].points > 0

    def opening(self, is_first: bool) -> Fact:
        turns, state = self.session.turns, self.state
        return f.Opening(
            entries=self.session.span,
            how="quiet" if not turns or not state.players else "first" if is_first else "later",
            title=state.title,
            cast=[cast(state, it) for it in self._attending() or state.players],
            span=_span(turns),
            races=len(self.session.races),
        )

    def _attending(self) -> list[str]:
        events = (event for step in self.session.steps for event in step.events)
        moved = {event.player for event in events if isinstance(event, e.AwayChanged)}
        return [it.id for it in self.state.players.values() if not it.away or it.id in moved]

    def looking_back(self) -> Iterator[Fact]:
        """This session, as the next one recalls it."""
        if len(self.table) > 1:
            how = "blank" if not self.contested else "lead" if self.top["gap"] else "level"
            yield f.Previously(
                entries=self.entries, how=how, points=self.table[0].points, **self.top
            )
        if self.session.races and (winners := self.session.races[-1].winners):
            people = [cast(self.state, player) for player in winners]
            last: dict[str, Any] = self.top | {"who": people[0], "leaders": people}
            yield f.Previously(entries=self.entries[-1:], how="race", points=0, **last)

    def movement(self) -> Iterator[Fact]:
        if not self.contested:
            return
        first = self.table[0]
        led = [row.player for row in self.before.values() if row.place == 1 and row.points]
        how = "shared" if not self.top["gap"] else "kept" if led == [first.player] else "took"
        yield f.Movement(
            entries=self.entries, how=how, points=first.points, before=0, place=1, **self.top
        )
        climbs = {
            row.player: self.before[row.player].place - row.place
            for row in self.table
            if row.player in self.before and [it.place for it in self.table].count(row.place) == 1
        }
        best = max(
            (row for row in self.table if row.place > 1 and climbs.get(row.player, 0) > 0),
            key=lambda row: climbs[row.player],
            default=None,
        )
        if best:
            about: dict[str, Any] = self.top | {"who": cast(self.state, best.player)}
            yield f.Movement(
                entries=self.entries,
                how="climbed",
                points=best.points,
                before=self.before[best.player].place,
                place=best.place,
                **about,
            )
        yield f.Tally(
            entries=self.entries, scores=", ".join(map(self._score, self.table)), unit=self.unit
        )

    def _score(self, row: Standing) -> str:
        earlier = self.before.get(row.player)
        change = row.points - earlier.points if earlier else 0
        return f"{row.name} {row.points}" + f" ({change:+})" * bool(change)

    def outlook(self, left: str) -> Iterator[Fact]:
        if not self.table or not (left or self.state.turn):
            return
        how = "open" if not self.contested else "chase" if self.top["gap"] else "level"
        how = "over" if self.session.ended else how if left else "due"
        yield f.Outlook(entries=self.entries, how=how, left=left, **self.top)
