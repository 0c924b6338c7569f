"""Matching phrases at one moment of a game: its names, what is owed, and the latest lines."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from ledger.language.names import is_slip
from ledger.language.phrases import Function, Parser, Parts, Phrases
from ledger.language.tokens import COLOUR, FILLER, PLAYER, Utterance, words_of
from ledger.model import files
from ledger.model.entries import Step
from ledger.model.events import TurnStarted
from ledger.model.kinds import Command, Event
from ledger.model.owed import Owed
from ledger.model.state import GameState, Player

S = TypeVar("S", bound=GameState, covariant=True)
NamesByKind = tuple[tuple[str, tuple[str, ...]], ...]

MOST_WORDS = 60
# A line with more readings than this is no line that anyone meant.
_MOST_MATCHES = 24
# A table says the same few things over and over.
_LINES_KEPT = 1024
_PARSERS: dict[tuple[Utterance, frozenset[str]], Parser] = {}
# The words of requests and answers are kept apart, so that they are never passed over in a line.
_FILES = {
    "talk": ("filler", "phrases"),
    "request": ("filler", "phrases", "requests"),
    "answer": ("filler", "phrases", "answers"),
}


class Match(NamedTuple):
    """Strict lines. It holds only if its `claims`, such as "cash 260", are among their facts."""

    statements: list[str]
    claims: set[str]

    @property
    def amount(self) -> str:
        """The one sum of money that it mentions."""
        sums = [it.removeprefix("cash ") for it in self.claims if it.startswith("cash ")]
        return sums[0] if len(sums) == 1 else ""


class Regrets(NamedTuple):
    """The `kinds` of apology in some text, what it says of `when`, and the `rest` of it."""

    kinds: set[str]
    when: list[str]
    rest: str


@cache
def phrases_of(game: str, purpose: str = "talk") -> Phrases:
    folders = [files.shipped(f"ledger.games.{it}") for it in ("common", game)]
    paths = (folder / f"{name}.talk" for name in _FILES[purpose] for folder in folders)
    return Phrases(*(it.read_text("utf-8") for it in paths if it.exists()))


@lru_cache(maxsize=_LINES_KEPT)
def _utterance(
    game: str, purpose: str, text: str, names: NamesByKind, nicknames: tuple[tuple[str, str], ...]
) -> Utterance:
    vocabulary = phrases_of(game, purpose).vocabulary
    return Utterance(text, vocabulary, dict(names), purpose != "talk", dict(nicknames))


class Matcher(ABC, Generic[S]):
    """Its methods that take `Parts` are the `@functions` of the game's `phrases.talk`. A phrase
    may mean a claim, `= FACT`, or dice that were called apart from their action, `NAME: + DICE`."""

    game: str
    # The line that the functions are being asked about.
    heard: Utterance

    def __init__(
        self, state: S, owed: Sequence[Owed], waiting: Sequence[str], past: Sequence[Step]
    ) -> None:
        self.state, self.owed, self.past = state, owed, past
        self._waiting = [state.name(it) for it in waiting]
        self._matches: dict[str, list[Match]] = {}

    @cached_property
    def _nicknames(self) -> tuple[tuple[str, str], ...]:
        return tuple((it, own.name) for own in self.state.players.values() for it in own.nicknames)

    @cached_property
    def _names(self) -> NamesByKind:
        names = self.names() | {PLAYER: [name for name, _ in self.state.callings()]}
        return tuple((kind, tuple(it)) for kind, it in names.items())

    def line(self, text: str, purpose: str = "talk") -> Utterance:
        names = (*self._names, *self.asked_about()) if purpose == "request" else self._names
        return _utterance(self.game, purpose, text, names, self._nicknames)

    def asked_about(self) -> NamesByKind:
        """Names that only a question can use."""
        return ()

    def _parser(self, text: str, purpose: str, *conditions: str) -> Parser:
        self.heard = self.line(text, purpose)
        holds = frozenset({*self.conditions(), *conditions})
        parser = _PARSERS.pop((self.heard, holds), None)
        if not parser or not parser.still_holds(self.function):
            parser = Parser(phrases_of(self.game, purpose), self.heard, holds, self.function)
        if len(_PARSERS) > _LINES_KEPT:
            del _PARSERS[next(iter(_PARSERS))]
        return _PARSERS.setdefault((self.heard, holds), parser)

    def matches(self, text: str) -> list[Match]:
        """As table talk. Those of the fewest entries come first."""
        if text not in self._matches:
            found = self._match(text) if len(words_of(text)) <= MOST_WORDS else []
            unique = [it for index, it in enumerate(found) if it not in found[:index]]
            unique.sort(key=lambda it: len(it.statements))
            self._matches[text] = unique if len(unique) <= _MOST_MATCHES else []
        return self._matches[text]

    def _match(self, text: str) -> list[Match]:
        parser = self._parser(text, "talk")
        if self.heard.opens_a_question or self.heard.addresses_someone():
            return []
        return [
            Match(self.condensed(way), {it[2:].strip() for it in said if it.startswith("= ")})
            for said in (it.split("\n") for it in parser.meanings("talk"))
            for way in self.completed([it for it in said if it and not it.startswith("= ")])
            if way
        ]

    def requests(self, text: str, kind: str, is_sorry: bool = False) -> list[tuple[str, Parts]]:
        if len(words_of(text)) > MOST_WORDS:
            return []
        return list(self._parser(text, "request", "sorry" if is_sorry else "").matches(kind))

    def meaning(self, answer: str, kind: str) -> str:
        """An answer in the notation, if it is a phrase of this kind. If not, it may be already."""
        return next(iter(self.meanings(answer, kind)), answer)

    def meanings(self, answer: str, kind: str) -> list[str]:
        if not kind or len(words_of(answer)) > MOST_WORDS:
            return []
        return self._parser(answer, "answer").meanings(kind)

    def regrets(self, text: str) -> Regrets | None:
        """An apology comes first, but a word such as `actually`, or a place, may be anywhere."""
        if len(words_of(text)) > MOST_WORDS or self.line(text).is_question:
            return None
        parser, kinds, when = self._parser(text, "request"), set(), []
        line, dropped, start = self.heard, set[int](), 0
        while start < len(line.words):
            is_leading = all(it in dropped or line.at(it, FILLER) for it in range(start))
            found = [
                (end, kind, meaning)
                for kind in ("when", "FORGOT", "ACTUALLY", "SORRY")
                for end, meaning in parser.ways(kind, start)
                if kind != "SORRY" or is_leading
            ]
            if not found or line.at(start, PLAYER):
                start += 1
                continue
            end, kind, meaning = max(found)
            if kind == "when":
                when += meaning.split("\n")
            else:
                kinds.add(kind)
            dropped.update(range(start, end))
            start = end
        rest = line.replaced(dict.fromkeys(dropped, "")).replace(" ,", ",").strip(" ,.:!-")
        return Regrets(kinds, when, rest) if rest else None

    def said_by(self, name: str, text: str) -> list[str]:
        """With the name of its sender, unless it opens with someone's."""
        line = self.line(text)
        if line.of_kind("MYSELF"):
            return [line.replaced(_in_the_third_person(line, name))]
        return [] if line.at(0, PLAYER) else [f"{name}: {text}", f"{name} {text}"]

    def without_name(self, answer: str, player: str) -> str:
        """An answer about a player may open with their name."""
        line = self.line(answer)
        for name in line.at(0, PLAYER):
            if self.player(name.value).id == player:
                return line.replaced(dict.fromkeys(range(name.end), ""))
        return answer

    def with_names(self, text: str) -> list[str]:
        """With each player whom its first pronoun could be, unless it names such a player."""
        if len(words_of(text)) > MOST_WORDS:
            return []
        line, players = self.line(text), self.state.players.values()
        named = line.values(PLAYER)
        if line.of_kind("MYSELF"):
            names = [it.name for it in players if it.name not in named]
            return [line.replaced(_in_the_third_person(line, name)) for name in names]
        for word in line.of_kind("pronoun")[:1]:
            names = [it.name for it in players if it.pronouns.partition("/")[0] == word.value]
            if not named.intersection(names):
                return [line.replaced({word.start: name}) for name in names]
        return []

    def ids(self, kind: str) -> Mapping[str, str]:
        """By name, for the kinds of thing that a command holds by id."""
        return {it.name: it.id for it in self.state.players.values()} if kind == PLAYER else {}

    def sample_questions(self) -> list[str]:
        name = next((it.name for it in self.state.players.values()), "")
        return ["who is winning?", f"what did {name} roll?" if name else "what is next?"]

    @abstractmethod
    def act_of(self, command: Command) -> str:
        """What another player could do too, with no dice. Empty if that makes no sense."""

    def completed(self, statements: list[str]) -> Iterator[list[str]]:
        """With any dice that were called apart given to the actions that lack them."""
        # `Turn 3, Bea rests` may only say which turn it is.
        dating = f"turn {self.state.turn}" if len(statements) > 1 else ""
        acts = [it for it in statements if ": + " not in it and it != dating]
        for whose, dice in (it.split(": + ") for it in statements if ": + " in it):
            wanting = {
                index: count
                for index, (name, _, act) in enumerate(it.partition(": ") for it in acts)
                if name in (whose.split(", ") if whose else self.names()[PLAYER])
                and (count := self.dice_wanted(name, act))
            }
            faces = dice.split()
            if len(wanting) == 1 or len(faces) == len(wanting):  # perhaps totals
                wanting = dict.fromkeys(wanting, len(faces) // len(wanting))
            if len(faces) != sum(wanting.values()):
                return
            for index, count in wanting.items():
                acts[index], faces = self.with_dice(acts[index], faces[:count]), faces[count:]
        yield acts

    @abstractmethod
    def dice_wanted(self, name: str, act: str) -> int:
        """How many dice the action takes, if it has none yet."""

    def with_dice(self, statement: str, faces: Sequence[str]) -> str:
        return " ".join([statement, *faces])

    def condensed(self, statements: list[str]) -> list[str]:
        """The same in fewer entries, where the game has one line for them all."""
        return statements

    @abstractmethod
    def facts(self, after: GameState, events: Sequence[Event]) -> Iterable[str]:
        """All that a line with these events may claim."""

    def names(self) -> dict[str, list[str]]:
        return {PLAYER: [it.name for it in self.state.players.values()]}

    def words(self, initial: str) -> set[str]:
        """Those of the vocabulary and the names that start with this letter."""
        names = (words_of(name) for names in self.names().values() for name in names)
        vocabulary = phrases_of(self.game).vocabulary
        spoken = (it for it in vocabulary if any(kind != COLOUR for kind, _ in vocabulary[it]))
        return {it[0] for it in spoken if it[0].startswith(initial)} | {
            word for it in names for word in it if word.startswith(initial)
        }

    def respelled(self, text: str) -> str:
        """With each slip of the fingers mended that could hardly be another word."""
        line, mended = self.line(text), dict[int, str]()
        known = phrases_of(self.game).vocabulary
        for index in (it for it in line.unknown() if (line.words[it],) not in known):
            meant = [
                it for it in self.words(line.words[index][0]) if is_slip(line.words[index], it)
            ]
            mended |= {index: meant[0]} if len(meant) == 1 else {}
        return line.replaced(mended) if mended else text

    def conditions(self) -> set[str]:
        holds = {"seats", *(it.kind for it in self.owed)}
        return holds if self.state.turn else holds | {"unbegun"}

    def function(self, name: str) -> Function:
        found: Function = getattr(self, name.replace("-", "_"))
        return found

    def player(self, name: str) -> Player:
        return next(it for it in self.state.players.values() if it.name == name)

    def owing(self, kind: str) -> list[str]:
        return [self.state.name(it.player) for it in self.owed if it.kind == kind and it.player]

    def likewise(self, parts: Parts) -> Iterator[str]:
        """Nobody shares another's dice."""
        (act,), names = parts["act"], [*parts["who"], *parts["more"]]
        if not any(map(str.isdigit, act)) and len(set(names)) == len(names):
            yield "\n".join(f"{it}: {act}" for it in names)

    def as_before(self, parts: Parts) -> Iterator[str]:
        """The latest action of this turn, for others."""
        names, dice = parts[PLAYER], parts["dice"]
        for step in reversed(self.past):
            if any(isinstance(it, TurnStarted) for it in step.events):
                return
            if act := self.act_of(step.command):
                lines = [f"{it}: {act}" for it in names]
                calls = [f"{', '.join(names)}: + {it}" for it in dice]
                if len(set(names)) == len(names):
                    yield "\n".join([*lines, *calls])
                return

    def shared(self, parts: Parts) -> Iterator[str]:
        names = (it.partition(": ")[0] for it in parts["group"])
        yield "\n".join([*parts["group"], f"{', '.join(names)}: + {parts['dice'][0]}"])

    def recalled(self, parts: Parts) -> Iterator[str]:
        """Dice that are called again in the same breath, all of them."""
        if len(" ".join(parts["wrong"]).split()) == len(" ".join(parts["face"]).split()):
            yield " ".join(parts["face"])

    def summed(self, parts: Parts) -> Iterator[str]:
        yield f"= total {parts['total'][0].lstrip('= ')}"

    def waiting(self, parts: Parts) -> Iterator[str]:
        """`Everyone else` is not those whom the line has already named."""
        start = max(it.start for it in self.heard.of_kind("EVERYONE"))
        earlier = [it.value for it in self.heard.of_kind(PLAYER) if it.end <= start]
        if earlier and not {"else", "others", "rest"} & set(self.heard.words):
            return
        named = [*parts[PLAYER], *earlier]
        yield "\n".join(it for it in self._waiting if it not in named)

    def anyone(self, parts: Parts) -> Iterator[str]:
        for name in self._waiting if self.heard.at(0, "ORDER") else ():
            yield "\n".join(f"{name}: {it}" for it in parts["act"])

    def joins(self, parts: Parts) -> Iterator[str]:
        """`The cat joins us` seats nobody, though `The Cat joins us` does."""
        details, (name,) = ", ".join([*parts["detail"], *parts["spread"]]), parts["newcomer"]
        is_a_thing = self.heard.at(0, FILLER) and not self.heard.text.startswith(name)
        if not is_a_thing and not name.lower().startswith(f"{self.state.player_noun} "):
            yield f"{self.state.player_noun} {name}: {details}".rstrip(": ")

    def several_join(self, parts: Parts) -> Iterator[str]:
        names = [*parts["new"], *parts["more-names"]]
        # With no commas, `gus nell and bea` could be two or three.
        is_clear = "," in self.heard.words or not any(" " in it for it in names)
        if is_clear and not self.heard.at(0, FILLER):
            yield "\n".join(f"{self.state.player_noun} {it}" for it in names)


def _in_the_third_person(line: Utterance, name: str) -> dict[int, str]:
    own = {it.start: "their" for it in line.of_kind("MY")}
    return own | {it.start: name for it in line.of_kind("MYSELF")}
