"""Beats: groups of facts with a relation, each told by one template. A plan is made of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from narrator.story.facts import Fact, cited
from narrator.story.grammar import Person


class Beat(NamedTuple):
    """`key` names its section, whose lines can use `values`. With no section, `facts` tell it.

    A value that is itself a beat is a clause: it is worded first, and its facts are this one's too.
    """

    key: str
    facts: Sequence[Fact]
    entries: tuple[int, ...]
    values: Mapping[str, object]
    # Told only by a table's own line for the fact, and only if no other beat has told it.
    spare: bool = False
    # It changes the subject, so no pronoun may reach back past it.
    afresh: bool = False

    @property
    def people(self) -> list[Person]:
        return list(_people(self.values))

    @property
    def clauses(self) -> list["Beat"]:
        """Those within it, at any depth."""
        own = [it for it in self.values.values() if isinstance(it, Beat)]
        return [each for it in own for each in (it, *it.clauses)]

    def only(self, **values: object) -> "Beat":
        """The same, with these values changed."""
        clauses = [it for it in values.values() if isinstance(it, Beat)]
        return self._replace(
            facts=[*self.facts, *(fact for it in clauses for fact in it.facts)],
            entries=cited(self.entries, *(it.entries for it in clauses)),
            values={**self.values, **values},
        )


class Plan(NamedTuple):
    """A whole telling. `brief` is the same story for a chat or a picture."""

    headline: Beat | None
    paragraphs: list[list[Beat]]
    brief: Sequence[list[Beat]] = ()
    # What a ceremony calls it, and whether it is a "title" or a "keepsake".
    label: str = ""
    kind: str = ""


def beat(key: str, *facts: Fact, cites: Iterable[int] = (), **values: object) -> Beat:
    return Beat(f"beat/{key}", facts, cited(cites, *(it.entries for it in facts)), {}).only(
        **values
    )


def reworded(key: str, fact: Fact, *more: Fact, **values: object) -> Beat:
    """A beat that can use its first fact's fields too."""
    return beat(key, fact, *more).only(**asdict(fact) | values)


def told(fact: Fact) -> Beat:
    return Beat(fact.key, (fact,), fact.entries, asdict(fact))


def spares(facts: Iterable[Fact]) -> list[Beat]:
    """Facts that the plan can do without, in case the table wrote a line for them."""
    return [told(it)._replace(spare=True) for it in facts]


def facts_told(paragraphs: Iterable[Iterable[Beat]]) -> list[Fact]:
    return [fact for beats in paragraphs for it in beats if not it.spare for fact in it.facts]


def _people(value: object) -> Iterator[Person]:
    if isinstance(value, Person):
        yield value
    elif isinstance(value, Beat):
        yield from value.people
    elif isinstance(value, Fact):
        yield from _people(asdict(value))
    elif isinstance(value, Mapping | list):
        for it in value.values() if isinstance(value, Mapping) else value:
            yield from _people(it)
