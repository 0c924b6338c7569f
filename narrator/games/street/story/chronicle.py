"""A Street campaign, as the planner needs it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ledger.games.common.rules import best
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from ledger.model.kinds import Event, clone
from ledger.model.races import Race
from narrator.games.street.story import acts, ceremony, town
from narrator.games.street.story import facts as f
from narrator.games.street.story.histories import Histories
from narrator.games.street.story.tale import StreetTale
from narrator.story.beats import Beat, Plan, beat, reworded, spares
from narrator.story.chronicle import Act, Angle, BaseChronicle, Doing, Tale
from narrator.story.facts import Fact, cast
from narrator.story.grammar import SOFT, a, count, words
from narrator.story.sessions import Session

_IN_TOWN = (e.DriverJoined, e.Tuned, e.Repaired, e.Sold, e.Traded)


class Chronicle(BaseChronicle[StreetState]):
    unit = "[R]"
    default_voice = "radio"

    @cached_property
    def _races(self) -> list[StreetRace]:
        return [it for it in self.view.races if isinstance(it, StreetRace)]

    @cached_property
    def _histories(self) -> Histories:
        return Histories(self.view)

    def tale(self, race: Race, known: Collection[int] | None = None) -> Tale:
        *earlier, own = self._races[: race.number]
        if known is not None:
            own = replace(own, aftermath=[it for it in own.aftermath if it[0] in known])
        return StreetTale(self.view, own, earlier, self._histories, known, self.wanted)

    def doings(self, session: Session[StreetState]) -> Iterator[Doing]:
        state, founders = clone(session.before), []
        with_races = {
            entry for race in session.races for entry, _ in self._races[race.number - 1].scenes
        }
        for step in session.steps:
            before = clone(state) if any(isinstance(it, _IN_TOWN) for it in step.events) else None
            self.view.game.replay(state, [step])
            facts = list(town.doings(step, before, state)) if before else []
            if facts and isinstance(facts[0], f.Arrival) and not facts[0].late:
                founders += facts
            elif facts:
                yield Doing(step.number, _merged(facts), isinstance(facts[0], f.Arrival))
            for it in step.events:
                if isinstance(it, e.ScenePlayed) and step.number not in with_races:
                    people = [cast(state, player) for player in it.players]
                    scene = f.Scene(
                        entries=(step.number,),
                        how="apart",
                        cast=people,
                        place=it.place,
                        text=it.text,
                    )
                    yield Doing(step.number, [reworded("scene", scene, when="")], bool(it.text))
        if founders:
            field = beat("arrivals", *founders, arrivals=founders)
            yield Doing(founders[0].entries[0], [field], not session.races, striking=True)

    def routine(self, session: Session[StreetState]) -> Iterator[Fact]:
        return town.wages(session)

    def acts(
        self, session: Session[StreetState], tales: Sequence[Tale], facts: Sequence[Fact]
    ) -> Iterator[Act]:
        for player in session.after.players:
            yield from acts.on_the_road(player, _own(tales))
            yield from acts.in_town(player, session, facts)

    def angles(
        self, session: Session[StreetState], tales: Sequence[Tale], facts: Sequence[Fact]
    ) -> Iterator[Angle]:
        return acts.angles(_own(tales))

    def when(self, session: Session[StreetState], turn: int, since: int | None) -> str:
        unit = session.after.rule("turn-is")
        if since is None or turn == since:
            return f"{SOFT}{'on' if unit == 'night' else 'in'} {unit} {words(turn)}"
        if turn - since == 1:
            return f"{SOFT}the next {unit}" if turn % 2 or unit == "night" else f"{a(unit)} later"
        return f"{count(turn - since, unit)} later"

    def time_left(self, session: Session[StreetState]) -> str:
        left = session.after.planned_turns - session.after.turn
        return count(left, session.after.rule("turn-is")) if left > 0 else ""

    def at_stake(self, session: Session[StreetState]) -> list[Beat]:
        """The money is told only where it bears on the lead."""
        state, ends = session.after, list(town.loose_ends(session))
        points = {it.id: it.respect for it in state.players.values()}
        now, then = best(points), titles.holders(state)[titles.LEGEND]
        richest = [it for it in ends if it.how == "money" and any(points.values())]
        rich = [it for it in richest if [it.who.id] == then != now]
        if session.ended:
            final = session.final.players
            return [
                reworded(
                    "counted",
                    it,
                    before=points[it.who.id],
                    after=final[it.who.id].respect,
                    decides=it in rich,
                )
                for it in richest
                if final[it.who.id].respect > points[it.who.id]
            ]
        told = [*(it for it in ends if it.how == "race")]
        # Early on, the money will change hands many times before it counts.
        told += rich * (2 * state.turn >= state.planned_turns)
        return [*(reworded(it.key, it) for it in told), *spares(ends)]

    def crown(self) -> str:
        return titles.LEGEND

    def scores(self, event: Event) -> bool:
        return isinstance(event, e.RespectChanged)

    def winners_in(self, event: Event) -> Sequence[str] | None:
        return [it for it in [event.winner] if it] if isinstance(event, e.RaceEnded) else None

    def ceremony(self) -> list[Plan]:
        scoring = self.scoring_entries(*self.sessions)
        return list(ceremony.plans(self.view, self.sessions[-1].after, self._races, scoring))


def _own(tales: Sequence[Tale]) -> list[StreetTale]:
    return [it for it in tales if isinstance(it, StreetTale)]


def _merged(facts: list[Fact]) -> list[Beat]:
    """A car that is bought and fitted out on one line is one piece of news."""
    match facts:
        case [f.Shop(how="bought") as bought, f.Shop(how="fitted") as fitted] if (
            bought.car == fitted.car
        ):
            return [reworded("shop/bought", bought, fitted, what=fitted.what)]
    return [reworded(it.key, it) for it in facts]
