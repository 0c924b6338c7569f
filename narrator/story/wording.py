"""Putting episodes into a voice's words."""

from collections import Counter
from collections.abc import Iterable

from narrator.document import Paragraph, Sentence, bold, plain
from narrator.story.anecdotes import ALWAYS, Anecdote, found
from narrator.story.episodes import Episode
from narrator.story.grammar import Person, with_pronouns
from narrator.story.phrasebook import TEXT, Phrasebook

# How many anecdotes tell a race.
IN_FULL, AS_AN_ITEM = 4, 2
_WORTH_HALF_A_HEADLINE = 25
_MOST_REMARKS = 2


class Wording:
    """For one page. Where a voice has several lines for a thing, they take turns from `first`."""

    def __init__(self, book: Phrasebook, first: int = 0) -> None:
        self._book, self._first = book, first
        self._used: Counter[tuple[str, str]] = Counter()
        self._told: set[str] = set()
        self._remarks = 0

    def say(self, anecdote: Anecdote, part: str = TEXT, full: bool = False) -> str:
        people = anecdote.people
        values = {
            name: it.among(people) if isinstance(it, Person) else it
            for name, it in anecdote.figures.items()
        }
        self._used[anecdote.kind, part] += 1
        turn = self._first + self._used[anecdote.kind, part]
        return self._book.say(anecdote.kind, part, values | {"full": full}, turn)

    def phrase(self, section: str, **figures: object) -> str:
        return self.say(found(ALWAYS, (), **figures).called(section))

    def sentences(
        self, anecdotes: Iterable[Anecdote], part: str = TEXT, full: bool = False
    ) -> list[Sentence]:
        said = (Sentence(self.say(it, part, full), it.entries) for it in anecdotes)
        return [it for it in said if it.text]

    def headline(self, episode: Episode) -> str:
        """The best anecdote's, or a pair: what someone risked, and what came of it."""
        strong = [it for it in episode.ranked[:3] if it.weight >= _WORTH_HALF_A_HEADLINE]
        for risk in strong:
            for result in (it for it in strong if it is not risk and risk.who):
                own, rival = result.who == risk.who, result.figures.get("rival") == risk.who
                if (own or rival) and strong[0] in (risk, result):
                    halves = self.say(risk, "risk"), self.say(result, "deed" if own else "fate")
                    if all(halves):
                        return plain(", and ".join(halves))
        return plain(self._first_of(episode, "headline"))

    def tag(self, episode: Episode) -> list[Sentence]:
        tag = self._first_of(episode, "tag")
        return [Sentence(bold(self._dated(tag, episode)), episode.ranked[0].entries)] if tag else []

    def for_the_record(self, episode: Episode) -> list[Sentence]:
        said = self.gist(episode, 0)
        return [*(it._replace(text=self._dated(it.text, episode)) for it in said[:1]), *said[1:]]

    def _dated(self, text: str, episode: Episode) -> str:
        race = episode.race
        when = race and self.phrase("when", turn=episode.turn, rules=race.state.rules)
        return f"{text.removesuffix('.')} {when}." if when else text

    def told(self, episode: Episode, most: int, tagged: bool = False) -> list[Paragraph]:
        """A race in full has a paragraph for each part. Anything else has one in all."""
        full, chosen = most == IN_FULL and bool(episode.race), episode.best(most, self._told)
        self._told.update(it.kind for it in chosen)
        run_ups = [it.run_up for it in chosen if it.run_up and full]
        afters = [(it, self.sentences([it], "after", full)) for it in chosen]
        added = [it for it, said in afters if said and it.weight > ALWAYS]
        # A remark must follow what it is about: the last thing told or, failing that, the best.
        about = chosen if episode.is_summary else added or episode.ranked[:1]
        parts = [
            self.sentences(chosen, "setup", full),
            self.sentences([*run_ups, *chosen], "story", full),
            self.sentences(chosen, "payoff", full),
            [*(it for _, said in afters for it in said), *self._remark(episode, about[-1:])],
        ]
        parts = parts if full else [[it for part in parts for it in part]]
        parts = [_smoothed(it, chosen) for it in parts if it]
        before = self.words(episode.words_before)
        if tagged and parts and (tag := self.tag(episode)):
            if before:
                before.insert(0, Paragraph(tag))
            else:
                parts[0] = [*tag, *parts[0]]
        return [*before, *map(Paragraph, parts), *self.words(episode.words_after)]

    def gist(self, episode: Episode, most: int = AS_AN_ITEM, setup: bool = True) -> list[Sentence]:
        """In one paragraph, with none of the table's words."""
        chosen, parts = episode.best(most), ["story", "payoff", "after"]
        parts = ["setup", *parts] if setup else parts
        return _smoothed([it for part in parts for it in self.sentences(chosen, part)], chosen)

    def words(self, words: Iterable[Anecdote]) -> list[Paragraph]:
        """The table's own, each set off. Its narration is slanted."""
        return [
            Paragraph([Sentence(self.say(it), it.entries, it.kind != "quote")], "quote")
            for it in words
        ]

    def _remark(self, episode: Episode, about: list[Anecdote]) -> list[Sentence]:
        """The table's own words need none beside them."""
        if episode.words or self._remarks == _MOST_REMARKS:
            return []
        remark = self.sentences(about, "remark")
        self._remarks += len(remark)
        return remark

    def _first_of(self, episode: Episode, part: str) -> str:
        said = (self.say(it, part) for it in episode.ranked)
        return next(filter(None, said), "")


def _smoothed(sentences: list[Sentence], anecdotes: list[Anecdote]) -> list[Sentence]:
    people = list({who for it in anecdotes for who in it.people})
    texts = with_pronouns([it.text for it in sentences], people)
    return [it._replace(text=text) for it, text in zip(sentences, texts, strict=True)]
