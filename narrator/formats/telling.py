"""What was asked for (a race, a session, the campaign or the ceremony), ready for any format."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.analysis.evenings import Evening
from ledger.history.view import GameView, View
from ledger.model.events import SessionStarted
from ledger.model.state import GameState
from narrator.document import Block, Heading, Paragraph, Sentence
from narrator.presenter import Presenter
from narrator.story.teller import Story, Teller


class Part(NamedTuple):
    story: Story
    session: Evening[GameState]


@dataclass(kw_only=True)
class Telling:
    presenter: Presenter
    teller: Teller
    kind: Literal["race", "session", "campaign", "ceremony"]
    number: int = 0
    # What it is, within the campaign: "Race 3", "Session 2, New shoes".
    subject: str
    # Its headline and its brief form, and for the campaign its arc.
    story: Story
    reveals: list[list[Block]]
    chapters: list[Part] = field(default_factory=list)
    races: list[int] = field(default_factory=list)

    @property
    def view(self) -> GameView:
        return self.teller.view

    @property
    def blocks(self) -> list[Block]:
        return [block for reveal in self.reveals for block in reveal]

    @property
    def slug(self) -> str:
        return f"{self.kind}-{self.number}" if self.number else self.kind

    @cached_property
    def then(self) -> GameView:
        """The campaign as this story leaves it, so that an old recap shows no later standings."""
        view = self.view
        if self.kind == "race":
            return view.until_turn(view.race(self.number).turn)
        if self.kind == "session":
            for index, step in enumerate(view.steps):
                for position, event in enumerate(step.events):
                    if isinstance(event, SessionStarted) and event.number > self.number:
                        # The line that opens the next session may first have settled this one.
                        settled = replace(step, text="", events=step.events[:position])
                        return View(view.history, [*view.steps[:index], settled])
        return view


def of_race(presenter: Presenter, teller: Teller, number: int) -> Telling:
    story = teller.race(number)
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="race",
        number=number,
        subject=f"Race {number}",
        story=story,
        reveals=[
            [Heading(f"Race {number}: {story.headline}", 1), *story.paragraphs, teller.footer]
        ],
        races=[number],
    )


def of_session(presenter: Presenter, teller: Teller, number: int | None) -> Telling:
    session = teller.find_session(number)
    story = teller.session(session.number)
    title = Heading(f"{teller.view.state.title}: {session.name('session')}", 1)
    masthead = [Paragraph([Sentence(teller.masthead, slanted=True)])] * bool(teller.masthead)
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="session",
        number=session.number,
        subject=session.name("Session"),
        story=story,
        reveals=[[title, *masthead, *story.blocks(2), teller.footer]],
        races=[it.number for it in session.races],
    )


def of_campaign(presenter: Presenter, teller: Teller) -> Telling:
    state, arc, sessions = teller.view.state, teller.arc(), teller.chronicle.evenings
    chapters = [Part(teller.session(it.number, as_chapter=True), it) for it in sessions]
    blocks: list[Block] = [Heading(state.title, 1), *arc.blocks(2)]
    for session, (story, _) in zip(sessions, chapters, strict=True):
        blocks += [Heading(session.name("Chapter"), 2), *story.blocks(3)]
    if state.ended:
        blocks += [
            Heading("The ceremony", 2),
            *(it for award in teller.awards for it in award.blocks(3)),
        ]
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="campaign",
        subject="The whole story" if state.ended else "The story so far",
        story=arc,
        reveals=[[*blocks, teller.footer]],
        chapters=chapters,
        races=[it.number for it in teller.view.races if it.finished],
    )


def of_ceremony(presenter: Presenter, teller: Teller) -> Telling:
    """One reveal for the welcome, one for all the keepsakes, and one for each title."""
    subject, reveals = ceremony_name(teller.view), []
    for kind, awards in groupby(teller.awards, lambda it: it.kind):
        parts = [it.blocks(2) for it in awards]
        reveals += parts if kind == "title" else [[it for blocks in parts for it in blocks]]
    reveals[0].insert(0, Heading(f"{teller.view.state.title}: {subject.lower()}", 1))
    reveals[-1].append(teller.footer)
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="ceremony",
        subject=subject,
        story=teller.awards[-1],
        reveals=reveals,
    )


def ceremony_name(view: GameView) -> str:
    return "The ceremony" if view.state.ended else "The ceremony (provisional)"


def sentences(blocks: Iterable[Block]) -> list[Sentence]:
    return [it for block in blocks if isinstance(block, Paragraph) for it in block.sentences]
