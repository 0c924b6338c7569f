"""Hearing a loose line at this table: its names, what is owed, and the strict lines it may mean."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Generic, TypeVar

from ledger.core import files
from ledger.games.table.owed import Owed
from ledger.games.table.state import TableState
from ledger.notation.phrases import Function, Parts, Phrases, Reader
from ledger.notation.pieces import PLAYER, Line, words_of

S = TypeVar("S", bound=TableState, covariant=True)


@cache
def phrases_of(game: str) -> Phrases:
    folders = (files.shipped(f"ledger.games.{it}") for it in ("table", game))
    return Phrases(*((it / "phrases.talk").read_text("utf-8") for it in folders))


class Listener(Generic[S]):
    """Its methods that take `Parts` are the `@functions` of the game's `phrases.talk`."""

    game: str

    def __init__(self, state: S, owed: Sequence[Owed], waiting: Sequence[str]) -> None:
        self.state, self.owed = state, owed
        self._waiting = [state.name(it) for it in waiting]

    def line(self, text: str) -> Line:
        return phrases_of(self.game).line(text, self.names())

    def readings(self, line: Line) -> list[list[str]]:
        reader = Reader(phrases_of(self.game), line, self.conditions(), self.functions())
        return [self.condensed(it) for it in reader.readings()]

    def condensed(self, statements: list[str]) -> list[str]:
        """The same in fewer entries, where the game has one line for them all."""
        return statements

    def names(self) -> dict[str, list[str]]:
        return {PLAYER: [it.name for it in self.state.players.values()]}

    def words(self, initial: str) -> set[str]:
        """Those of the vocabulary and the names that start with this letter."""
        names = (words_of(name) for names in self.names().values() for name in names)
        known = (word for it in (*phrases_of(self.game).vocabulary, *names) for word in it)
        return {it for it in known if it.startswith(initial)}

    def conditions(self) -> set[str]:
        return {"seats", *(it.kind for it in self.owed), *["unbegun"] * (not self.state.turn)}

    def functions(self) -> dict[str, Function]:
        return {
            "waiting": self.waiting,
            "anyone": self.anyone,
            "joins": self.joins,
            "one-die": self.one_die,
        }

    def owing(self, kind: str) -> list[str]:
        return [self.state.name(it.player) for it in self.owed if it.kind == kind and it.player]

    def waiting(self, parts: Parts) -> Iterator[str]:
        names = [it for it in self._waiting if it not in parts[PLAYER]]
        if all(it == str(len(names)) for it in parts["number"]):
            yield "\n".join(names)

    def one_die(self, parts: Parts) -> Iterator[str]:
        yield parts["total"][0].lstrip("= ")

    def anyone(self, parts: Parts) -> Iterable[str]:
        return (
            f"{name}: {act}"
            for name in self._waiting[:1]
            for act in parts["act"]
            if not self._waiting[1:]
        )

    def joins(self, parts: Parts) -> Iterator[str]:
        details = ", ".join([*parts["detail"], *parts["spread"]])
        names = [*parts["newcomer"], *parts["more-names"]]
        # A name may have come with its player.
        heads = (f"{self.state.player_noun} {it}{',' if ':' in it else ':'}" for it in names)
        yield "\n".join(f"{it} {details}".rstrip(":, ") for it in heads)


def shared_out(names: Sequence[str], faces: Sequence[str]) -> dict[str, str]:
    """The same number of dice for each of several people, in order; empty if they do not divide."""
    each, over = divmod(len(faces), len(names))
    if over or len(set(names)) != len(names) or not names[1:]:
        return {}
    return {it: " ".join(faces[n * each : (n + 1) * each]) for n, it in enumerate(names)}
