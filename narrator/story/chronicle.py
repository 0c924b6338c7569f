"""A campaign as chapters of facts. Each game says what is particular to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

from ledger.core.view import View
from ledger.games.table.state import TableState
from narrator.story import mentions, sessions
from narrator.story.facts import Chapter, Fact, Passage
from narrator.story.sessions import Frame, Session

# Of the small doings between two races, this many are told.
_ROOM_BETWEEN_RACES = 4
_SENTENCES_IN_A_PARAGRAPH = 6

Happenings = dict[int, list[Fact | Passage]]


S = TypeVar("S", bound=TableState, covariant=True)


class BaseChronicle(ABC, Generic[S]):
    unit: str
    default_voice: str
    summary_label: str

    def __init__(self, view: View[S]) -> None:
        self.view = view

    @abstractmethod
    def happenings(self) -> Happenings:
        """Each race, and each doing between races, by the entry after which it is told."""

    @abstractmethod
    def summary(self, session: Session[S]) -> Iterable[Fact]:
        """The routine of a session, told once for each player and not turn by turn."""

    @abstractmethod
    def loose_ends(self, session: Session[S]) -> Iterable[Fact]:
        """What the next session starts with, beyond the standings."""

    @abstractmethod
    def time_left(self, session: Session[S]) -> str:
        """As in "five weeks", or empty if there is none."""

    @abstractmethod
    def ceremony(self) -> list[Passage]: ...

    @cached_property
    def sessions(self) -> list[Session[S]]:
        return sessions.split(self.view)

    @cached_property
    def chapters(self) -> list[Chapter]:
        happenings, chapters = self.happenings(), []
        recalled: list[Fact] = []
        for number, session in enumerate(self.sessions, 1):
            frame, state = Frame(self.view, session, self.unit), session.after
            story = list(_in_order(session, happenings))
            story += _passage([*self.summary(session)], self.summary_label)
            story += _passage(
                [*mentions.of_the_rest(session, story), *frame.movement()],
                "The standings" * frame.contested,
            )
            ahead = [
                *frame.outlook(self.time_left(session)),
                *([] if session.ended else self.loose_ends(session)),
            ]
            passages = [
                *_passage(recalled, is_reminder=True),
                *_passage([frame.opening(number == 1)]),
                *story,
                *_passage(ahead, is_reminder=True),
            ]
            chapters.append(
                Chapter(
                    number=number,
                    title=state.session_title,
                    date=state.session_date,
                    passages=passages,
                    played=session.played,
                )
            )
            recalled = list(frame.looking_back())
        return chapters

    def previously(self) -> Passage:
        """The latest session that saw play, as the next would recall it."""
        played = [session for session in self.sessions if session.played]
        begun = played and (self.view.state.turn > 1 or self.view.races)
        facts = list(Frame(self.view, played[-1], self.unit).looking_back()) if begun else []
        return Passage(paragraphs=[facts], is_reminder=True)


def _passage(facts: list[Fact], label: str = "", is_reminder: bool = False) -> list[Passage]:
    count = -(-len(facts) // _SENTENCES_IN_A_PARAGRAPH)
    paragraphs = [
        facts[len(facts) * n // count : len(facts) * (n + 1) // count] for n in range(count)
    ]
    return (
        [
            Passage(
                paragraphs=paragraphs,
                label=label,
                room=_ROOM_BETWEEN_RACES,
                is_reminder=is_reminder,
            )
        ]
        if facts
        else []
    )


def _in_order(session: Session[TableState], happenings: Happenings) -> Iterator[Passage]:
    between: list[Fact] = []
    for step in session.steps:
        for item in (*happenings.get(step.number, ()), *session.asides.get(step.number, ())):
            if isinstance(item, Passage):
                yield from (*_passage(between), item)
                between = []
            else:
                between.append(item)
    yield from _passage(between)
