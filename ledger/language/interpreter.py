"""The one reader of typed text. A misreading costs far more than a refusal."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ledger.language import dice, lines
from ledger.language.game import Past
from ledger.language.intents import Intent, Record, Run, Statement
from ledger.language.rehearsal import Rehearsal
from ledger.language.scope import Scope
from ledger.model.errors import Gap, Readings, Refusal, UnknownName
from ledger.model.events import DieRolled, Noted
from ledger.model.kinds import Command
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


class Interpreter:
    """Reads at one moment. `speaker` is the player who sent the text, if that is known, and
    `commands` are those that the door has, each with whether it takes words after its name."""

    def __init__(
        self,
        game: lines.AnyGame,
        scope: Scope[GameState],
        past: Past | None = None,
        speaker: str = "",
        commands: Mapping[str, bool] | None = None,
    ) -> None:
        self.game, self.scope, self.past = game, scope, past
        self.speaker, self.commands = speaker, commands or {}
        self.answers: dict[str, Sequence[str]] = {}

    @cached_property
    def matcher(self) -> "Matcher[GameState]":
        return self.game.matcher(self.scope.state, self.past.steps if self.past else ())

    def read(self, line: str, whole: str = "") -> tuple[Intent, str]:
        """What the first statement asks for, and the rest. `line` may be the end of a `whole`."""
        text, rest = lines.cut(self.game, self.scope, line)
        try:
            intent = self._chosen(text, ranked(self.readings(text)))
        except Refusal as refusal:
            refusal.statement = text
            if refusal.part == (whole or line):
                refusal.part = ""
            raise
        if isinstance(intent, Run) and rest:  # A command's words run to the end of the line.
            return intent._replace(words=f"{intent.words}; {rest}"), ""
        return intent, rest

    def single(self, text: str) -> lines.Resolved:
        """The one entry that the text is. It is left to the caller to judge, if it is strict."""
        first, rest = lines.cut(self.game, self.scope, text)
        if not rest and lines.is_strict(self.game, self.scope, first):
            line = lines.resolve(self.game, self.scope, first)
            if type(line.command) in self.game.commands:
                return line
        intent, rest = self.read(text)
        if rest or not isinstance(intent, Record) or len(intent.statements) > 1:
            raise Refusal("unreadable", "One entry is one line.", "`fix` makes several changes.")
        return intent.statements[0].line

    def of_command(self, command: Command) -> Record:
        """For what was chosen with a button, and never was text."""
        text = self.game.spell(self.scope.state, command)
        if text in self.answers:
            return self.rehearsal().read([text]).record()
        try:
            return self.rehearsal().play(lines.Resolved(text, command)).record()
        except Refusal as refusal:
            refusal.statement = text
            raise

    def readings(self, text: str) -> list[Reading]:
        """Those of the first way of reading that has any. With none, the strict reader's refusal
        or a better one is raised."""
        if text in self.answers:
            return [self.tried(self.answers[text])]
        try:
            return [self._strictly(text)]
        except Refusal as refusal:
            refusal.part = text
            if not self.scope.state.title or isinstance(refusal, Readings):
                raise
            strict = refusal
        from ledger.language import misses, requests

        if found := self._as_speakers(text) or self.talk(text):
            return found
        if self.past and (intent := requests.read(self, self.past, text)):
            return [Reading([text], intent)]
        if found := self._with_names(text) or self._respelled(text):
            return found
        raise misses.explained(self, text, strict)

    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self.game, self.scope, self.past, self.answers)

    def tried(self, texts: Sequence[str], typed: str = "", amount: str = "") -> Reading:
        try:
            return Reading(texts, self.rehearsal().read(texts, amount).record(typed))
        except Refusal as refusal:
            return Reading(texts, refusal)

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

    def answered(self, gap: Gap, answer: str) -> list[str]:
        """The strict lines that an answer makes. It is refused here if they cannot be read."""
        meant = self.matcher.meaning(self.matcher.without_name(answer, gap.player), gap.kind)
        if gap.dice and not dice.tokens(meant):
            raise Refusal("unreadable", "Type the dice, or ? to have them rolled.")
        texts = gap.lines(meant)
        outcome = self.tried(texts).outcome
        if isinstance(outcome, Refusal) and outcome.code in lines.UNREAD and not outcome.gap:
            raise outcome
        return texts

    def _strictly(self, text: str) -> Reading:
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

    def _chosen(self, text: str, best: list[Reading]) -> Intent:
        if len(best) > 1 or (best[0].guess and not _is_refused(best[0])):
            choice = Readings([it.lines for it in best])
            choice.part = text
            raise choice
        if isinstance(best[0].outcome, Refusal):
            raise best[0].outcome
        return best[0].outcome


def ranked(readings: Sequence[Reading]) -> list[Reading]:
    """The best readings, one for each outcome: the legal ones, and any for another player that
    lack only dice. Failing those, any that lack something, or else the refusal that says most."""
    if len(readings) == 1:
        return list(readings)
    legal = [it for it in readings if not isinstance(it.outcome, Refusal)]
    refusals = [(it, it.outcome) for it in readings if isinstance(it.outcome, Refusal)]
    actors = {each.line.command.actor for it in legal for each in _statements(it)}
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


def _is_refused(reading: Reading) -> bool:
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
