"""A Stride season, as the planner needs it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from ledger.core.kinds import Event
from ledger.core.view import View
from ledger.games.stride import events as e
from ledger.games.stride import timeline, titles
from ledger.games.stride.content import DATES, GRADES, PRESEASON_TURNS
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.games.table.races import Race
from narrator.games.stride.story import campus, ceremony
from narrator.games.stride.story import facts as f
from narrator.games.stride.story.tale import StrideTale
from narrator.story import phrasebook
from narrator.story.beats import Beat, Plan, beat, reworded, spares
from narrator.story.chronicle import BaseChronicle, Doing, Tale
from narrator.story.facts import ALWAYS, Fact
from narrator.story.grammar import SOFT, count, the
from narrator.story.sessions import Session


class Chronicle(BaseChronicle[StrideState]):
    unit = "VP"

    def __init__(self, view: View[StrideState]) -> None:
        super().__init__(view)
        self.default_voice = view.state.setting.voice if view.state.setting else phrasebook.PLAIN
        self._races = [it for it in view.races if isinstance(it, StrideRace)]

    @cached_property
    def _turns(self) -> list[Fortnight]:
        return timeline.fortnights(self.view.game.walk(self.view.steps))

    def _turns_of(self, session: Session[StrideState]) -> list[Fortnight]:
        return [it for it in self._turns if it.after.session == session.number]

    def _place(self, turn: Fortnight) -> int:
        """A turn is told at its first line, so that all said about it follows, in any order."""
        session = self.sessions[turn.after.session - 1]
        entries = {turn.resolved_by, *(it.number for it in turn.lines.values())}
        return next(it.number for it in session.steps if it.number in entries)

    def tale(self, race: Race, known: Collection[int] | None = None) -> Tale:
        *earlier, own = self._races[: race.number]
        return StrideTale(own, earlier, self._turns, self._place(own.fortnight), self.wanted)

    def doings(self, session: Session[StrideState]) -> Iterator[Doing]:
        walk = self.view.game.walk(self.view.steps)
        typed = [it for it in campus.at_once(walk) if it[0] in session.turn_of]
        founders = [it for _, it in typed if isinstance(it, f.Arrival) and not it.late]
        if founders:
            yield Doing(founders[0].entries[0], [beat("arrivals", *founders, arrivals=founders)])
        bonds = []
        for entry, fact in typed:
            if isinstance(fact, f.Bond):
                bonds.append((entry, fact))
            elif fact not in founders:
                yield Doing(entry, [reworded(fact.key, fact)])
        for turn in self._turns_of(session):
            for fact in campus.doings(turn):
                if not isinstance(fact, f.Bond):
                    aside = "occasion" if isinstance(fact, f.Occasion) else ""
                    group = campus.group(getattr(fact, "cast", ()), turn.after)
                    told = reworded(fact.key, fact, group=group)
                    yield Doing(self._place(turn), [told], fact.weight, aside)
                elif turn.after.event.offer != "dare":
                    bonds.append((self._place(turn), fact))
        yield from _bonds(session, bonds)

    def routine(self, session: Session[StrideState], unmentioned: Collection[str]) -> list[Beat]:
        regimens = list(campus.regimens(session, self._turns_of(session)))
        raced = {player for race in session.races for player in race.totals}
        told = [it for it in regimens if it.who.id in unmentioned or it.who.id not in raced]
        beats = [reworded(it.key, it, raced=it.who.id in raced) for it in told]
        return [*beats, *spares(regimens, beats)]

    def when(self, session: Session[StrideState], turn: int, since: int | None) -> str:
        if since == turn - 1 and turn % 3:
            return SOFT + ("two weeks later" if turn % 3 == 1 else "then")
        half, month = DATES[turn - PRESEASON_TURNS - 1].split()
        return f"{SOFT}in {half.lower()} {month}"

    def time_left(self, session: Session[StrideState]) -> str:
        left = len(campus.dates_ahead(session.after))
        return count(left, "race") if left else ""

    def at_stake(self, session: Session[StrideState]) -> list[Beat]:
        ends = list(campus.loose_ends(session, self._races))
        chases = sorted((it for it in ends if isinstance(it, f.Chase)), key=lambda it: -it.wins)
        sidelined = [it for it in ends if isinstance(it, f.Sidelined)]
        told = [*campus.contention(session), *sidelined, *chases[:1]]
        beats = [reworded(it.key, it) for it in told]
        ahead = campus.dates_ahead(session.after)
        for it in ends[-1:] if ahead else ():
            big = max(ahead[:5], key=lambda fixture: GRADES[fixture.grade].vp)
            half, month = DATES[big.date].split()
            values = {
                "race": the(big.name),
                "date": f"{half.lower()} {month}",
                "vp": GRADES[big.grade].vp,
            }
            beats.append(beat("ahead", it, next=big is ahead[0]).only(**values))
        return [*beats, *spares(ends, beats)]

    def crown(self) -> str:
        return titles.CHAMPION

    def scores(self, event: Event) -> bool:
        return isinstance(event, e.VpChanged)

    def winners_in(self, event: Event) -> Sequence[str] | None:
        return event.winners if isinstance(event, e.RaceRun) else None

    def ceremony(self) -> list[Plan]:
        scoring = self.scoring_entries(*self.sessions)
        return list(ceremony.plans(self.view, self._turns, self._races, scoring))


def _bonds(session: Session[StrideState], bonds: list[tuple[int, f.Bond]]) -> Iterator[Doing]:
    """A bond, and how each side sees it, are one beat if they come in one turn."""

    def about(it: tuple[int, f.Bond]) -> tuple[int, list[str]]:
        return session.turn_of[it[0]], sorted((it[1].who.id, it[1].rival.id))

    for _, group in groupby(sorted(bonds, key=about), about):
        entries, facts = zip(*group, strict=True)
        views: list[Fact] = [it for it in facts if it.how == "seen"]
        told = reworded("bond", *facts, views=views, made=len(views) < len(facts))
        yield Doing(entries[-1], [told], ALWAYS if views else 47, "" if views else "bond")
