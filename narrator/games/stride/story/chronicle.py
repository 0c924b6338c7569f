"""A Stride season as chapters of facts."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ledger.core.view import View
from ledger.games.stride import events as e
from ledger.games.stride import timeline
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import StrideRace
from narrator.games.stride.story import campus, ceremony
from narrator.games.stride.story.passages import Injuries, race_passage
from narrator.story import phrasebook
from narrator.story.chronicle import BaseChronicle, Happenings
from narrator.story.facts import Fact, Passage
from narrator.story.grammar import count
from narrator.story.memory import Memory
from narrator.story.sessions import Session


class Chronicle(BaseChronicle[StrideState]):
    unit = "VP"
    summary_label = "In training"

    def __init__(self, view: View[StrideState]) -> None:
        super().__init__(view)
        voice = view.state.setting.voice if view.state.setting else phrasebook.PLAIN
        self.default_voice = voice

    @cached_property
    def turns(self) -> list[timeline.Fortnight]:
        return timeline.fortnights(self.view.game.walk(self.view.steps))

    def happenings(self) -> Happenings:
        found: Happenings = defaultdict(list)
        for entry, fact in campus.at_once(self.view.game.walk(self.view.steps)):
            found[entry].append(fact)
        races = {it.turn: it for it in self.view.races if isinstance(it, StrideRace)}
        memory, injuries = Memory(), Injuries()
        for turn in self.turns:
            if race := races.get(turn.after.turn):
                found[turn.resolved_by].append(race_passage(race, memory, injuries))
            found[turn.resolved_by] += campus.doings(turn)
            for it in turn.all(e.InjuryChanged):
                if it.injured:
                    injuries[it.player] = turn.resolved_by, campus.date_of(turn.after)
        return found

    def summary(self, session: Session[StrideState]) -> Iterable[Fact]:
        return campus.regimens(
            session, [it for it in self.turns if it.after.session == session.after.session]
        )

    def loose_ends(self, session: Session[StrideState]) -> Iterable[Fact]:
        return campus.loose_ends(session)

    def time_left(self, session: Session[StrideState]) -> str:
        state = session.after
        left = len(campus.dates_ahead(state))
        return count(left, "race date") if left else ""

    def ceremony(self) -> list[Passage]:
        return list(ceremony.passages(self.view, self.turns))
