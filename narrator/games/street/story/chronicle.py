"""A Street campaign as chapters of facts."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.core.kinds import clone
from ledger.games.street import events as e
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from narrator.games.street.story import ceremony, town
from narrator.games.street.story.facts import Scene
from narrator.games.street.story.histories import Histories
from narrator.games.street.story.passages import race_passage
from narrator.story.chronicle import BaseChronicle, Happenings
from narrator.story.facts import Fact, Passage, cast
from narrator.story.grammar import count
from narrator.story.memory import Memory
from narrator.story.sessions import Session

_IN_TOWN = (e.DriverJoined, e.Tuned, e.Repaired, e.Sold, e.Traded)


class Chronicle(BaseChronicle[StreetState]):
    unit = "[R]"
    default_voice = "radio"
    summary_label = "On the clock"

    def happenings(self) -> Happenings:
        view, memory, histories = self.view, Memory(), Histories()
        races = [it for it in view.races if isinstance(it, StreetRace) and it.finished]
        endings = {race.rounds[-1].step.number: race for race in races}
        told_with_race = {(entry, race.session) for race in races for entry, _ in race.scenes}
        found: Happenings = defaultdict(list)
        state = StreetState()
        for step in view.steps:
            here = found[step.number]
            before = clone(state) if any(isinstance(it, _IN_TOWN) for it in step.events) else None
            view.game.replay(state, [step])
            here += town.doings(step, before, state) if before else ()
            if race := endings.get(step.number):
                here.append(race_passage(race, view.moments(race), memory, histories))
            for event in step.events:
                if isinstance(event, e.HandedOver):
                    histories.handed_over(step.number, state, event)
                elif isinstance(event, e.Sold) and before:
                    histories.parted(event.player, event.asset, before)
                elif (
                    isinstance(event, e.ScenePlayed)
                    and (step.number, state.session) not in told_with_race
                ):
                    people = [cast(state, player) for player in event.players]
                    here.append(
                        Scene(
                            entries=(step.number,),
                            how="apart",
                            cast=people,
                            place=event.place,
                            text=event.text,
                        )
                    )
        return found

    def summary(self, session: Session[StreetState]) -> Iterable[Fact]:
        return town.wages(session)

    def loose_ends(self, session: Session[StreetState]) -> Iterable[Fact]:
        return town.loose_ends(session)

    def time_left(self, session: Session[StreetState]) -> str:
        state = session.after
        left = state.planned_turns - state.turn
        return count(left, state.rule("turn-is")) if left > 0 else ""

    def ceremony(self) -> list[Passage]:
        return list(ceremony.passages(self.view, self.sessions[-1].after))
