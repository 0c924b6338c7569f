"""Planning a session's whole telling: the news first, one race in full, and what is at stake."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.core.entries import Step
from ledger.games.table.events import GameEnded, TurnStarted
from ledger.games.table.state import TableState
from narrator.story import careers, races
from narrator.story import table_facts as f
from narrator.story.beats import Beat, Plan, beat, spares, told
from narrator.story.chronicle import Chronicle, Doing, Tale
from narrator.story.facts import ALWAYS, Fact, cast
from narrator.story.grammar import Person
from narrator.story.sessions import Session
from narrator.story.standings import Frame

# A longer session tells more briefly, not at more length.
_MOST_RACES = 5
_MOST_DOINGS = 3
_MOST_ASIDES = 2
_SHORT_PARAGRAPH = 4
_ROUTINE = 25
_NEWS = 60
_LEAST_DOING = 45


def of_session(
    chronicle: Chronicle, session: Session[TableState], as_chapter: bool = False
) -> Plan:
    """A chapter leaves out the greeting and the look ahead, which the next one would repeat."""
    frame, body = Frame(chronicle, session), _Body(chronicle, session)
    news = next((it.news for it in body.ranked if it.news), None)
    opening = [*([news[0]] if news else []), frame.standing().only(usurper=body.usurper())]
    headline = news[1] if news and not session.ended else frame.headline()
    opening = opening[::-1] if session.ended else opening
    paragraphs = body.paragraphs()
    paragraphs.append(_mentions(chronicle, session, paragraphs))
    close = [frame.close()]
    brief = [opening, *body.brief(), close]
    if as_chapter:
        return Plan(headline, [opening, *paragraphs, close], brief)
    earlier = chronicle.sessions[session.number - 2 : session.number - 1] * (session.number > 1)
    recalled = [it for last in earlier for it in Frame(chronicle, last).recalled()]
    hurts = bool(news and news[0].key == "beat/news/lost")
    ahead = [] if session.ended else chronicle.at_stake(session)
    first, last = [*recalled, *opening, frame.greeting(hurts)], [*close, *ahead, frame.sign_off()]
    return Plan(headline, [first, *paragraphs, last], brief)


def of_race(chronicle: Chronicle, number: int) -> Plan:
    tale = chronicle.tale(chronicle.view.race(number))
    steps = [step.number for step in chronicle.view.steps]
    during = steps[steps.index(tale.first_entry) : steps.index(tale.entry)]
    asides = {entry: it for each in chronicle.sessions for entry, it in each.asides.items()}
    words = [told(asides[it]) for it in during if isinstance(asides.get(it), f.Note | f.Quote)]
    return races.alone(chronicle, tale, words)


def of_campaign(chronicle: Chronicle) -> Plan:
    """The arc: who led after each session."""
    played = [it for it in chronicle.sessions if it.played] or chronicle.sessions[-1:]
    frames = [Frame(chronicle, it) for it in played]
    state, last = played[-1].final, frames[-1]
    reigns = []
    for leaders, run in groupby(
        zip(played, frames, strict=True), lambda it: it[1].leaders * (it[1].how not in _UNLED)
    ):
        numbers = [session.number for session, _ in run]
        if leaders:
            people = [cast(state, it) for it in leaders]
            reigns.append({"leaders": people, "first": numbers[0], "last": numbers[-1]})
    how = "steady" if len(reigns) < 2 else "changing" if len(reigns) < 5 else "restless"
    arc = beat(
        f"arc/{how}" if len(played) > 1 and reigns else "arc/short",
        cites=chronicle.scoring_entries(*played) or played[-1].span,
        reigns=reigns,
        sessions=len(played),
        races=sum(len(it.races) for it in played),
    )
    opening = [arc, last.standing()]
    return Plan(last.headline(), [opening], [opening, [last.close()]])


_UNLED = ("quiet", "blank")


class _Body:
    def __init__(self, chronicle: Chronicle, session: Session[TableState]) -> None:
        self._chronicle, self._session = chronicle, session
        self._place = {step.number: index for index, step in enumerate(session.steps)}
        self._tales = [chronicle.tale(race, self._place) for race in session.races]
        self._leaders = Frame(chronicle, session).leaders
        self.ranked = sorted(self._tales, key=self._weight)[::-1]
        self._odds_for = next(filter(races.is_upset, self.ranked[:_MOST_RACES]), None)
        self._words = dict(session.asides)
        self._paragraphs: list[list[Beat]] = [[]]
        self._asides: set[str] = set()
        self._turn: int | None = None

    def _weight(self, tale: Tale) -> int:
        leader = races.new_leader(tale)
        effect = 0 if not leader else 45 if [leader] == self._leaders else 15
        effect += 14 * (tale.race.winners == self._leaders)
        finale = 15 * (self._session.ended and tale is self._tales[-1])
        return tale.drama + effect + finale + _NEWS * bool(tale.news)

    def usurper(self) -> Person | None:
        """The last to have had the lead for a while, only to lose it again."""
        led = [it for it in map(races.new_leader, self._tales) if it and it not in self._leaders]
        return cast(self._session.after, led[-1]) if led else None

    def paragraphs(self) -> list[list[Beat]]:
        during = {id(tale): self._words_during(tale) for tale in self._tales}
        told_of = [
            it
            for index, it in enumerate(self.ranked)
            if index < _MOST_RACES
            or it.news
            or during[id(it)]
            or it.scenes("")
            or self._commented(it.entry)
        ]
        items: list[Tale | Doing] = [*told_of, *self._chosen_doings()]
        items += [Doing(entry, self._aside_from_play(it)) for entry, it in self._words.items()]
        items.sort(key=lambda it: self._place[it.entry])
        while items:
            item = items.pop(0)
            if isinstance(item, Doing):
                self._add_doing(item, items[:1])
            elif items and isinstance(items[0], Tale) and self._may_share(item, items[0], during):
                self._add_pair(item, items[0])
                del items[0]
            else:
                self._add_race(item, during[id(item)])
        rest = [it for it in self._tales if it not in told_of]
        return [*self._paragraphs, list(self._roundup(rest))]

    def brief(self) -> list[list[Beat]]:
        lead, others = (
            self.ranked[:1],
            [it for it in self._tales if it in self.ranked[1:3] or it.news],
        )
        tales = [*lead, *(it for it in others if it not in lead)]
        first, *more = [
            races.in_brief(self._chronicle, it, races.numbered(it)) for it in tales
        ] or [[]]
        rest = [it for it in self._tales if it not in tales]
        return [first, [*(it for beats in more for it in beats), *self._roundup(rest)]]

    def _aside_from_play(self, fact: Fact) -> list[Beat]:
        """A trip to the kitchen and back is no news."""
        trips = [it for it in self._session.asides.values() if isinstance(it, f.Presence)]
        if isinstance(fact, f.Presence) and fact.how != "renamed":
            moves = {it.how for it in trips if it.who.id == fact.who.id}
            return spares([fact]) if {"left", "returned"} <= moves else [told(fact)]
        return [told(fact)]

    def _words_during(self, tale: Tale) -> list[Beat]:
        first, last = self._place.get(tale.first_entry, 0), self._place[tale.entry]
        entries = [it for it in self._words if first <= self._place[it] < last]
        return [told(self._words.pop(it)) for it in entries]

    def _commented(self, entry: int) -> bool:
        """Whether a note or a quote follows in the same turn."""
        turn_of, place = self._session.turn_of, self._place
        return any(
            turn_of[it] == turn_of[entry]
            and place[it] > place[entry]
            and isinstance(fact, f.Note | f.Quote)
            for it, fact in self._words.items()
        )

    def _chosen_doings(self) -> Iterator[Doing]:
        """The weightiest, and any that the table's next words seem to be about."""
        chronicle, state = self._chronicle, self._session.after
        doings = [
            careers.introduced(chronicle, state, it) for it in chronicle.doings(self._session)
        ]
        room = _MOST_DOINGS + max(3 - len(self._tales), 0)
        for rank, it in enumerate(sorted(doings, key=lambda it: -it.weight)):
            earned = it.weight >= ALWAYS or (rank < room and it.weight >= _LEAST_DOING)
            if earned or self._explains_words(it):
                yield it
            else:
                yield it._replace(
                    beats=spares(fact for each in it.beats for fact in each.facts), aside=""
                )

    def _explains_words(self, doing: Doing) -> bool:
        following = self._session.steps[self._place[doing.entry] + 1 :][:1]
        return any(isinstance(self._words.get(it.number), f.Note | f.Quote) for it in following)

    def _add_doing(self, doing: Doing, following: Sequence[Tale | Doing]) -> None:
        if all(it.spare for it in doing.beats):
            self._paragraphs[-1] += doing.beats
            return
        turn = self._session.turn_of[doing.entry]
        if turn != self._turn:
            if sum(not it.spare for it in self._paragraphs[-1]) > 2:
                self._paragraphs.append([])
            self._turn = None
        self._paragraphs[-1] += doing.beats
        self._add_aside(doing.aside, doing.entry, doing.beats[0])

    def _add_race(self, tale: Tale, words: list[Beat]) -> None:
        when, odds = self._when(tale), tale is self._odds_for
        tell = races.in_full if tale is self.ranked[0] else races.in_passing
        first, *more = tell(self._chronicle, tale, when, words, odds)
        if tell is races.in_passing and not more:
            self._run_on(first)
        else:
            self._paragraphs += [first, *more]
        self._add_aside(tale.aside, tale.entry, tale.headline)

    def _run_on(self, beats: list[Beat]) -> None:
        """Short items share a paragraph, which lets one lean on the last."""
        if sum(not it.spare for it in (*self._paragraphs[-1], *beats)) > _SHORT_PARAGRAPH:
            self._paragraphs.append([])
        self._paragraphs[-1] += beats

    def _may_share(self, first: Tale, second: Tale, during: dict[int, list[Beat]]) -> bool:
        in_a_row = second.race.number == first.race.number + 1
        return (
            in_a_row
            and not self._commented(second.entry)
            and all(
                it.routine
                and it is not self.ranked[0]
                and self._weight(it) < _ROUTINE
                and not (during[id(it)] or it.scenes(""))
                and len(races.in_brief(self._chronicle, it, "")) == 1
                for it in (first, second)
            )
        )

    def _add_pair(self, first: Tale, second: Tale) -> None:
        assert first.routine and second.routine
        same = first.race.winners == second.race.winners
        facts = [fact for it in (first, second) for fact in it.gist("")[0].facts]
        pair = beat(f"pair/{'same' if same else 'split'}", *facts)
        self._run_on(
            [pair.only(first=first.routine, second=second.routine, when=self._when(first))]
        )
        self._turn = second.race.turn

    def _when(self, tale: Tale) -> str:
        since, self._turn = self._turn, tale.race.turn
        return self._chronicle.when(self._session, tale.race.turn, since)

    def _add_aside(self, occasion: str, entry: int, about: Beat) -> None:
        """Where the table has spoken for itself, the voice keeps quiet."""
        if occasion and len(self._asides) < _MOST_ASIDES and not self._commented(entry):
            if occasion not in self._asides:
                self._paragraphs[-1].append(beat(f"aside/{occasion}", cites=about.entries))
            self._asides.add(occasion)

    def _roundup(self, tales: Sequence[Tale]) -> Iterator[Beat]:
        won: dict[str, list[Tale]] = defaultdict(list)
        for tale in tales:
            for winner in tale.race.winners:
                won[winner].append(tale)
        state = self._session.after
        wins = [
            {"who": cast(state, player), "count": len(its), "names": [it.name for it in its]}
            for player, its in sorted(won.items(), key=lambda it: -len(it[1]))
        ]
        if tales:
            unwon = sum(not it.race.winners for it in tales)
            entries = (it.race.decided_by for it in tales)
            yield beat("roundup", cites=entries, wins=wins, races=len(tales), unwon=unwon)


