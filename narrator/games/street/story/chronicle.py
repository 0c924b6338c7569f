"""All of Street's patterns, in the order that they are told."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ledger.analysis.evenings import Evening
from ledger.games.street import events as e
from ledger.games.street import provenance, titles
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from ledger.model.races import Race
from ledger.model.state import GameState
from ledger.model.words import dollars
from narrator.games.street.story import dice, stakes, threads, title_race, town
from narrator.games.street.story.run import Run, StreetNight
from narrator.story import nights, patterns
from narrator.story.anecdotes import ALWAYS, Anecdote, found
from narrator.story.chronicle import BaseChronicle, Subject


class Chronicle(BaseChronicle):
    unit = "[R]"
    crown = titles.LEGEND
    default_voice = "radio"

    @cached_property
    def _transfers(self) -> list[provenance.Transfer]:
        return list(provenance.transfers(self.view.steps))

    def of_race(self, race: Race, names: GameState) -> list[Anecdote]:
        assert isinstance(race, StreetRace)
        run = Run(self, race, names, self._transfers)
        kinds = (dice.pattern, stakes.pattern, threads.pattern, patterns.of_race)
        # With no rival at the table, less hangs on a race.
        share = 1 if len(run.drivers) > 1 else 0.65
        return [replace(it, weight=it.weight * share) for kind in kinds for it in kind.find(run)]

    def of_evening(self, evening: Evening[GameState]) -> list[Anecdote]:
        night = StreetNight(self, evening)
        kinds = (town.pattern, title_race.pattern, patterns.of_evening, nights.pattern)
        return [it for kind in kinds for it in kind.find(night)]

    def closings(self, evening: Evening[GameState]) -> list[Anecdote]:
        night = StreetNight(self, evening)
        return [*title_race.closing.find(night), *patterns.closing.find(night)]

    def titles(self) -> Iterable[tuple[Anecdote, Sequence[str]]]:
        return title_race.of_ceremony(StreetNight(self, self.evenings[-1]))

    def notes(self, state: GameState, player: str) -> list[str]:
        assert isinstance(state, StreetState)
        driver = state.players[player]
        running = any(not it.wrecked for it in driver.cars.values())
        stuck = "nothing that runs" if driver.cars else "on foot"
        return [dollars(driver.cash)] if running else [dollars(driver.cash), stuck]

    def scenes(self, evening: Evening[GameState]) -> list[Anecdote]:
        played = [(step.number, it) for step, it in evening.all(e.ScenePlayed)]
        return self._scenes(played, evening.after)

    def scenes_of(self, race: Race, names: GameState) -> list[Anecdote]:
        assert isinstance(race, StreetRace)
        return self._scenes(race.scenes, names)

    def _scenes(self, played: list[tuple[int, e.ScenePlayed]], names: GameState) -> list[Anecdote]:
        subject = Subject(self, names)
        return [
            found(
                ALWAYS,
                [entry],
                text=it.text,
                cast=subject.all(it.players),
                place=it.place,
                all_named=all(names.name(who) in it.text for who in it.players),
            ).called("scene")
            for entry, it in played
            if it.text
        ]
