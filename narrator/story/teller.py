"""Putting plans into a voice's words: recaps and ceremonies."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ledger import LedgerError
from ledger.model.state import GameState
from ledger.model.words import counted
from narrator.document import Block, Heading, Paragraph, paragraph, plain
from narrator.story import phrasebook, plan
from narrator.story.beats import Plan
from narrator.story.chronicle import Chronicle
from narrator.story.sessions import Session
from narrator.story.wording import Wording


class Story(NamedTuple):
    """A plan, worded. `brief` is the same story for a chat or a picture."""

    headline: str
    paragraphs: list[Paragraph]
    brief: list[Paragraph]
    kind: str = ""

    def blocks(self, level: int) -> list[Block]:
        return [*([Heading(self.headline, level)] if self.headline else []), *self.paragraphs]


class Teller:
    def __init__(
        self, chronicle: Chronicle, voice: str | None = None, folder: Path | None = None
    ) -> None:
        view = self.view = chronicle.view
        self.chronicle = chronicle
        # A table's own setting may name a voice whose folder was not given this time.
        usual, known = chronicle.default_voice, phrasebook.voices(view.game.name, folder)
        self.voice: str = voice or (usual if usual in known else phrasebook.PLAIN)
        self._book = phrasebook.load(view.game.name, self.voice, folder)
        chronicle.wanted = {key for key, lines in self._book.items() if any(it.own for it in lines)}

    def find_session(self, number: int | None) -> Session[GameState]:
        """By default, the latest in which anything was played."""
        sessions = self.chronicle.sessions
        if number is None:
            return next((it for it in reversed(sessions) if it.played), sessions[-1])
        if not 0 < number <= len(sessions):
            so_far = f"The ledger has {counted(len(sessions), 'session')}."
            raise LedgerError(f"There is no session {number}.", so_far)
        return sessions[number - 1]

    def session(self, number: int | None = None, as_chapter: bool = False) -> Story:
        session = self.find_session(number)
        return self._worded(plan.of_session(self.chronicle, session, as_chapter), session.number)

    def race(self, number: int) -> Story:
        if not self.view.race(number).finished:
            hint = f"`audit {number}` shows it so far."
            raise LedgerError(f"Race {number} is not over yet.", hint)
        return self._worded(plan.of_race(self.chronicle, number), number)

    def arc(self) -> Story:
        return self._worded(plan.of_campaign(self.chronicle), 0)

    def previously(self) -> list[Block]:
        """Where the story stands, for the start of an evening."""
        if not (self.view.state.turn > 1 or self.view.races):
            return []
        story = self.session()
        return [
            Heading(f"Previously: {story.headline}", 3),
            *story.brief[:-1][:2],
            *story.brief[-1:],
        ]

    @cached_property
    def awards(self) -> list[Story]:
        wording = Wording(self._book, self.view.state.title)
        return [
            Story(it.label, wording.paragraphs(it.paragraphs), [], it.kind)
            for it in self.chronicle.ceremony()
        ]

    @property
    def footer(self) -> Paragraph:
        return paragraph(f"Seal: {self.view.seal[:16]}")

    def _worded(self, planned: Plan, cut: int) -> Story:
        title, full, brief = (
            Wording(self._book, self.view.state.title, cut).paragraphs(it)
            for it in (
                [[planned.headline] if planned.headline else []],
                planned.paragraphs,
                planned.brief,
            )
        )
        return Story("".join(plain(it.text) for it in title), full, brief)