def _mentions(
    chronicle: Chronicle, session: Session[TableState], story: list[list[Beat]]
) -> list[Beat]:
    """Everybody gets one."""
    if not session.played:
        return []
    beats = [it for paragraph in story for it in paragraph if not it.spare]
    mentioned = {person.id for it in beats for person in it.people}
    unmentioned = [it for it in session.after.players if it not in mentioned]
    routine = chronicle.routine(session, unmentioned)
    mentioned |= {person.id for it in routine if not it.spare for person in it.people}
    for player in unmentioned:
        if player not in mentioned:
            lines = [it.number for it in session.steps if _concerns(it, player)]
            raced = [it.entries[0] for it in session.races if player in it.totals]
            who, how = cast(session.after, player), "busy" if lines or raced else "idle"
            presence = f.Presence(entries=(*lines, *raced) or session.span, how=how, who=who)
            routine.append(
                beat("also-ran", presence, who=who, races=len(raced)) if raced else told(presence)
            )
    return routine


def _concerns(step: Step, player: str) -> bool:
    if any(isinstance(it, TurnStarted | GameEnded) for it in step.events):
        return False
    parts = (it for event in step.events for it in (event, *getattr(event, "seats", ())))
    return any(getattr(it, "player", "") == player for it in (step.command, *parts))
