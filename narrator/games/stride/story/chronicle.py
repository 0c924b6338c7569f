"""A Stride season, as the planner needs it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from ledger.games.common.rules import best
from ledger.games.stride import events as e
from ledger.games.stride import reach, timeline, titles
from ledger.games.stride.content import DATES, GRADES, PRESEASON_TURNS
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.history.view import View
from ledger.model.kinds import Event
from ledger.model.races import Race
from narrator.games.stride.story import acts, campus, ceremony
from narrator.games.stride.story import facts as f
from narrator.games.stride.story.tale import StrideTale
from narrator.story import phrasebook
from narrator.story.beats import Beat, Plan, beat, reworded, spares
from narrator.story.chronicle import Act, Angle, BaseChronicle, Doing, Tale
from narrator.story.facts import Fact, cast
from narrator.story.grammar import SOFT, Person, count, the
from narrator.story.sessions import Session

_EVERYDAY = ("lesson", "leap", "together")
_A_FEW_WORDS = re.compile(r"[\w'-]+(?: [\w'-]+){0,3}")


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
            roll = _new_class(founders)
            is_news = bool(roll.values["house"]) and not session.races
            yield Doing(founders[0].entries[0], [roll], is_news, striking=True)
        bonds = []
        for entry, fact in typed:
            if isinstance(fact, f.Bond):
                bonds.append((entry, fact))
            elif fact not in founders:
                yield Doing(entry, [reworded(fact.key, fact)])
        for turn in self._turns_of(session):
            for fact in campus.doings(turn):
                if not isinstance(fact, f.Bond):
                    group = campus.group(getattr(fact, "cast", ()), turn.after)
                    told = reworded(fact.key, fact, group=group)
                    yield Doing(self._place(turn), [told], False, fact.how not in _EVERYDAY)
                elif turn.after.event.offer != "dare":
                    bonds.append((self._place(turn), fact))
        yield from _bonds(session, bonds)

    def routine(self, session: Session[StrideState]) -> Iterator[Fact]:
        return campus.regimens(session, self._turns_of(session))

    def acts(
        self, session: Session[StrideState], tales: Sequence[Tale], facts: Sequence[Fact]
    ) -> Iterator[Act]:
        for player in session.after.players:
            yield from acts.on_the_track(player, _own(tales))
        yield from acts.on_campus(session, facts)

    def angles(
        self, session: Session[StrideState], tales: Sequence[Tale], facts: Sequence[Fact]
    ) -> Iterator[Angle]:
        return acts.angles(session, _own(tales), facts)

    def when(self, session: Session[StrideState], turn: int, since: int | None) -> str:
        if since == turn - 1 and turn % 3:
            return SOFT + ("two weeks later" if turn % 3 == 1 else "then")
        half, month = DATES[turn - PRESEASON_TURNS - 1].split()
        return f"{SOFT}in {half.lower()} {month}"

    def time_left(self, session: Session[StrideState]) -> str:
        left = len(campus.dates_ahead(session.after))
        return count(left, "race") if left else ""

    def at_stake(self, session: Session[StrideState]) -> list[Beat]:
        """Who is out of the running, and then one thing to look forward to."""
        if session.ended:
            return []
        state, ends = session.after, list(campus.loose_ends(session, self._races))
        if reach.champion(state):  # which was news on the night that settled it
            return spares([*campus.contention(session), *ends])
        contention = [reworded(it.key, it) for it in campus.contention(session)]
        chases = sorted((it for it in ends if isinstance(it, f.Chase)), key=lambda it: -it.wins)
        coming = [reworded(it.key, it) for it in chases[:1]]
        if ahead := campus.dates_ahead(state):
            big = max(ahead[:5], key=lambda fixture: GRADES[fixture.grade].vp)
            half, month = DATES[big.date].split()
            pay, top = (
                GRADES[big.grade].vp,
                max((it.vp for it in state.players.values()), default=0),
            )
            leaders = best({it.id: it.vp for it in state.players.values()})
            could = [
                cast(state, it.id)
                for it in state.players.values()
                if it.vp < top < it.vp + pay
                and len(leaders) == 1
                and big in reach.open_races(state, it.id)
            ]
            watch = beat("ahead", ends[-1], next=big is ahead[0], race=the(big.name), vp=pay).only(
                date=f"{half.lower()} {month}",
                could=could,
                anyone=len(could) > 1
                and all(it.vp + pay > top for it in state.players.values())
                and len(could) == sum(it.vp < top for it in state.players.values()),
            )
            coming = [watch, *coming] if could else coming + [watch] * (pay > 1)
        return [*contention, *coming[:1], *spares(ends)]

    def crown(self) -> str:
        return titles.CHAMPION

    def scores(self, event: Event) -> bool:
        return isinstance(event, e.VpChanged)

    def winners_in(self, event: Event) -> Sequence[str] | None:
        return event.winners if isinstance(event, e.RaceRun) else None

    def ceremony(self) -> list[Plan]:
        scoring = self.scoring_entries(*self.sessions)
        return list(ceremony.plans(self.view, self._turns, self._races, scoring))


def _new_class(founders: list[f.Arrival]) -> Beat:
    """If most have signed for one house, that is the gossip."""
    house, size = Counter(it.house for it in founders).most_common(1)[0]
    crowded = bool(house) and 2 * size > len(founders) > 2
    return beat("arrivals", *founders, arrivals=founders, house=house * crowded).only(
        members=[it.who for it in founders if it.house == house],
        rest=[it.who for it in founders if it.house != house],
    )


def _own(tales: Sequence[Tale]) -> list[StrideTale]:
    return [it for it in tales if isinstance(it, StrideTale)]


def _bonds(session: Session[StrideState], bonds: list[tuple[int, f.Bond]]) -> Iterator[Doing]:
    """A bond, and how each side sees it, are one beat if they come in one turn. Several bonds of
    a few words each are one beat too."""

    def about(it: tuple[int, f.Bond]) -> tuple[int, list[str]]:
        return session.turn_of[it[0]], sorted((it[1].who.id, it[1].rival.id))

    brief = []
    for _, group in groupby(sorted(bonds, key=about), about):
        entries, facts = zip(*group, strict=True)
        views: list[Fact] = [it for it in facts if it.how == "seen"]
        told = reworded("bond", *facts, views=views, made=len(views) < len(facts))
        doing = Doing(entries[-1], [told], bool(views))
        words = [it.text for it in facts if it.how == "seen"]
        if words and told.values["made"] and all(map(_A_FEW_WORDS.fullmatch, words)):
            brief.append(doing)
        else:
            yield doing
    yield from [_regards(brief, session.steps[-1].number)] if brief[1:] else brief


def _regards(bonds: list[Doing], last_entry: int) -> Doing:
    facts = [it for bond in bonds for it in bond.beats[0].facts if isinstance(it, f.Bond)]
    views: dict[Person, dict[str, list[Person]]] = {}
    for it in (it for it in facts if it.how == "seen"):
        views.setdefault(it.who, {}).setdefault(it.text, []).append(it.rival)
    regards = [
        {"who": who, "text": text, "others": others}
        for who, own in views.items()
        for text, others in own.items()
    ]
    return Doing(last_entry, [beat("bonds", *facts, regards=regards)], True)
