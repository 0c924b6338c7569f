"""A game's verbs, and working out who does what in a line."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

from ledger.language.details import unknown_word
from ledger.language.names import Names
from ledger.language.scope import Scope
from ledger.language.text import first_word, fold, unreadable, without_stop
from ledger.model.errors import Refusal
from ledger.model.kinds import Command
from ledger.model.state import GameState

S = TypeVar("S", bound=GameState)
Reader = TypeVar("Reader", bound=Callable[..., Command])

# What a verb's words are: plain notation; a new name or a title, which may hold a semicolon;
# free text to the end of the line, or up to another line with the same verb; or notation that
# turns into free text after a colon.
Words = Literal["plain", "name", "free", "free-until-repeated", "free-after-colon"]
# Who can stand before a verb, where that is not just the players.
Cast = Callable[..., Names[str]]

_VERSUS = re.compile(r" (?:vs\.?|versus) ", re.IGNORECASE)
_WORD_AND_REST = re.compile(r"([^ :]*) ?:? ?(.*)")
# `I say we go` is not Ivan's line, nor `he leaves` Henry's.
_NO_PREFIXES = {"i", "we", "you", "he", "she", "it", "they", "a", "the", "that", "this", "who"}
_LONGEST_NAME = 12  # words that may stand before a verb when the colon is left out


class Verb(NamedTuple):
    name: str
    example: str
    read: Callable[..., Command]
    words: Words
    cast: Cast | None = None


class Clause(NamedTuple):
    """One way to take a line apart. `who` is the name as typed, if a player acts."""

    verb: Verb
    who: str | None
    rest: str

    def read(self, scope: Scope[GameState]) -> Command:
        rest = self.rest if self.is_free_text() else without_stop(self.rest)
        if self.who is None:
            return self.verb.read(scope, rest)
        cast = self.verb.cast(scope) if self.verb.cast else scope.players
        return self.verb.read(scope, cast.find(self.who), rest)

    def is_free_text(self) -> bool:
        words = self.verb.words
        return words.startswith("free") and (words != "free-after-colon" or ":" in self.rest)


class Grammar(Generic[S]):
    def __init__(self, inherited: "Grammar[GameState] | None" = None) -> None:
        self.table_verbs: dict[str, Verb] = dict(inherited.table_verbs if inherited else {})
        self.player_verbs: dict[str, Verb] = dict(inherited.player_verbs if inherited else {})

    def table(self, names: str, example: str, words: Words = "plain") -> Callable[[Reader], Reader]:
        """Declare a line that the table types, read by a function of (scope, text)."""
        return _declarer(self.table_verbs, names, example, words)

    def player(
        self, names: str, example: str, words: Words = "plain", cast: Cast | None = None
    ) -> Callable[[Reader], Reader]:
        """Declare something a player does, read by a function of (scope, player, text)."""
        return _declarer(self.player_verbs, names, example, words, cast)

    def player_verb(self, word: str) -> Verb | None:
        word = fold(word).rstrip(":,")
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            if form in self.player_verbs:
                return self.player_verbs[form]
        return None

    def read(self, scope: Scope[S], line: str) -> Command:
        refusals = []
        for clause in self.clauses(scope, line):
            try:
                _require_single(clause, line)
                return clause.read(scope)
            except Refusal as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else self._not_understood(scope, line)

    def clauses(self, scope: Scope[S], line: str) -> list[Clause]:
        """The ways to take the line apart, likeliest first. Whole names outrank verbs."""
        players = scope.players
        acts = list(self._player_clauses(line))
        if known := [act for act in acts if players.exact(act.who or "")]:
            return [max(known, key=lambda act: len(act.who or ""))]
        if ":" not in line:
            acts = [act for act in acts if fold(act.who or "") not in _NO_PREFIXES]
        opening = _WORD_AND_REST.match(line)
        assert opening
        word, rest = opening.groups()
        verb = self.table_verbs.get(fold(word))
        if verb and verb.words == "free-after-colon" and line.count(":") == 1:
            rest = line[len(word) :].strip()  # In `scene: Bea sulks`, Bea is text and no cast.
        table = [Clause(verb, None, rest)] if verb else []
        if verb and verb.words in ("name", "free"):
            return table
        head, colon, _ = line.partition(":")
        if colon and players.exact(head) and not (verb and " " not in head):
            return []
        versus = self.table_verbs.get("vs")
        if versus and (found := _VERSUS.search(line)):
            duel = [Clause(versus, None, line)]
            table = duel + table if players.exact(line[: found.start()]) else table + duel
        if colon and (not verb or verb.words == "plain"):
            return acts + table
        return table + acts

    def is_a_players_line(self, scope: Scope[S], line: str) -> bool:
        """Whether it opens with a player's full name, even one that looks like a keyword."""
        return any(scope.players.exact(clause.who or "") for clause in self.clauses(scope, line))

    def looks_like_line(self, text: str) -> bool:
        word = first_word(text)[0].rstrip(";:")
        return word in self.table_verbs or any(self._player_clauses(text.partition(";")[0]))

    def _player_clauses(self, line: str) -> Iterator[Clause]:
        head, colon, tail = line.partition(":")
        word, rest = first_word(tail)
        if colon and (verb := self.player_verb(word)):
            yield Clause(verb, head.strip(), rest)
        words = line.split(" ")
        for index, word in enumerate(words[1 : _LONGEST_NAME + 1], 1):
            who = " ".join(words[:index])
            if ":" in who:
                return
            if verb := self.player_verb(word):
                yield Clause(verb, who, " ".join(words[index + 1 :]))

    def _not_understood(self, scope: Scope[S], line: str) -> Refusal:
        head, colon, tail = line.partition(":")
        words = line.split()
        if not colon or not scope.players.exact(head):
            lengths = range(min(len(words), _LONGEST_NAME))
            known = [n for n in lengths if scope.players.exact(" ".join(words[: n + 1]))]
            if not known:
                verbs = [verb.name for verb in self.table_verbs.values()]
                return unknown_word("command", words[0] if words else line, dict.fromkeys(verbs))
            head, tail = " ".join(words[: known[-1] + 1]), " ".join(words[known[-1] + 1 :])
        if not tail.strip():
            example = list(self.player_verbs.values())[-1].example
            return unreadable(f"What does {head.strip()} do?", example)
        verbs = [verb.name for verb in self.player_verbs.values()]
        return unknown_word("action", tail.split()[0], dict.fromkeys(verbs))


def _require_single(clause: Clause, line: str) -> None:
    """With no colon, a verb that comes again in its own free text makes the line table talk."""
    verb = clause.verb
    if verb.words == "free-until-repeated" and ":" not in line and f" {verb.name} " in clause.rest:
        raise unreadable("That is two lines in one.", verb.example)


def _declarer(
    verbs: dict[str, Verb], names: str, example: str, words: Words, cast: Cast | None = None
) -> Callable[[Reader], Reader]:
    def declare(read: Reader) -> Reader:
        verbs.update(
            dict.fromkeys(names.split(), Verb(names.split()[0], example, read, words, cast))
        )
        return read

    return declare


def nothing_more(text: str, example: str) -> None:
    if text:
        raise unreadable(f"“{text}” does not belong on this line.", example)
