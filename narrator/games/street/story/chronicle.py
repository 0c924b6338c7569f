"""A Street campaign, as the planner needs it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ledger.core.kinds import Event, clone
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from ledger.games.table.races import Race
from ledger.games.table.rules import best
from narrator.games.street.story import ceremony, town
from narrator.games.street.story import facts as f
from narrator.games.street.story.histories import Histories
from narrator.games.street.story.tale import StreetTale
from narrator.story.beats import Beat, Plan, beat, reworded, spares
from narrator.story.chronicle import BaseChronicle, Doing, Tale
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
                beats = _merged(facts)
                aside = "bought" if beats[-1].key == "beat/shop/bought" else ""
                yield Doing(step.number, beats, max(it.weight for it in facts), aside)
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
                    yield Doing(
                        step.number, [reworded("scene", scene, when="")], 100 if it.text else 0
                    )
        if founders:
            yield Doing(founders[0].entries[0], [beat("arrivals", *founders, arrivals=founders)])

    def routine(self, session: Session[StreetState], unmentioned: Collection[str]) -> list[Beat]:
        raced = {player for race in session.races for player in race.totals}
        wages = list(town.wages(session))
        told = [
            it
            for it in wages
            if it.who.id in unmentioned or (it.who.id not in raced and it.shifts > 2)
        ]
        beats = [
            reworded(
                "wages",
                it,
                straight=it.shifts == len(session.turns) > 2,
                carless=not any(
                    it.who.id in state.players and state.players[it.who.id].cars
                    for state in (session.before, session.after)
                ),
                unit=session.after.rule("turn-is"),
                raced=it.who.id in raced,
            )
            for it in told
        ]
        if len(told) > 2:
            beats = [beat("workers", *told, workers=[it.who for it in told])]
        return [*beats, *spares(wages, beats)]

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
        state = session.after
        now = best({it.id: it.respect for it in state.players.values()})
        then = titles.holders(state)[titles.LEGEND]
        return [
            reworded(
                it.key,
                it,
                leads=now == [it.who.id],
                enough=then == [it.who.id] != now
                and any(it.respect for it in state.players.values()),
            )
            for it in town.loose_ends(session)
        ]

    def crown(self) -> str:
        return titles.LEGEND

    def scores(self, event: Event) -> bool:
        return isinstance(event, e.RespectChanged)

    def winners_in(self, event: Event) -> Sequence[str] | None:
        return [it for it in [event.winner] if it] if isinstance(event, e.RaceEnded) else None

    def ceremony(self) -> list[Plan]:
        scoring = self.scoring_entries(*self.sessions)
        return list(ceremony.plans(self.view, self.sessions[-1].after, self._races, scoring))


def _merged(facts: list[Fact]) -> list[Beat]:
    """A car that is bought and fitted out on one line is one piece of news."""
    match facts:
        case [f.Shop(how="bought") as bought, f.Shop(how="fitted") as fitted] if (
            bought.car == fitted.car
        ):
            return [reworded("shop/bought", bought, fitted, what=fitted.what)]
    return [reworded(it.key, it) for it in facts]
