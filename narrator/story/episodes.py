"""Gathering anecdotes into the things that happened, each with the table's words about it."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from ledger.analysis.evenings import Evening
from ledger.model.entries import Step
from ledger.model.events import Noted
from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.story.anecdotes import ALWAYS, WHOLE_EVENING, Anecdote, found
from narrator.story.chronicle import BaseChronicle, Subject

# What the second, third and fourth anecdotes of a race add to its weight.
_SHARES = (1, 0.5, 0.25, 0.125)
_WORTH_ADDING = 14


@dataclass(eq=False)
class Episode:
    """A race, something off the track, or words that belong to neither.

    `begins` and `ends` are places in playing order.
    """

    turn: int
    begins: int
    ends: int
    anecdotes: list[Anecdote] = field(default_factory=list)
    race: Race | None = None
    # Of one player's whole evening. Its anecdotes have no order but their weight.
    is_summary: bool = False
    words_before: list[Anecdote] = field(default_factory=list)
    words_after: list[Anecdote] = field(default_factory=list)

    @cached_property
    def ranked(self) -> list[Anecdote]:
        """The heaviest first, and no two on one topic."""
        ranked: list[Anecdote] = []
        for it in sorted(self.anecdotes, key=lambda it: -it.weight):
            if not any(topic in other.topics for other in ranked for topic in it.topics):
                ranked.append(it)
        return ranked

    @property
    def weight(self) -> float:
        return sum(it.weight * share for it, share in zip(self.ranked, _SHARES, strict=False))

    @property
    def words(self) -> list[Anecdote]:
        return [*self.words_before, *self.words_after]

    @property
    def must_be_told(self) -> bool:
        return any(it.must_be_told for it in self.anecdotes)

    def best(self, most: int, told: Collection[str] = ()) -> list[Anecdote]:
        """So many of the heaviest, with those that are always told, in telling order. A kind that
        has been `told` already is left out, unless it is the best here."""
        first = [it for it in self.ranked[:1] if it.weight > ALWAYS]
        more = [it for it in self.ranked[1:] if it.weight >= _WORTH_ADDING and it.kind not in told]
        kept = [*first, *more][:most]
        kept += [it for it in self.ranked if it.must_be_told and it not in kept]
        if self.is_summary:
            return kept
        covered = {topic for it in kept for topic in it.topics}
        return [
            it
            for it in self.anecdotes
            if it in kept or (it.weight == ALWAYS and covered.isdisjoint(it.topics))
        ]

    def features(self, player: str) -> bool:
        return any(player == who.id for it in self.anecdotes for who in it.people)


def of_race(chronicle: BaseChronicle, race: Race) -> Episode:
    """With only the words that were in before it ended."""
    episode = _race(chronicle, race, race.state)
    steps = chronicle.view.steps[chronicle.position[race.rolls["race"]] : episode.ends + 1]
    for word in _words(Subject(chronicle, race.state), steps):
        _attach(chronicle, episode, word)
    return episode


def of_evening(chronicle: BaseChronicle, evening: Evening[GameState]) -> list[Episode]:
    """In the order that they happened."""
    races = {it.number: _race(chronicle, it, evening.after) for it in evening.races}
    others: dict[int, Episode] = {}
    summaries: dict[object, Episode] = {}

    def at(entry: int) -> Episode:
        place = chronicle.position[entry]
        return Episode(evening.turn_of.get(entry, evening.after.turn), place, place)

    for it in chronicle.of_evening(evening):
        if it.race:
            races[it.race].anecdotes.append(it)
        elif WHOLE_EVENING in it.topics:
            summary = summaries.setdefault(it.who, replace(at(it.entries[-1]), is_summary=True))
            summary.anecdotes.append(it.covering())
        else:
            others.setdefault(it.entries[-1], at(it.entries[-1])).anecdotes.append(it)
    episodes, alone = [*races.values(), *others.values()], []
    placed = [word for it in races.values() for word in it.words]
    scenes = [it for it in chronicle.scenes(evening) if it not in placed]
    for word in (*scenes, *_words(Subject(chronicle, evening.after), evening.steps)):
        own = at(word.entries[0])
        about = _about(chronicle, word, own, episodes)
        alone += [] if about else [own]
        _attach(chronicle, about or own, word)
    episodes = sorted([*episodes, *summaries.values(), *alone], key=lambda it: (it.turn, it.ends))
    unsaid: dict[object, list[Anecdote]] = {}
    for word in (it for episode in episodes for it in episode.words):
        unsaid.setdefault(word.figures["text"], []).append(word)
    for episode in episodes:
        for words in (episode.words_before, episode.words_after):
            words[:] = _once(words, unsaid)
    return episodes


def _race(chronicle: BaseChronicle, race: Race, names: GameState) -> Episode:
    dice = (race.rolls.get("start"), *map(race.entry_of, race.totals))
    begins = min(chronicle.position[it] for it in dice if it)
    ends = chronicle.position[race.decided_by]
    anecdotes, scenes = chronicle.of_race(race, names), chronicle.scenes_of(race, names)
    return Episode(race.turn, begins, ends, anecdotes, race, words_before=scenes)


def _words(subject: Subject, steps: Iterable[Step]) -> Iterator[Anecdote]:
    for step in steps:
        for it in step.events:
            if isinstance(it, Noted) and it.speaker:
                who = subject.who(it.speaker)
                yield found(ALWAYS, [step.number], who=who, text=it.text, times=1).called("quote")
            elif isinstance(it, Noted) and not it.aside:
                yield found(ALWAYS, [step.number], text=it.text).called("note")


def _about(
    chronicle: BaseChronicle, word: Anecdote, own: Episode, episodes: list[Episode]
) -> Episode | None:
    """Of that turn's episodes with the speaker or anyone named in them, the one just before."""
    text = str(word.figures["text"])
    same_turn = [it for it in episodes if it.turn == own.turn]
    people = {who for it in same_turn for each in it.anecdotes for who in each.people}
    named = word.people or [
        it for it in people if re.search(rf"(?<!\w){re.escape(it.name)}(?!\w)", text)
    ]
    if named:
        theirs = [it for it in same_turn if any(it.features(who.id) for who in named)]
    else:
        theirs = [it for it in same_turn if it.race or 0 < own.begins - it.ends <= 2]
    earlier = [it for it in theirs if it.begins < own.begins]
    if earlier:
        return max(earlier, key=lambda it: (it.race is not None and not named, it.ends, it.weight))
    return next((it for it in theirs if it.race), None)


def _attach(chronicle: BaseChronicle, episode: Episode, word: Anecdote) -> None:
    early = chronicle.position[word.entries[0]] < episode.begins
    words = episode.words_before if early else episode.words_after
    words.append(word)
    words.sort(key=lambda it: chronicle.position[it.entries[0]])


def _once(words: list[Anecdote], unsaid: dict[object, list[Anecdote]]) -> Iterator[Anecdote]:
    """The same words are kept once, with how often their first speaker said them."""
    for word in words:
        if same := unsaid.pop(word.figures["text"], None):
            times = sum(it.who == word.who for it in same)
            yield replace(word, figures=word.figures | {"times": times})
