"""The one way in for typed text, whichever door it came by."""

from collections.abc import Iterable, Mapping

from ledger.language import dice, lines
from ledger.language.intents import Intent, Record, Run
from ledger.language.reader import LineReader, Reading, is_refused, ranked
from ledger.model.errors import Gap, Readings, Refusal
from ledger.model.kinds import Command


class Interpreter(LineReader):
    # Those that the door has, each with whether words may follow its name.
    commands: Mapping[str, bool] = {}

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

    def of_commands(self, commands: Iterable[Command]) -> Record:
        """For what was chosen with a button, and never was text."""
        rehearsal = self.rehearsal()
        for command in commands:
            text = self.game.spell(self.scope.state, command)
            try:
                if text in self.answers:
                    rehearsal.read([text])
                else:
                    rehearsal.play(lines.Resolved(text, command))
            except Refusal as refusal:
                refusal.statement = text
                raise
        return rehearsal.record()

    def readings(self, text: str) -> list[Reading]:
        """Those of the first way of reading that has any. With none, the strict reader's refusal
        or a better one is raised."""
        if text in self.answers:
            return [self.tried(self.answers[text])]
        try:
            return [self.strictly(text)]
        except Refusal as refusal:
            refusal.part = text
            if not self.scope.state.title or isinstance(refusal, Readings):
                raise
            strict = refusal
        from ledger.language import misses, requests

        if found := self.spoken(text):
            return found
        if self.past and (intent := requests.read(self, self.past, text, self.commands)):
            return [Reading([text], intent)]
        if found := self.guessed(text):
            return found
        raise misses.explained(self, text, strict)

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

    def _chosen(self, text: str, best: list[Reading]) -> Intent:
        if len(best) > 1 or (best[0].guess and not is_refused(best[0])):
            choice = Readings([it.lines for it in best])
            choice.part = text
            raise choice
        if isinstance(best[0].outcome, Refusal):
            raise best[0].outcome
        return best[0].outcome
