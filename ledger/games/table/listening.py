"""Hearing a loose line at this table: its names, what is owed, and the strict lines it may mean."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import dropwhile, takewhile
from typing import Generic, NamedTuple, TypeVar

from ledger.core import files
from ledger.core.entries import Step
from ledger.core.kinds import Event
from ledger.games.table.events import TurnStarted
from ledger.games.table.owed import Owed
from ledger.games.table.state import Player, TableState
from ledger.notation.names import is_slip
from ledger.notation.phrases import Function, Parts, Phrases, Reader
from ledger.notation.pieces import COLOUR, GARMENT, PLAYER, Line, words_of
from ledger.notation.rewording import rewordings

S = TypeVar("S", bound=TableState, covariant=True)
# A claim that is never a fact, so that its line is only offered.
BY_HAND = "by hand"
MOST_WORDS = 60
_LINES_KEPT = 200


class Reading(NamedTuple):
    """Strict lines. It holds only if its `claims`, such as "cash 260", are among their facts."""

    statements: list[str]
    claims: set[str]

    def is_only(self, verbs: Collection[str]) -> bool:
        acts = (
            it if it.startswith("define ") else it.rpartition(": ")[2] for it in self.statements
        )
        return all(it.partition(" ")[0] in verbs for it in acts)

    def __str__(self) -> str:
        return "; ".join(self.statements)


@cache
def phrases_of(game: str) -> Phrases:
    table, own = (files.shipped(f"ledger.games.{it}") for it in ("table", game))
    paths = (table / "filler.talk", table / "phrases.talk", own / "phrases.talk")
    return Phrases(*(it.read_text("utf-8") for it in paths))


class Listener(ABC, Generic[S]):
    """Its methods that take `Parts` are the `@functions` of the game's `phrases.talk`. A phrase
    may mean a claim, `= FACT`, or dice that were called apart from their action, `NAME: + DICE`."""

    game: str
    # The line that the functions are being asked about.
    heard: Line

    def __init__(
        self, state: S, owed: Sequence[Owed], waiting: Sequence[str], past: Sequence[Step]
    ) -> None:
        self.state, self.owed, self.past = state, owed, past
        self._waiting = [state.name(it) for it in waiting]
        self._lines: dict[str, Line] = {}
        self._readings: dict[str, list[Reading]] = {}

    def line(self, text: str) -> Line:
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
            found = next(filter(None, map(self._as_worded, rewordings(text, self.line))), [])
            unique = (it for index, it in enumerate(found) if it not in found[:index])
            self._readings[text] = sorted(unique, key=lambda it: len(it.statements))
        return self._readings[text]

    def _as_worded(self, text: str) -> list[Reading]:
        self.heard = self.line(text)
        found = self._read()
        # Only a new name, before its colon, can be made of unknown words.
        may_fit = not found and all(":" in self.heard.words[it:] for it in self.heard.unknown())
        for verbs, kinds in phrases_of(self.game).beside if may_fit else ():
            if self.heard.kinds.intersection(kinds):
                found += [it for it in self._read(kinds) if it.is_only(verbs)]
        return found

    def _read(self, passing: Sequence[str] = ()) -> list[Reading]:
        reader = Reader(
            phrases_of(self.game), self.heard, self.conditions(), self.function, passing
        )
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
                if self._is_among(name, whose) and (count := self.dice_wanted(name, act))
            }
            faces = dice.split()
            if len(wanting) == 1 or len(faces) == len(wanting):  # perhaps totals
                wanting = dict.fromkeys(wanting, len(faces) // len(wanting))
            if len(faces) != sum(wanting.values()):
                return
            for index, count in wanting.items():
                acts[index], faces = self.with_dice(acts[index], faces[:count]), faces[count:]
        yield acts

    def _is_among(self, name: str, whose: str) -> bool:
        """`whose` is some names, or a pronoun after a slash, or empty for anyone."""
        if name not in self.names()[PLAYER]:
            return False
        if whose.startswith("/"):
            return name in self.going_by(whose[1:])
        return not whose or name in whose.split(", ")

    def going_by(self, pronoun: str) -> list[str]:
        players = self.state.players.values()
        return [it.name for it in players if it.pronouns.partition("/")[0] == pronoun]

    @abstractmethod
    def dice_wanted(self, name: str, act: str) -> int:
        """How many dice the action takes, if it has none yet."""

    @abstractmethod
    def act_in(self, event: Event, player: str) -> str:
        """The player's action, less its dice, if the event is one that can be done again."""

    def lacks_only_dice(self, reading: Reading) -> bool:
        acts = (it.partition(": ") for it in reading.statements)
        return all(name in self._waiting and self.dice_wanted(name, act) for name, _, act in acts)

    def with_dice(self, statement: str, faces: Sequence[str]) -> str:
        return " ".join([statement, *faces])

    def condensed(self, statements: list[str]) -> list[str]:
        """The same in fewer entries, where the game has one line for them all."""
        return statements

    @abstractmethod
    def facts(self, after: TableState, events: Sequence[Event]) -> Iterable[str]:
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
        stages = {"unbegun": not self.state.turn, "empty": not self.state.players}
        return {"seats", *(it.kind for it in self.owed), *filter(stages.get, stages)}

    def function(self, name: str) -> Function:
        found: Function = getattr(self, name.replace("-", "_"))
        return found

    def player(self, name: str) -> Player:
        return next(it for it in self.state.players.values() if it.name == name)

    def owing(self, kind: str) -> list[str]:
        return [self.state.name(it.player) for it in self.owed if it.kind == kind and it.player]

    def waiting(self, parts: Parts) -> Iterator[str]:
        """The others are not those whom the line has already named."""
        start = max((it.start for it in self.heard.of_kind("OTHER")), default=0)
        named = [
            *parts[PLAYER],
            *(it.value for it in self.heard.of_kind(PLAYER) if it.end <= start),
        ]
        names = [it for it in self._waiting if it not in named]
        if all(it == str(len(names)) for it in parts["number"]):
            yield "\n".join(names)

    def of_a_kind(self, parts: Parts) -> Iterator[str]:
        yield "\n".join(it for it in self._waiting if self._is_among(it, f"/{parts['kin'][0]}"))

    def all_but(self, parts: Parts) -> Iterator[str]:
        (act,), names = parts["act"], parts[PLAYER]
        own = [f"{name}: {it}" for name in names for it in parts["other"]]
        yield "\n".join([*(f"{it}: {act}" for it in self._waiting if it not in names), *own])

    def likewise(self, parts: Parts) -> Iterator[str]:
        """Nobody shares another's dice."""
        (act,), names = parts["act"], [*parts["who"], *parts["more"]]
        if not any(map(str.isdigit, act)) and len(set(names)) == len(names):
            yield "\n".join(f"{it}: {act}" for it in names)

    def shared(self, parts: Parts) -> Iterator[str]:
        names = (it.partition(": ")[0] for it in parts["group"])
        yield "\n".join([*parts["group"], f"{', '.join(names)}: + {parts['dice'][0]}"])

    def as_before(self, parts: Parts) -> Iterator[str]:
        """What each did in the last turn."""
        events = (it for step in reversed(self.past) for it in reversed(step.events))
        earlier = dropwhile(lambda it: not isinstance(it, TurnStarted), events)
        last = list(takewhile(lambda it: it != TurnStarted(self.state.turn - 1), earlier))
        acts = {
            name: next(filter(None, (self.act_in(it, self.player(name).id) for it in last)), "")
            for name in parts["who"] or self._waiting
        }
        if all(acts.values()):
            yield "\n".join(f"{name}: {act}" for name, act in acts.items())

    def one_die(self, parts: Parts) -> Iterator[str]:
        yield parts["total"][0].lstrip("= ")

    def summed(self, parts: Parts) -> Iterator[str]:
        yield f"= total {parts['total'][0].lstrip('= ')}"

    def anyone(self, parts: Parts) -> Iterator[str]:
        if len(self._waiting) == 1:
            yield "\n".join(f"{self._waiting[0]}: {it}" for it in parts["act"])

    def turn_over(self, parts: Parts) -> Iterator[str]:
        if parts["number"] == [str(self.state.turn)]:
            yield "turn"

    def last_turn(self, parts: Parts) -> Iterator[str]:
        if self.state.turn + 1 == self.state.planned_turns:
            yield "turn"

    def adjusted(self, parts: Parts) -> Iterator[str]:
        why = "".join(parts["reason"]) or "the table said so"
        line = f"{parts[PLAYER][0]}: adjust {parts['bonus'][0]} because {why}"
        is_asked_for = self.heard.kinds & {"AWARD", "EXTRA"} and "money" not in self.heard.kinds
        yield line if is_asked_for else f"{line}\n= {BY_HAND}"

    def garb(self, parts: Parts) -> Iterator[str]:
        if self._is_garb(parts["new"][0]):
            yield f"look {parts['new'][0]}"

    def _is_garb(self, words: str) -> bool:
        meanings = phrases_of(self.game).vocabulary.get(words_of(words)[-1:], ())
        return any(kind == GARMENT for kind, _ in meanings)

    def joins(self, parts: Parts) -> Iterator[str]:
        details, (name,) = ", ".join([*parts["detail"], *parts["spread"]]), parts["newcomer"]
        kinds, opening = self.heard.kinds, self.heard.words[0]
        is_a_thing = opening in ("the", "my", "our") and not (kinds & {"PERSON", "MINE"} or details)
        if (is_a_thing and not name.startswith("The ")) or name.lower().startswith(
            f"{self.state.player_noun} "
        ):
            return
        # A name may have come with its player.
        head = f"{self.state.player_noun} {name}{',' if ':' in name else ':'}"
        yield f"{head} {details}".rstrip(":, ")

    def several_join(self, parts: Parts) -> Iterator[str]:
        """With no commas and no capitals, `gus nell and bea` are two or three."""
        names, text = [*parts["new"], *parts["more-names"]], self.heard.text
        is_run_on = "," not in text and text[1:].islower()
        for way in (names, " ".join(names).split())[: 1 + is_run_on]:
            if set(parts["count"]) <= {"", str(len(way))} and not any(map(self._is_garb, way)):
                yield "\n".join(f"{self.state.player_noun} {it}" for it in way)
