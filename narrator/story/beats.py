"""Beats: groups of facts with a relation, each told by one template. A plan is made of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from narrator.story.facts import Fact, cited
from narrator.story.grammar import Person


class Beat(NamedTuple):
    """`key` names its section, whose lines can use `values`. With no section, `facts` tell it."""

    key: str
    facts: Sequence[Fact]
    entries: tuple[int, ...]
    values: Mapping[str, object]
    # Told only by a table's own line for the fact.
    spare: bool = False

    @property
    def people(self) -> list[Person]:
        return list(_people(self.values))

    def only(self, **values: object) -> "Beat":
        """The same, with these values changed."""
        return self._replace(values={**self.values, **values})


class Plan(NamedTuple):
    """A whole telling. `brief` is the same story for a chat or a picture."""

    headline: Beat | None
    paragraphs: list[list[Beat]]
    brief: Sequence[list[Beat]] = ()
    # What a ceremony calls it, and whether it is a "title" or a "keepsake".
    label: str = ""
    kind: str = ""


def beat(key: str, *facts: Fact, cites: Iterable[int] = (), **values: object) -> Beat:
    return Beat(f"beat/{key}", facts, cited(cites, *(it.entries for it in facts)), values)


def reworded(key: str, fact: Fact, *more: Fact, **values: object) -> Beat:
    """A beat that can use its first fact's fields too."""
    told = beat(key, fact, *more)
    return told._replace(values={**asdict(fact), **values})


def told(fact: Fact) -> Beat:
    return Beat(fact.key, (fact,), fact.entries, asdict(fact))


def spares(facts: Iterable[Fact], beats: Iterable[Beat] = ()) -> list[Beat]:
    """The facts that none of the beats covers, in case the table wrote a line for them."""
    covered = {id(fact) for it in beats for fact in it.facts}
    return [told(it)._replace(spare=True) for it in facts if id(it) not in covered]


def _people(value: object) -> Iterator[Person]:
    if isinstance(value, Person):
        yield value
    elif isinstance(value, Fact):
        yield from _people(asdict(value))
    elif isinstance(value, Mapping | list):
        for it in value.values() if isinstance(value, Mapping) else value:
            yield from _people(it)
