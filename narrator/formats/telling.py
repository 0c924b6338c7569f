"""What was asked for (a race, a session, the campaign or the ceremony), ready for any format."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ledger.core.view import TableView, View
from ledger.games.table.events import SessionStarted
from narrator.document import BOLD, Block, Paragraph, Sentence
from narrator.presenter import TablePresenter
from narrator.story.facts import Chapter
from narrator.story.teller import Teller, Told


class Part(NamedTuple):
    passages: list[Told]
    chapter: Chapter | None = None


@dataclass(kw_only=True)
class Telling:
    presenter: TablePresenter
    teller: Teller
    kind: Literal["race", "session", "campaign", "ceremony"]
    number: int = 0
    # What it is, within the campaign: "Race 3", "Session 2, New shoes".
    subject: str
    reveals: list[list[Block]]
    parts: list[Part] = field(default_factory=list)

    @property
    def view(self) -> TableView:
        return self.teller.view

    @property
    def blocks(self) -> list[Block]:
        return [block for reveal in self.reveals for block in reveal]

    @property
    def slug(self) -> str:
        return f"{self.kind}-{self.number}" if self.number else self.kind

    @property
    def races(self) -> dict[int, Told]:
        told = (it for part in self.parts for it in part.passages)
        return {it.passage.race: it for it in told if it.passage.race}

    @cached_property
    def then(self) -> TableView:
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


def of_race(presenter: TablePresenter, teller: Teller, number: int) -> Telling:
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="race",
        number=number,
        subject=f"Race {number}",
        reveals=[teller.race(number)],
        parts=[Part([teller.told_race(number)])],
    )


def of_session(presenter: TablePresenter, teller: Teller, number: int | None) -> Telling:
    chapter, told = teller.chapter(number)
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="session",
        number=chapter.number,
        subject=chapter.name("Session"),
        reveals=[teller.session(number)],
        parts=[Part(told, chapter)],
    )


def of_campaign(presenter: TablePresenter, teller: Teller) -> Telling:
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="campaign",
        subject="The whole story" if teller.view.state.ended else "The story so far",
        reveals=[teller.campaign()],
        parts=[
            Part([it for it in told if not it.passage.is_reminder], chapter)
            for chapter, told in teller.chapters
        ],
    )


def of_ceremony(presenter: TablePresenter, teller: Teller) -> Telling:
    return Telling(
        presenter=presenter,
        teller=teller,
        kind="ceremony",
        subject=ceremony_name(teller.view),
        reveals=teller.ceremony(),
    )


def ceremony_name(view: TableView) -> str:
    return "The ceremony" if view.state.ended else "The ceremony (provisional)"


def sentences(blocks: Iterable[Block]) -> list[Sentence]:
    return [it for block in blocks if isinstance(block, Paragraph) for it in block.sentences]


def result(race: Told) -> Sentence:
    told = sentences(race.prose)
    return next((it for it in told if BOLD in it.text), told[-1])
