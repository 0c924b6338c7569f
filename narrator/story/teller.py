"""Recaps and ceremonies: what the editor chose, in a voice's words."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from ledger import LedgerError
from ledger.analysis.evenings import Evening
from ledger.model.races import Race
from ledger.model.state import GameState
from ledger.model.words import counted
from narrator.document import Block, Heading, Paragraph, Sentence, bold, paragraph
from narrator.story import ceremony, editor, episodes, phrasebook
from narrator.story.anecdotes import ALWAYS, found
from narrator.story.chronicle import BaseChronicle, Night
from narrator.story.editor import Layout
from narrator.story.episodes import Episode
from narrator.story.wording import AS_AN_ITEM, IN_FULL, Wording

_HIGHLIGHTS = 5
_CLOSINGS = 2


class Story(NamedTuple):
    """`brief` is for a chat or a picture, with the most wanted paragraph first."""

    headline: str
    paragraphs: Sequence[Paragraph | Heading]
    brief: Sequence[Paragraph] = ()
    standings: Paragraph | None = None
    # The race that it tells in full.
    race: int = 0
    kind: str = ""

    def blocks(self, level: int) -> list[Block]:
        body = (
            Heading(it.text, min(level + 1, 3)) if type(it) is Heading else it
            for it in self.paragraphs
        )
        return [*([Heading(self.headline, level)] if self.headline else []), *body]


class Teller:
    def __init__(
        self, chronicle: BaseChronicle, voice: str | None = None, folder: Path | None = None
    ) -> None:
        view = self.view = chronicle.view
        self.chronicle = chronicle
        # A table's own setting may name a voice whose folder was not given this time.
        usual, known = chronicle.default_voice, phrasebook.voices(view.game.name, folder)
        self.voice: str = voice or (usual if usual in known else phrasebook.PLAIN)
        self.book = phrasebook.load(view.game.name, self.voice, folder)
        self.episodes = cache(lambda it: episodes.of_evening(chronicle, chronicle.evenings[it - 1]))

    def find_session(self, number: int | None) -> Evening[GameState]:
        """By default, the latest in which anything was played."""
        evenings = self.chronicle.evenings
        if number is None:
            return next((it for it in reversed(evenings) if it.played), evenings[-1])
        if not 0 < number <= len(evenings):
            so_far = f"The ledger has {counted(len(evenings), 'session')}."
            raise LedgerError(f"There is no session {number}.", so_far)
        return evenings[number - 1]

    def session(self, number: int | None = None, as_chapter: bool = False) -> Story:
        evening = self.find_session(number)
        layout = editor.lay_out(self.episodes(evening.number))
        wording, main = Wording(self.book, evening.number), layout.main_race
        standings = self._standings(evening, wording)
        body = [*_body(layout, wording), *self._ending(evening, standings, wording)]
        if not as_chapter and (sign_off := wording.phrase("sign-off", ended=evening.ended)):
            body.append(Paragraph([Sentence(sign_off, slanted=True)]))
        return Story(
            wording.headline(layout.lead) if layout.lead else wording.phrase("quiet"),
            body,
            list(_brief(layout, Wording(self.book, evening.number))),
            standings,
            main.race.number if main and main.race else 0,
        )

    def race(self, number: int) -> Story:
        if not (race := self.view.race(number)).finished:
            hint = f"`audit {number}` shows it so far."
            raise LedgerError(f"Race {number} is not over yet.", hint)
        episode, wording = episodes.of_race(self.chronicle, race), Wording(self.book, number)
        layout = Layout(episode, episode, [], [episode], [])
        brief = list(_brief(layout, Wording(self.book, number)))
        return Story(wording.headline(episode), wording.told(episode, IN_FULL), brief, None, number)

    def arc(self) -> Story:
        """The whole campaign, by the headlines of its best episodes."""
        wording, everything = Wording(self.book), self.whole_campaign
        best = sorted(everything, key=lambda it: -it.weight)[: _HIGHLIGHTS + 1]
        lines = [
            Sentence(
                wording.phrase("highlight", turn=it.turn, headline=wording.headline(it)),
                it.ranked[0].entries,
            )
            for it in everything
            if it in best[1:]
        ]
        story = [Paragraph(wording.gist(it)) for it in best[:1]]
        story += [Paragraph(lines, "list")] if lines else []
        headline = wording.headline(best[0]) if best else wording.phrase("quiet")
        standings = self._standings(self.chronicle.evenings[-1], wording, with_gains=False)
        return Story(headline, story, story, standings)

    @cached_property
    def whole_campaign(self) -> list[Episode]:
        every = (self.episodes(it.number) for it in self.chronicle.evenings)
        return [it for evening in every for it in evening if it.anecdotes]

    def previously(self) -> list[Block]:
        """Where the story stands, for the start of an evening."""
        if not (self.view.state.turn > 1 or self.view.races):
            return []
        story = self.session()
        told = (*story.brief[:1], story.standings)
        return [Heading(f"Previously: {story.headline}", 3), *filter(None, told)]

    @cached_property
    def awards(self) -> list[Story]:
        awards = ceremony.awards(self.chronicle, self.whole_campaign, Wording(self.book))
        return [Story(it.name, it.paragraphs, kind=it.kind) for it in awards]

    @property
    def masthead(self) -> str:
        return Wording(self.book).phrase("masthead")

    @property
    def footer(self) -> Paragraph:
        return paragraph(f"Seal: {self.view.seal[:16]}")

    def _standings(
        self, evening: Evening[GameState], wording: Wording, with_gains: bool = True
    ) -> Paragraph | None:
        chronicle, night = self.chronicle, Night[GameState, Race](self.chronicle, evening)
        began = chronicle.points(evening.before)
        with_gains &= any(began.values())
        rows = [
            found(
                ALWAYS,
                night.standing(player),
                who=night.who(player),
                points=points,
                unit=chronicle.unit,
                gain=points - began.get(player, 0) if with_gains else 0,
                notes=chronicle.notes(evening.final, player),
                titles=list(reversed(evening.final.players[player].awarded)),
            ).called("standing")
            for player, points in night.points.items()
        ]
        return Paragraph(wording.sentences(rows), "list") if rows else None

    def _ending(
        self, evening: Evening[GameState], standings: Paragraph | None, wording: Wording
    ) -> Iterator[Paragraph | Heading]:
        if not standings:
            return
        state = evening.after
        yield Heading(
            wording.phrase(
                "heading/standings",
                ended=evening.ended,
                turn=state.turn,
                turns=state.planned_turns,
                date=getattr(state, "date", ""),
            )
        )
        yield standings
        closings = self.chronicle.closings(evening)
        best: dict[Sequence[str], int] = {}
        for place in sorted(range(len(closings)), key=lambda it: -closings[it].weight):
            best.setdefault(closings[place].topics, place)
        chosen = [closings[it] for it in sorted(list(best.values())[:_CLOSINGS])]
        if lines := wording.sentences(chosen):
            yield Paragraph(lines)


def _body(layout: Layout, wording: Wording) -> Iterator[Paragraph | Heading]:
    def told(episode: Episode, tagged: bool) -> list[Paragraph]:
        return wording.told(episode, IN_FULL if episode is layout.main_race else AS_AN_ITEM, tagged)

    def rest(some: list[Episode]) -> Iterator[Paragraph]:
        for it in some:
            yield from told(it, bool(it.race) or it in layout.items or it is layout.lead)

    if layout.lead and layout.lead_comes_first:
        yield from told(layout.lead, False)
        if len(layout.told) > 1:
            yield Heading(wording.phrase("heading/rest"))
            yield from rest([it for it in layout.told if it is not layout.lead])
    else:
        yield from rest(layout.told)
    if results := [it for each in layout.rest for it in wording.for_the_record(each)]:
        tag = Sentence(bold(wording.phrase("record")), results[0].entries)
        yield Paragraph([tag, *results])


def _brief(layout: Layout, wording: Wording) -> Iterator[Paragraph]:
    """The lead's payoff, the best other item, and the best of the table's words."""
    if not layout.lead:
        return
    other = sorted(layout.items, key=lambda it: -it.weight)[:1]
    # A race's headline has set it up already.
    yield Paragraph(wording.gist(layout.lead, setup=not layout.lead.race))
    for it in other:
        yield Paragraph([*wording.tag(it), *wording.gist(it, 1)])
    # A quote has a speaker, so it stands by itself better than narration does.
    words = [word for it in (layout.lead, *other) for word in (*it.words_after, *it.words_before)]
    yield from wording.words(sorted(words, key=lambda it: it.kind != "quote")[:1])
