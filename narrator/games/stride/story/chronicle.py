"""All of Stride's patterns, in the order that they are told."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ledger.analysis.evenings import Evening
from ledger.games.stride import timeline, titles
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.history.view import View
from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.games.stride.story import campus, races, season
from narrator.games.stride.story.run import Run, StrideNight
from narrator.story import nights, patterns, phrasebook
from narrator.story.anecdotes import ALWAYS, Anecdote, found
from narrator.story.chronicle import BaseChronicle


class Chronicle(BaseChronicle):
    unit = "VP"
    crown = titles.CHAMPION

    def __init__(self, view: View[StrideState]) -> None:
        super().__init__(view)
        self._own_view = view
        self.default_voice = view.state.setting.voice if view.state.setting else phrasebook.PLAIN

    @cached_property
    def _turns(self) -> list[Fortnight]:
        return timeline.fortnights(self._own_view.game.walk(self.view.steps))

    def of_race(self, race: Race, names: GameState) -> list[Anecdote]:
        assert isinstance(race, StrideRace)
        run = Run(self, race, names, self._turns)
        kinds = (races.pattern, season.of_race, patterns.of_race)
        return [it for kind in kinds for it in kind.find(run)]

    def of_evening(self, evening: Evening[GameState]) -> list[Anecdote]:
        night = StrideNight(self, evening, self._turns)
        kinds = (season.of_evening, campus.pattern, patterns.of_evening, nights.pattern)
        return [it for kind in kinds for it in kind.find(night)]

    def closings(self, evening: Evening[GameState]) -> list[Anecdote]:
        night = StrideNight(self, evening, self._turns)
        return [*season.closing.find(night), *patterns.closing.find(night)]

    def titles(self) -> Iterator[tuple[Anecdote, Sequence[str]]]:
        night = StrideNight(self, self.evenings[-1], self._turns)
        if night.state.players:
            reason = found(
                ALWAYS,
                night.standing(*night.leaders),
                **patterns.title_figures(night, night.points),
            )
            yield reason.called("title/crown"), night.leaders

    def notes(self, state: GameState, player: str) -> list[str]:
        assert isinstance(state, StrideState)
        return ["injured"] if state.players[player].injured else []
