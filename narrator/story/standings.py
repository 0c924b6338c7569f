"""How a session moved the standings, and where it leaves them."""

from collections.abc import Iterator

from ledger.model.events import AwayChanged
from ledger.model.standings import Standing
from ledger.model.state import GameState
from narrator.story import table_facts as f
from narrator.story.beats import Beat, beat, spares
from narrator.story.chronicle import Chronicle
from narrator.story.facts import Fact, cast
from narrator.story.grammar import SOFT, Person, words
from narrator.story.sessions import Session

_MOST_CITED = 16
_TIGHT = 4


class Frame:
    """`how` is the news: see the beats called `standing`."""

    def __init__(self, chronicle: Chronicle, session: Session[GameState]) -> None:
        game, self._chronicle, self._session = chronicle.view.game, chronicle, session
        self._before = {row.player: row for row in game.standings(session.before)}
        self._table = game.standings(session.final)
        self._on_the_road = game.standings(session.after)
        self._led = [it.player for it in self._before.values() if it.place == 1 and it.points]
        self.leaders = [row.player for row in self._table if row.place == 1]
        self.points = {row.player: row.points for row in self._table}
        so_far = chronicle.scoring_entries(*chronicle.sessions[: session.number])
        self._entries = so_far[-_MOST_CITED:] or session.span
        self.how = self._news()

    def _news(self) -> str:
        ended, table = self._session.ended, self._table
        if not table or not (self._session.races or table[0].points):
            return "quiet"
        if len(table) == 1 or not table[0].points:
            return "alone" if table[0].points else "blank"
        if self.leaders[1:]:
            return "crown-shared" if ended else "level"
        if ended and self.leaders != [it.player for it in self._on_the_road if it.place == 1]:
            return "crown-bought"
        if self.leaders != self._led:
            return (
                "crown-late"
                if ended and self._led
                else "crown"
                if ended
                else "took"
                if self._led
                else "first"
            )
        change = self.gap - self._old_gap
        return "crown" if ended else "stretched" if change > 0 else "cut" if change else "held"

    @property
    def closed(self) -> int:
        """How much smaller the lead is than it was."""
        return self._old_gap - self.gap if self._table else 0

    @property
    def gap(self) -> int:
        return self._table[0].points - self._table[:2][-1].points

    @property
    def _old_gap(self) -> int:
        points = [it.points for it in self._before.values()]
        return points[0] - points[:2][-1] if points else 0

    def _person(self, player: str) -> Person:
        return cast(self._session.final, player)

    def _values(self) -> dict[str, object]:
        if not self._table:
            return {}
        first, second, before = self._table[0], self._table[:2][-1], self._before
        old = before[first.player].points if first.player in before else 0
        former = next((it for it in self._led if it != first.player), first.player)
        road = self._on_the_road
        return {
            "who": self._person(first.player),
            "rival": self._person(second.player),
            "leaders": [*map(self._person, self.leaders)],
            "points": first.points,
            "rival_points": second.points,
            "gap": self.gap,
            "was": self._old_gap,
            "former": self._person(former),
            "behind": before[former].points - old if former in before else 0,
            "bottom": len(before) > 2 and sum(it.points <= old for it in before.values()) == 1,
            "road": [self._person(it.player) for it in road if it.place == 1],
            "wins": sum(first.player in it.winners for it in self._session.races),
            "starts": sum(first.player in it.totals for it in self._session.races),
            "races": len(self._session.races),
            "title": self._chronicle.crown(),
            "unit": self._chronicle.unit,
            "dwarfs": bool(self._table[2:]) and 2 * first.points > sum(self.points.values()),
            "usurper": None,
            "changes": 0,
            "twist": None,
        }

    def headline(self) -> Beat:
        return self.beat(f"headline/{self.how}")

    def standing(self) -> Beat:
        return self.beat(f"standing/{self.how}", *self._movement())

    def season(self) -> list[Beat]:
        """On the last night: how far behind the champion once was, or that they never were."""
        sessions, game = (
            self._chronicle.sessions[: self._session.number - 1],
            self._chronicle.view.game,
        )
        if not self._session.ended or len(self.leaders) != 1:
            return []
        tables = {
            it.number: {row.player: row.points for row in game.standings(it.final)}
            for it in sessions
        }
        (who,) = self.leaders
        gaps = {
            night: max(points for it, points in table.items() if it != who) - table[who]
            for night, table in tables.items()
            if who in table and len(table) > 1 and any(table.values())
        }
        if len(gaps) < 2:
            return []
        night = max(gaps, key=gaps.__getitem__)
        if gaps[night] < 0:
            return [self.beat("season/led")]
        worth_it = gaps[night] > _TIGHT and night != max(gaps)
        return [self.beat("season/trailed").only(night=night, trailed=gaps[night])] * worth_it

    def close(self) -> Beat:
        session, left = self._session, self._chronicle.time_left(self._session)
        if not self._table or not self._table[0].points:
            how = "blank"
        else:
            how = "final" if session.ended else "open" if left else "due"
        scores = ", ".join(f"{it.name} {it.points}" for it in self._table)
        close = self.beat(f"close/{how}", *self._outlook(left))
        return close.only(scores=scores, left="" if session.ended else left)

    def sign_off(self) -> Beat:
        if not self._table[1:] or not self._table[0].points:
            return self.beat("sign-off/open")
        if self._session.ended:
            return self.beat(f"sign-off/{'shared' if self.leaders[1:] else 'final'}")
        if not self._table[1].points and self.gap <= _TIGHT:
            return self.beat("sign-off/open")
        how = "level" if not self.gap else "tight" if self.gap <= _TIGHT else "clear"
        return self.beat(f"sign-off/{how}")

    def recalled(self) -> list[Beat]:
        """The facts with which a table's own lines may open the next session."""
        if len(self._table) < 2:
            return []
        first, found = self._table[0], []
        how = "blank" if not first.points else "lead" if self.gap else "level"
        last = self._session.races[-1].winners if self._session.races else []
        for kind, people in ((how, self.leaders), ("race", last)):
            if people:
                found.append(
                    f.Previously(
                        entries=self._entries,
                        how=kind,
                        who=self._person(people[0]),
                        rival=self._person(self._table[1].player),
                        leaders=[*map(self._person, people)],
                        points=first.points * (kind != "race"),
                        gap=self.gap,
                        unit=self._chronicle.unit,
                    )
                )
        return spares(found)

    def beat(self, key: str, *facts: Fact) -> Beat:
        return beat(key, *facts, cites=self._entries)._replace(values=self._values())

    def opening(self) -> f.Opening:
        session, state = self._session, self._session.after
        turns = sorted({*session.turns, *(it.turn for it in session.races)})
        events = (event for step in session.steps for event in step.events)
        moved = {event.player for event in events if isinstance(event, AwayChanged)}
        there = [it.id for it in state.players.values() if not it.away or it.id in moved]
        how = "first" if session.number == 1 else "later"
        return f.Opening(
            entries=session.span,
            how=how if turns and state.players else "quiet",
            title=state.title,
            cast=[*map(self._person, there or state.players)],
            span=_span(turns),
            races=len(session.races),
        )

    def _movement(self) -> Iterator[Fact]:
        table = self._table
        if len(table) < 2 or not table[0].points:
            return
        how = "shared" if self.leaders[1:] else "kept" if self.leaders == self._led else "took"
        yield self._moved(how, table[0], 0)
        places = [it.place for it in table]
        for row in table[1:] if "movement/climbed" in self._chronicle.wanted else ():
            old = self._before.get(row.player)
            if old and old.place > row.place > 1 and places.count(row.place) == 1:
                yield self._moved("climbed", row, old.place)

    def _moved(self, how: str, row: Standing, before: int) -> Fact:
        return f.Movement(
            entries=self._entries,
            how=how,
            who=self._person(row.player),
            rival=self._person(self._table[1].player),
            leaders=[*map(self._person, self.leaders)],
            points=row.points,
            gap=self.gap,
            unit=self._chronicle.unit,
            before=before,
            place=row.place,
        )

    def _outlook(self, left: str) -> Iterator[Fact]:
        table, unit = self._table, self._chronicle.unit
        if not table or not (left or self._session.after.turn):
            return
        if contested := len(table) > 1 and table[0].points > 0:
            yield f.Tally(
                entries=self._entries, scores=", ".join(map(self._score, table)), unit=unit
            )
        how = "open" if not contested else "chase" if self.gap else "level"
        yield f.Outlook(
            entries=self._entries,
            how="over" if self._session.ended else how if left else "due",
            who=self._person(table[0].player),
            rival=self._person(table[:2][-1].player),
            leaders=[*map(self._person, self.leaders)],
            gap=self.gap,
            unit=unit,
            left=left,
        )

    def _score(self, row: Standing) -> str:
        earlier = self._before.get(row.player)
        change = row.points - earlier.points if earlier else 0
        return f"{row.name} {row.points}" + f" ({change:+})" * bool(change)


def _span(turns: list[int]) -> str:
    if not turns:
        return ""
    first, last = words(turns[0]), words(turns[-1])
    if last.isdigit():  # Not "eighteen to 23".
        first = str(turns[0])
    if len(turns) == 1:
        return f"{SOFT}turn {first}"
    return f"{SOFT}turns {first} {'and' if len(turns) == 2 else 'to'} {last}"
