"""A campaign as its patterns see it: a race with what came before, or a whole evening."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar, cast

from ledger.analysis import evenings
from ledger.analysis.evenings import Evening
from ledger.history.view import GameView
from ledger.model.events import TurnStarted
from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.story.anecdotes import Anecdote
from narrator.story.grammar import SOFT, Person, person

S = TypeVar("S", bound=GameState, covariant=True)
R = TypeVar("R", bound=Race, covariant=True)


class BaseChronicle(ABC):
    """Each game's own has its patterns."""

    unit: str
    # The title that the whole game is for.
    crown: str
    default_voice: str

    def __init__(self, view: GameView) -> None:
        self.view = view

    @cached_property
    def evenings(self) -> list[Evening[GameState]]:
        return evenings.split(self.view)

    @cached_property
    def position(self) -> dict[int, int]:
        """Each entry's place in playing order, which an insert makes differ from its number."""
        return {step.number: place for place, step in enumerate(self.view.steps)}

    def points(self, state: GameState) -> dict[str, int]:
        """The leader first."""
        return {it.player: it.points for it in self.view.game.standings(state)}

    @abstractmethod
    def of_race(self, race: Race, names: GameState) -> list[Anecdote]: ...

    @abstractmethod
    def of_evening(self, evening: Evening[GameState]) -> list[Anecdote]:
        """What happened off the track, and what only the whole evening shows about a race."""

    @abstractmethod
    def closings(self, evening: Evening[GameState]) -> list[Anecdote]: ...

    @abstractmethod
    def titles(self) -> Iterable[tuple[Anecdote, Sequence[str]]]:
        """What each `title` is given for, and who holds it, in the order of the ceremony."""

    @abstractmethod
    def notes(self, state: GameState, player: str) -> list[str]:
        """What the standings say of a player, besides points and titles."""

    def scenes(self, evening: Evening[GameState]) -> list[Anecdote]:
        return []

    def scenes_of(self, race: Race, names: GameState) -> list[Anecdote]:
        return []


class Subject:
    """People have the names that they have in `names`."""

    def __init__(self, chronicle: BaseChronicle, names: GameState) -> None:
        self.chronicle, self._names = chronicle, names

    def who(self, player: str) -> Person:
        if it := self._names.players.get(player):
            return person(it.id, it.name, it.pronouns, it.look)
        name = f"{SOFT}the {self._names.name(player)}"
        return Person(player, name, name, name, f"{name}'s", name)

    def all(self, players: Iterable[str]) -> list[Person]:
        return [self.who(it) for it in players]

    def is_player(self, player: str) -> bool:
        return player in self._names.players

    def this_run(self, player: str) -> str:
        """Words that bound a claim about someone who has played earlier runs."""
        it = self._names.players[player]
        return f" this {self._names.run_noun}" if it.runs or it.has_undated_titles else ""


class Raced(Subject, Generic[R]):
    """A finished race. Nothing later is in reach, so playing on never rewords it."""

    def __init__(self, chronicle: BaseChronicle, race: R, names: GameState) -> None:
        super().__init__(chronicle, names)
        self.race = race
        self.earlier = cast(Sequence[R], chronicle.view.races[: race.number - 1])
        # Those who finished, best first.
        self.order = sorted(
            race.finishers, key=lambda it: (it not in race.outcome(), -race.totals[it])
        )

    def cite(self, *players: str) -> list[int]:
        return [self.race.entry_of(it) for it in players]

    def starts(self, *players: str) -> list[R]:
        """The earlier races that they all ran."""
        return [it for it in self.earlier if it.totals.keys() >= set(players)]


class Night(Subject, Generic[S, R]):
    """One evening. `state` is how it ended, before any titles."""

    def __init__(self, chronicle: BaseChronicle, evening: Evening[GameState]) -> None:
        super().__init__(chronicle, evening.after)
        self.evening = cast(Evening[S], evening)
        self.state = self.evening.after
        self.races = cast(Sequence[R], evening.races)
        races = (it for it in chronicle.view.races if it.finished and it.session <= evening.number)
        self.so_far = cast(Sequence[R], list(races))
        self.turns_left = max(self.state.planned_turns - self.state.turn, 0)

    @cached_property
    def points(self) -> Mapping[str, int]:
        """The leader first, and with what the titles pay once the game has ended."""
        return self.chronicle.points(self.evening.final)

    @cached_property
    def leaders(self) -> list[str]:
        return [it for it, points in self.points.items() if points == max(self.points.values())]

    def standing(self, *players: str) -> list[int]:
        """The entries behind their points: their wins, or else the latest turn's opening."""
        wins = [it.entry_of(who) for it in self.so_far for who in players if who in it.winners]
        marks = [step.number for step, _ in self.evening.all(TurnStarted)]
        marks = marks or [self.chronicle.view.steps[0].number]
        return wins or marks[-1:]
