"""What a pattern finds, and the lists that patterns are kept in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from narrator.story.grammar import Person

C = TypeVar("C")

# The weight of a race's plain facts, which are told whenever the race is.
ALWAYS = 0
# The topic of an anecdote that sums up an evening, and so belongs to no one moment of it.
WHOLE_EVENING = "whole evening"


@dataclass(frozen=True)
class Anecdote:
    """Something worth telling. `kind` is its section in a voice, and `figures` its variables.

    A weight of 10 is worth a mention, 30 an item, and 60 a headline.
    """

    weight: float
    entries: tuple[int, ...]
    figures: dict[str, object]
    kind: str = ""
    race: int = 0
    # Of the anecdotes of one episode that share a topic, only the heaviest is told.
    topics: Sequence[str] = ()
    # It decided the title or the lead, or holds the table's own words.
    must_be_told: bool = False
    # The moments that lead up to it, for when its race is told in full.
    run_up: "Anecdote | None" = None

    @property
    def who(self) -> Person | None:
        who = self.figures.get("who")
        return who if isinstance(who, Person) else None

    @property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(_people(list(self.figures.values()))))

    def covering(self, *topics: str, run_up: "Anecdote | None" = None) -> "Anecdote":
        return replace(self, topics=topics, run_up=run_up)

    def in_race(self, number: int) -> "Anecdote":
        return replace(self, race=number)

    def required(self) -> "Anecdote":
        return replace(self, must_be_told=True)

    def called(self, kind: str) -> "Anecdote":
        return replace(self, kind=kind)


def found(weight: float, entries: Iterable[int], /, **figures: object) -> Anecdote:
    """Off the track, the last of the entries is its place in the evening."""
    return Anecdote(weight, tuple(reversed(dict.fromkeys(reversed(list(entries))))), figures)


Pattern = Callable[[C], Iterable[Anecdote]]


class Patterns(Generic[C]):
    """A decorator that collects patterns. Their anecdotes are told in this order."""

    def __init__(self) -> None:
        self.by_kind: dict[str, Pattern[C]] = {}

    def __call__(self, pattern: Pattern[C]) -> Pattern[C]:
        self.by_kind[pattern.__name__.replace("_", "-")] = pattern
        return pattern

    def find(self, subject: C) -> list[Anecdote]:
        """Each only once, though a player may hold several copies of what it is about."""
        every = [it.called(kind) for kind, each in self.by_kind.items() for it in each(subject)]
        return [it for index, it in enumerate(every) if it not in every[:index]]


def score(*totals: int) -> str:
    return "–".join(map(str, totals))


def _people(value: object) -> Iterator[Person]:
    if isinstance(value, Person):
        yield value
    elif isinstance(value, list | tuple):
        for it in value:
            yield from _people(it)
