"""The main line of a session: the races that the news turns on, and all the table's own words."""

from collections.abc import Sequence

from ledger.model.state import GameState
from narrator.story import amendments, links, races
from narrator.story import table_facts as f
from narrator.story.beats import Beat, beat, reworded, spares, told
from narrator.story.chronicle import Chronicle, Doing, Tale
from narrator.story.facts import Fact
from narrator.story.memory import REMARKABLE
from narrator.story.news import News
from narrator.story.sessions import Session

# A longer session tells more briefly, not at more length.
_MOST_RACES = 4
_A_NIGHT = 6
_CLOSE = 2
_SHORT_PARAGRAPH = 4


class Line:
    """Its `paragraphs` tell the races in `told`, in their order, each leaning on the last."""

    def __init__(
        self,
        chronicle: Chronicle,
        session: Session[GameState],
        tales: Sequence[Tale],
        doings: Sequence[Doing],
        news: News,
    ) -> None:
        self._chronicle, self._session, self._tales, self._news = chronicle, session, tales, news
        self._place = {step.number: index for index, step in enumerate(session.steps)}
        self._words = dict(session.asides)
        self._during = {it.race.number: self._words_during(it) for it in tales}
        self._turn: int | None = None
        self._last: Tale | None = None
        self._odds_quoted = bool(news.angle.hook and news.angle.hook.key == "beat/hook/upset")
        self.told = self._chosen()
        self.paragraphs: list[list[Beat]] = [[]]
        items: list[Tale | Doing] = [*self.told, *doings]
        items += [Doing(entry, [told(it)], _is_needed(it)) for entry, it in self._words.items()]
        items.sort(key=lambda it: self._place[it.entry])
        self._tell([it if isinstance(it, Tale) else self._if_wanted(it) for it in items])

    @property
    def named(self) -> set[str]:
        return {
            who.id for beats in self.paragraphs for it in beats if not it.spare for who in it.people
        }

    @property
    def heroes(self) -> set[str]:
        """The players to whom it has done justice."""
        lead = self._news.lead
        tales = [*self.told[-1:], *([lead] if lead else [])]
        found = {self._news.hero, *(who for it in tales for who in it.race.winners)}
        gallant = [lead.rival.id] if lead and lead.rival and 0 < lead.gap <= _CLOSE else []
        return found.union(gallant) & self.named

    def _chosen(self) -> list[Tale]:
        news = self._news
        turning = [it for it in self._tales if news.hero in it.race.winners or races.new_leader(it)]
        turning = sorted(turning, key=news.weight)[-_MOST_RACES:]
        # If the table has told most of the night in order, or the season builds to its last race,
        # the other wins belong in their order too.
        builds = (
            self._session.ended
            and news.lead
            and news.lead is self._tales[-1]
            and len(self._tales) <= _A_NIGHT
        )
        if builds or 0 < len(self._tales) <= 2 * sum(map(self._is_discussed, self._tales)):
            turning += [it for it in self._tales if it.who]
        return [it for it in self._tales if it in turning or self._stands_alone(it)]

    def _stands_alone(self, tale: Tale) -> bool:
        amended = any(amendments.of(self._chronicle, tale.race))
        must = tale is self._news.lead or tale.news or tale.race.winners[1:] or amended
        return bool(must) or self._is_discussed(tale)

    def _is_discussed(self, tale: Tale) -> bool:
        return bool(self._during[tale.race.number] or tale.scenes("")) or self._commented(
            tale.entry
        )

    def _words_during(self, tale: Tale) -> list[Beat]:
        first, last = self._place.get(tale.first_entry, 0), self._place[tale.entry]
        entries = [it for it in self._words if first <= self._place[it] < last]
        return [told(self._words.pop(it)) for it in entries if _is_needed(self._words[it])]

    def _commented(self, entry: int) -> bool:
        """Whether a note or a quote follows in the same turn."""
        turn_of, place = self._session.turn_of, self._place
        return any(
            turn_of[it] == turn_of[entry]
            and place[it] > place[entry]
            and isinstance(fact, f.Note | f.Quote)
            for it, fact in self._words.items()
        )

    def _if_wanted(self, doing: Doing) -> Doing:
        """A doing stays if the table's next words seem to be about it."""
        following = self._session.steps[self._place[doing.entry] + 1 :][:1]
        spoken_of = any(
            isinstance(self._words.get(it.number), f.Note | f.Quote) for it in following
        )
        if doing.needed or spoken_of or (doing.striking and self._commented(doing.entry)):
            return doing
        return doing._replace(beats=spares(fact for it in doing.beats for fact in it.facts))

    def _tell(self, items: list[Tale | Doing]) -> None:
        while items:
            item = items.pop(0)
            if isinstance(item, Doing):
                self._add_doing(item)
            elif item is self._news.lead:
                self._add_lead(item)
            else:
                run = self._run_from(item, items)
                items = [it for it in items if it not in run]
                self._add_run(run)

    def _run_from(self, first: Tale, later: Sequence[Tale | Doing]) -> list[Tale]:
        """Routine wins by one player share a sentence, which ends where the lead changes."""
        run = [first]
        for it in later:
            if isinstance(it, Doing) and all(each.spare for each in it.beats):
                continue
            same = isinstance(it, Tale) and it.who and it.race.winners == first.race.winners
            if isinstance(it, Doing) or not same or races.new_leader(run[-1]):
                break
            if self._stands_alone(it) or self._stands_alone(first):
                break
            run.append(it)
        return run

    def _add_doing(self, doing: Doing) -> None:
        if _length(doing.beats) and self._session.turn_of[doing.entry] != self._turn:
            if _length(self.paragraphs[-1]) > 2:
                self.paragraphs.append([])
            self._turn = None
        self.paragraphs[-1] += doing.beats

    def _add_lead(self, tale: Tale) -> None:
        words, when = self._during[tale.race.number], self._when(tale)
        # A gap that a later race changed would only muddle the standings.
        is_final = all(not it.race.winners for it in self._tales[self._tales.index(tale) + 1 :])
        moved = races.effect(tale) if is_final or races.new_leader(tale) else None
        first, *more = races.in_full(self._chronicle, tale, when, words, self._meant(tale), moved)
        if more and _length(self.paragraphs[-1]) <= 2:
            self.paragraphs[-1] += first
            self.paragraphs += more
        else:
            self.paragraphs += [first, *more]
        # Where the table has spoken for itself, the voice keeps quiet.
        if tale.aside and not self._commented(tale.entry):
            aside = beat(f"aside/{tale.aside}", cites=[tale.race.decided_by])
            self.paragraphs[-1].append(aside.only(who=tale.who, rival=tale.rival, gap=tale.gap))
        self._last = tale

    def _add_run(self, run: Sequence[Tale]) -> None:
        tale = run[-1]
        when, discussed = self._when(run[0]), self._is_discussed(tale)
        scenes = tale.scenes(when)
        words, cheers = races.split_at_start(tale, self._during[tale.race.number])
        beats = spares(fact for it in run for fact in it.spare_facts())
        link = None if scenes else links.of(run, self._last, self._tales, self._news)
        beats += races.in_brief(
            self._chronicle, run, "" if scenes or run[1:] else when, link, discussed
        )
        meant = [] if run[1:] else self._meant(tale)
        beats += [reworded(it.key, it) for it in meant if it.weight >= REMARKABLE]
        beats += cheers
        if scenes:
            self.paragraphs += [[*scenes, *words], beats]
        else:
            crowded = _length([*self.paragraphs[-1], *words, *beats]) > _SHORT_PARAGRAPH
            if crowded or self._last is self._news.lead:
                self.paragraphs.append([])
            self.paragraphs[-1] += [*words, *beats]
        self._turn, self._last = tale.race.turn, tale

    def _meant(self, tale: Tale) -> list[f.Record]:
        """The opening may have said it already, and odds are quoted once."""
        angle = self._news.angle
        hooked = tale.headline.facts[0].how if angle.hook and angle.tale is tale else ""
        found = [
            it
            for it in races.meanings(tale)
            if (not self._odds_quoted if it.how == "upset" else it.how != hooked)
        ][:1]
        self._odds_quoted |= any(it.how == "upset" for it in found)
        return found

    def _when(self, tale: Tale) -> str:
        since, self._turn = self._turn, tale.race.turn
        return self._chronicle.when(self._session, tale.race.turn, since)


def _is_needed(fact: Fact) -> bool:
    """A trip to the kitchen is no news."""
    return not isinstance(fact, f.Presence) or fact.how == "renamed"


def _length(beats: Sequence[Beat]) -> int:
    return sum(not it.spare for it in beats)
