"""Putting the three stages together into recaps and ceremonies."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ledger import LedgerError
from ledger.core.words import counted
from ledger.games.table.state import TableState
from narrator.document import Block, Heading, Paragraph, paragraph, plain
from narrator.story import phrasebook
from narrator.story.chronicle import BaseChronicle
from narrator.story.facts import Chapter, Passage
from narrator.story.selection import selected
from narrator.story.wording import Dealer, Worded


class Told(NamedTuple):
    """A passage with its phrasings dealt."""

    passage: Passage
    headline: Worded | None
    paragraphs: list[list[Worded]]

    @property
    def title(self) -> str:
        headline = plain(self.headline.sentence().text) if self.headline else ""
        return ": ".join(filter(None, (self.passage.label, headline)))

    @property
    def prose(self) -> list[Paragraph]:
        return [Paragraph([it.sentence() for it in facts]) for facts in self.paragraphs]

    def blocks(self, level: int) -> list[Block]:
        return [*([Heading(self.title, level)] if self.title else []), *self.prose]


class Teller:
    def __init__(
        self,
        chronicle: BaseChronicle[TableState],
        voice: str | None = None,
        folder: Path | None = None,
    ) -> None:
        view = self.view = chronicle.view
        self.chronicle = chronicle
        # A table's own setting may name a voice whose folder was not given this time.
        usual, known = self.chronicle.default_voice, phrasebook.voices(view.game.name, folder)
        self.voice: str = voice or (usual if usual in known else phrasebook.PLAIN)
        self._book = phrasebook.load(view.game.name, self.voice, folder)

    @cached_property
    def chapters(self) -> list[tuple[Chapter, list[Told]]]:
        # Races have a deck of their own, so that nothing typed around one changes its words.
        races, rest = self._dealer(), self._dealer()
        return [
            (chapter, [_told(it, races if it.race else rest) for it in chapter.passages])
            for chapter in self.chronicle.chapters
        ]

    @cached_property
    def awards(self) -> list[Told]:
        dealer = self._dealer()
        return [_told(passage, dealer) for passage in self.chronicle.ceremony()]

    def told_race(self, number: int) -> Told:
        if not self.view.race(number).finished:
            raise LedgerError(
                f"Race {number} is not over yet.", f"`audit {number}` shows it so far."
            )
        return next(it for _, told in self.chapters for it in told if it.passage.race == number)

    def chapter(self, number: int | None) -> tuple[Chapter, list[Told]]:
        """By default, the latest session in which anything was played."""
        if number is None:
            return next((it for it in reversed(self.chapters) if it[0].played), self.chapters[-1])
        if not 0 < number <= len(self.chapters):
            so_far = f"The ledger has {counted(len(self.chapters), 'session')}."
            raise LedgerError(f"There is no session {number}.", so_far)
        return self.chapters[number - 1]

    def previously(self) -> list[Block]:
        """Where the story stands, for the start of an evening."""
        return _told(self.chronicle.previously(), self._dealer()).blocks(2)

    def race(self, number: int) -> list[Block]:
        return [*self.told_race(number).blocks(1), self.footer]

    def session(self, number: int | None = None) -> list[Block]:
        chapter, told = self.chapter(number)
        title = Heading(f"{self.view.state.title}: {chapter.name('session')}", 1)
        return [title, *_blocks(told, 2), self.footer]

    def campaign(self) -> list[Block]:
        blocks: list[Block] = [Heading(self.view.state.title, 1)]
        for chapter, told in self.chapters:
            blocks += [
                Heading(chapter.name("Chapter"), 2),
                *_blocks([it for it in told if not it.passage.is_reminder], 3),
            ]
        if self.view.state.ended:
            blocks += [Heading("The ceremony", 2), *_blocks(self.awards, 3)]
        return [*blocks, self.footer]

    def ceremony(self) -> list[list[Block]]:
        """One list of blocks for each reveal."""
        provisional = "" if self.view.state.ended else " (provisional)"
        title = Heading(f"{self.view.state.title}: the ceremony{provisional}", 1)
        reveals = [it.blocks(2) for it in self.awards]
        return [
            [title, *reveals[0]],
            *reveals[1:-1],
            [*(reveals[-1] if len(reveals) > 1 else []), self.footer],
        ]

    @property
    def footer(self) -> Paragraph:
        return paragraph(f"Seal: {self.view.seal[:16]}")

    def _dealer(self) -> Dealer:
        return Dealer(self._book, self.view.state.title)


def _told(passage: Passage, dealer: Dealer) -> Told:
    headline = dealer.deal(passage.headline) if passage.headline else None
    return Told(
        passage, headline, [[dealer.deal(it) for it in facts] for facts in selected(passage)]
    )


def _blocks(told: list[Told], level: int) -> Iterator[Block]:
    for passage in told:
        yield from passage.blocks(level)
