"""A Stride race and a Stride evening as their patterns see them."""

from collections.abc import Sequence

from ledger.analysis.evenings import Evening
from ledger.games.stride.content import GRADES, Fixture
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.model.events import DieRolled
from ledger.model.state import GameState
from narrator.story.chronicle import BaseChronicle, Night, Raced
from narrator.story.grammar import the


class Run(Raced[StrideRace]):
    def __init__(
        self,
        chronicle: BaseChronicle,
        race: StrideRace,
        names: GameState,
        turns: Sequence[Fortnight],
    ) -> None:
        super().__init__(chronicle, race, names)
        self.past = [it for it in turns if it.after.turn < race.turn]
        self.runs = {it.player: it for it in race.run.runs}
        self.needed, self.totals = race.run.needed, race.totals
        # The one winner, if there is just one.
        self.winner = race.winners[0] if len(race.winners) == 1 else ""
        self.beaten = [it for it in self.order if it not in race.winners]
        self.facts = {**about(race.fixture, race.state.event.extra_vp), "needed": self.needed}

    def weighed(self, weight: float) -> float:
        """A greater prize makes more of the same surprise."""
        return weight * {"G1": 1.3, "G2": 1.1, "G3": 0.9}[self.race.fixture.grade]

    def dice(self, player: str) -> list[int]:
        return faces(self.race.fortnight, player)


class StrideNight(Night[StrideState, StrideRace]):
    def __init__(
        self, chronicle: BaseChronicle, evening: Evening[GameState], turns: Sequence[Fortnight]
    ) -> None:
        super().__init__(chronicle, evening)
        self.turns = [it for it in turns if it.after.session == evening.number]
        self._left_by = {it.after.turn: it.after for it in turns}

    def going_into(self, turn: Fortnight) -> StrideState:
        """Before anyone had chosen what to do in it."""
        return self._left_by.get(turn.after.turn - 1, turn.before)

    def race_in(self, turn: Fortnight) -> StrideRace | None:
        return next((it for it in self.races if it.turn == turn.after.turn), None)


def about(fixture: Fixture, holiday: int = 0) -> dict[str, object]:
    prize = GRADES[fixture.grade].vp + holiday
    return {"race": the(fixture.name), "grade": fixture.grade, "prize": prize}


def faces(turn: Fortnight, player: str) -> list[int]:
    return [it.face for it in turn.lines[player].events if isinstance(it, DieRolled)]


def doing(turn: Fortnight, player: str) -> dict[str, object]:
    """What a racer spent the turn on."""
    plan, state = turn.before.plans.get(player), turn.before
    action = "injured" if state.players[player].injured else plan.action if plan else "nothing"
    return {
        "action": action,
        "stat": (plan.stat or "").title() if plan else "",
        "event": the(state.event.title),
    }
