"""Hearing a loose line at this table: its names, what is owed, and the strict lines it may mean."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from ledger.language.names import is_slip
from ledger.language.phrases import Function, Parts, Phrases, Reader
from ledger.language.tokens import COLOUR, FILLER, PLAYER, Utterance, words_of
from ledger.model import files
from ledger.model.entries import Step
from ledger.model.kinds import Event
from ledger.model.owed import Owed
from ledger.model.state import GameState, Player

S = TypeVar("S", bound=GameState, covariant=True)
MOST_WORDS = 60
_LINES_KEPT = 200


class Reading(NamedTuple):
    """Strict lines. It holds only if its `claims`, such as "cash 260", are among their facts."""

    statements: list[str]
    claims: set[str]

    def __str__(self) -> str:
        return "; ".join(self.statements)


@cache
def phrases_of(game: str) -> Phrases:
    table, own = (files.shipped(f"ledger.games.{it}") for it in ("common", game))
    paths = (table / "filler.talk", table / "phrases.talk", own / "phrases.talk")
    return Phrases(*(it.read_text("utf-8") for it in paths))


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
        self._lines: dict[str, Utterance] = {}
        self._readings: dict[str, list[Reading]] = {}

    def line(self, text: str) -> Utterance:
        if len(self._lines) > _LINES_KEPT:
            self._lines, self._readings = {}, {}
        if text not in self._lines:
            self._lines[text] = phrases_of(self.game).line(text, self.names())
        return self._lines[text]

    def readings(self, text: str) -> list[Reading]:
        """Those of the fewest entries first."""
        if len(words_of(text)) > MOST_WORDS:
            return []
        if text not in self._readings:
            self.heard = self.line(text)
            found = [] if self.heard.addresses_someone() else self._read()
            unique = (it for index, it in enumerate(found) if it not in found[:index])
            self._readings[text] = sorted(unique, key=lambda it: len(it.statements))
        return self._readings[text]

    def _read(self) -> list[Reading]:
        reader = Reader(phrases_of(self.game), self.heard, self.conditions(), self.function)
        return [
            Reading(self.condensed(way), {it[2:].strip() for it in said if it.startswith("= ")})
            for said in reader.readings()
            for way in self.completed([it for it in said if it and not it.startswith("= ")])
            if way
        ]

    def completed(self, statements: list[str]) -> Iterator[list[str]]:
        """With any dice that were called apart given to the actions that lack them."""
        # `Turn 3, Bea rests` may only say which turn it is.
        dating = f"turn {self.state.turn}" if statements[1:] else ""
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

    def going_by(self, pronoun: str) -> list[str]:
        players = self.state.players.values()
        return [it.name for it in players if it.pronouns.partition("/")[0] == pronoun]

    @abstractmethod
    def dice_wanted(self, name: str, act: str) -> int:
        """How many dice the action takes, if it has none yet."""

    def lacks_only_dice(self, reading: Reading) -> bool:
        acts = (it.partition(": ") for it in reading.statements)
        return all(name in self._waiting and self.dice_wanted(name, act) for name, _, act in acts)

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

    def shared(self, parts: Parts) -> Iterator[str]:
        names = (it.partition(": ")[0] for it in parts["group"])
        yield "\n".join([*parts["group"], f"{', '.join(names)}: + {parts['dice'][0]}"])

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
        if len(self._waiting) == 1 and self.heard.at(0, "ORDER"):
            yield "\n".join(f"{self._waiting[0]}: {it}" for it in parts["act"])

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
