"""Reading text as lines of the game. A misreading costs far more than a refusal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ledger.language import fields, lines
from ledger.language.game import Past
from ledger.language.intents import Intent, Record, Statement
from ledger.language.rehearsal import Rehearsal
from ledger.language.scope import Scope
from ledger.language.tokens import PLAYER
from ledger.model.errors import Refusal, UnknownName
from ledger.model.events import DieRolled, Noted
from ledger.model.state import GameState

if TYPE_CHECKING:
    from ledger.language.matcher import Matcher

# Those who have yet to act, who are not the everyone that bets.
_OTHERS = re.compile(
    r"(?i)(?:(?:the |all )?others|every(?:one|body)(?: else)?):? (?!bet|wager)(.+)"
)


class Reading(NamedTuple):
    """One thing that some text may mean, as strict lines, and what comes of it. One that rests on
    a `guess`, such as who “she” is, is never taken without asking."""

    lines: Sequence[str]
    outcome: Intent | Refusal
    guess: bool = False


class LineReader:
    """Reads at one moment. `speaker` is the player who sent the text, if that is known."""

    def __init__(
        self,
        game: lines.AnyGame,
        scope: Scope[GameState],
        past: Past | None = None,
        speaker: str = "",
    ) -> None:
        self.game, self.scope, self.past, self.speaker = game, scope, past, speaker
        self.answers: dict[str, Sequence[str]] = {}

    @cached_property
    def matcher(self) -> "Matcher[GameState]":
        return self.game.matcher(self.scope.state, self.past.steps if self.past else ())

    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self.game, self.scope, self.past, self.answers)

    def tried(self, texts: Sequence[str], typed: str = "", amount: str = "") -> Reading:
        try:
            return Reading(texts, self.rehearsal().read(texts, amount).record(typed))
        except Refusal as refusal:
            return Reading(texts, refusal)

    def strictly(self, text: str) -> Reading:
        """Raises if it is not in the notation. If it is, the rules' refusal is its outcome."""
        game, scope = self.game, self.scope
        others = _OTHERS.fullmatch(text)
        if others and not game.grammar.is_a_players_line(scope, text):
            return self.tried(self._for_the_others(others[1]))
        line = lines.resolve(game, scope, text)
        try:
            return Reading([text], self.rehearsal().play(line).record())
        except Refusal as refusal:
            refusal.part = text
            return Reading([text], refusal)

    def talk(self, text: str, typed: str = "") -> list[Reading]:
        """As table talk. What it claims about its own outcome must be so."""
        line, why = lines.unforced(self.game, self.scope, text)
        found = []
        for match in self.matcher.matches(line):
            texts = [f"force {it} because {why}" if why else it for it in match.statements]
            reading = self.tried(texts, typed or text, match.amount)
            record = reading.outcome
            if match.claims and isinstance(record, Record):
                facts = self.matcher.facts(record.after, list(record.events))
                if not match.claims <= set(facts):
                    reading = Reading(texts, _untrue(texts))
            found.append(reading)
        return found

    def spoken(self, text: str) -> list[Reading]:
        """As table talk. If it names nobody, it is first taken to be about its speaker."""
        if self.speaker and not self.matcher.line(text).of_kind(PLAYER):
            return self._as_speakers(text) or self.talk(text)
        return self.talk(text) or self._as_speakers(text)

    def guessed(self, text: str) -> list[Reading]:
        """With a name for a pronoun, or with a typo mended."""
        return self._with_names(text) or self._respelled(text)

    def best(self, text: str) -> list[Reading]:
        """Of one statement, with no guessing."""
        try:
            return [self.strictly(text)]
        except Refusal as refusal:
            return ranked(self.spoken(text) or [Reading([text], refusal)])

    def _for_the_others(self, act: str) -> list[str]:
        state = self.scope.state
        if not (waiting := self.game.waiting_for(state)):
            if not state.turn:
                raise Refusal("no-turn", "The first turn has not begun.", "Type: turn")
            raise Refusal("no-change", "Everyone has acted this turn.", "Type: turn")
        each = [f"{state.name(player)}: {act}" for player in waiting]
        lines.resolve(self.game, self.scope, each[0])
        return self.matcher.condensed(each)

    def _in_either_way(self, text: str, typed: str) -> list[Reading]:
        """For text that the table did not type just so, which makes it table talk."""
        if found := self.talk(text, typed):
            return found
        return [self.tried([text], typed)] if lines.is_strict(self.game, self.scope, text) else []

    def _as_speakers(self, text: str) -> list[Reading]:
        if not self.speaker:
            return []
        name = self.scope.state.name(self.speaker)
        for own in self.matcher.said_by(name, text):
            if found := self._in_either_way(own, own):
                return found
        return []

    def _with_names(self, text: str) -> list[Reading]:
        named = self.matcher.with_names(text)
        return [
            reading._replace(guess=True)
            for line in named
            for reading in self._in_either_way(line, line)
        ]

    def _respelled(self, text: str) -> list[Reading]:
        """Notation is taken at its word, so a line with a colon is not mended."""
        mended = text if ":" in text else self.matcher.respelled(text)
        found = self._in_either_way(mended, text) if mended != text else []
        return [
            it._replace(outcome=it.outcome._replace(mended=mended))
            if isinstance(it.outcome, Record)
            else it
            for it in found
        ]


def ranked(readings: Sequence[Reading]) -> list[Reading]:
    """The best readings, one for each outcome: the legal ones, and any for another player that
    lack only dice. Failing those, any that lack something, or else the refusal that says most."""
    if len(readings) == 1:
        return list(readings)
    legal = [it for it in readings if not isinstance(it.outcome, Refusal)]
    refusals = [(it, it.outcome) for it in readings if isinstance(it.outcome, Refusal)]
    commands = (each.line.command for it in legal for each in _statements(it))
    actors = {owner for it in commands for owner, _ in fields.values(it)}
    near = [
        it
        for it, refusal in refusals
        if refusal.gap and (not legal or refusal.gap.player not in (*actors, ""))
    ]
    if legal or near:
        return list(_distinct([*legal, *near]))
    # The rules' own objection says more than that a name or a die was not found.
    best, _ = max(
        refusals,
        key=lambda it: (
            it[1].code == "untrue",
            it[1].forceable,
            not isinstance(it[1], UnknownName),
        ),
    )
    return [best]


def _statements(reading: Reading) -> Sequence[Statement]:
    return reading.outcome.statements if isinstance(reading.outcome, Record) else ()


def is_refused(reading: Reading) -> bool:
    return isinstance(reading.outcome, Refusal) and not reading.outcome.gap


def _distinct(readings: Iterable[Reading]) -> Iterator[Reading]:
    seen = []
    for reading in readings:
        essence: object = reading.outcome
        if isinstance(refusal := reading.outcome, Refusal) and refusal.gap:
            essence = refusal.gap.question
        elif isinstance(record := reading.outcome, Record):
            # Two readings can leave the same sheets and still put different things on record.
            told = {repr(it) for it in record.events if isinstance(it, DieRolled | Noted)}
            essence = record.after, told, [it.restates for it in record.statements if it.restates]
        if essence not in seen:
            seen.append(essence)
            yield reading


def _untrue(texts: Sequence[str]) -> Refusal:
    message = "By the rules it does not come out as that says, so nothing was recorded."
    return Refusal("untrue", message, "Check the figures.").with_suggestion("; ".join(texts))
