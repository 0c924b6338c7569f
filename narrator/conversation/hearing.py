"""What a typed line would mean just now, with nothing recorded."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import TypeVar

from ledger import Refusal, Request
from ledger.history.scribe import Scribe
from ledger.language import lines
from ledger.language.matcher import MOST_WORDS
from ledger.language.text import first_word
from ledger.language.tokens import NEVER, PLAYER
from ledger.model.errors import Doubt, Readings
from ledger.model.kinds import Command
from narrator.conversation import guessing, hindsight, questions, swapping, wishes
from narrator.conversation.commands import COMMANDS
from narrator.presenter import TablePresenter

T = TypeVar("T")
_TAKING_WORDS = (
    "help",
    "odds",
    "advise",
    "undo",
    "redo",
    "amend",
    "void",
    "insert",
    "fix",
    "backup",
)
_NO_APOLOGY = re.compile(r"(?i)(?:that|it)(?:'s| is)|oh(?!,? (?:no|wait|sorry))")


def _requested(text: str) -> str:
    """What `can you draw four cards?` asks for. As a question, it is only offered or previewed."""
    found = re.fullmatch(r"(?i)(.*[.,!] )?(?:can|could|will|would) (?:you|u|we) (.+?)\??", text)
    return f"{found[1] or ''}{found[2].replace('? ', ', ')}" if found else ""


def _remembered(read: Callable[[str], T]) -> Callable[[str], T | Refusal]:
    """A line is asked about many times before it is recorded."""

    @cache
    def remembered(line: str) -> T | Refusal:
        try:
            return read(line)
        except Refusal as refusal:
            return refusal

    return remembered


class Hearing:
    def __init__(self, presenter: TablePresenter) -> None:
        self._presenter, self._game = presenter, presenter.view.history.game
        self.seal = presenter.view.seal
        self._history = presenter.view.history
        self.players = [it.name for it in presenter.state.players.values()]
        scope = Scribe(self._history).present
        self._scope, game = scope, self._game
        self._next = _remembered(lambda it: lines.next_statements(game, scope(), it))
        self._rehearsed = _remembered(lambda it: lines.rehearsed(game, scope(), it))
        self._strict = _remembered(lambda it: lines.resolve(game, scope(), lines.Statement(it)))

    def reads(self, line: str) -> bool:
        """Whether it says something, though it may lack its dice."""
        return bool(self.command(line) or self._history.matcher().readings(line))

    def is_owed(self, line: str) -> bool:
        """Whether it gives a card, a prize or a die that the prompt is waiting for."""
        matcher = self._history.matcher()
        said = [line, *(it for each in matcher.readings(line) for it in each.statements)]
        heads = [
            (name, first_word(act)[0]) for name, _, act in (it.rpartition(": ") for it in said)
        ]
        return any(
            verb == it.kind and name in ("", *matcher.owing(verb))
            for it in matcher.owed
            for name, verb in heads
        )

    @property
    def waiting(self) -> list[str]:
        return self._history.matcher().owing("action")

    def going_by(self, pronoun: str) -> list[str]:
        return self._history.matcher().going_by(pronoun)

    def named_in(self, text: str) -> set[str]:
        return self._history.matcher().line(text).values(PLAYER)

    def is_understood(self, text: str) -> bool:
        return bool(self.reads(text) or self.errand(text) or self.correction(text))

    def _is_a_line(self, text: str) -> bool:
        return self.strictly(self._bare(text)) or self.reads(text)

    def options(self, line: str) -> Sequence[str]:
        """The readings to choose from, if it has several."""
        heard = self._next(line)
        return heard.options if isinstance(heard, Readings) and ";" not in line else ()

    def statements(self, line: str) -> list[str]:
        """The strict lines that it stands for, as far as it can be read."""
        found = []
        while line and not isinstance(heard := self._next(line), Refusal):
            statements, line = heard
            found += [it.text for it in statements]
        return [*found, line] if line else found

    def correction(self, text: str) -> Request | None:
        view, text = self._presenter.view, _requested(text) or text
        if len(text.split()) > MOST_WORDS:
            return None
        details = None if self._is_a_line(text) else hindsight.details(view, text)
        if details or self._refusal(text) == "started":
            return details or hindsight.forgotten(view, text)
        request = None if self.strictly(text) else hindsight.request(view, text)
        if not (request or self._is_a_line(text)):
            request = guessing.guessed(view, text)
        if request and guessing.reaches_too_far(view, text, request):
            return None
        # What can be recorded now was not forgotten for long, and `that's` is no apology.
        is_weak = request and (request.action == "insert" or _NO_APOLOGY.match(text))
        return None if is_weak and self.accepts(text) else request

    def offer(self, refusal: Refusal) -> str:
        """A line that would be accepted in place of the refused one."""
        line, offers = refusal.line, [refusal.suggestion, _requested(refusal.line)]
        if not line or refusal.code == "bad-correction":
            return ""
        if refusal.code == "unreadable" and refusal.suggestion:
            return refusal.suggestion
        if first := re.fullmatch("First type: (.+)", refusal.hint):
            offers.append(f"{first[1]}; {line}")
        offers += re.findall("^Type `([^`?]+)`, or first", refusal.hint)
        matcher = self._history.matcher()
        if refusal.code in (*self._game.out_of_turn, "unreadable") and not self.waiting:
            offers.append(f"turn; {line}")
        heard = matcher.line(line)
        # A line that only just fails to read is about the game, and a note would lose it.
        is_prose = len(heard.words) > 4 and heard.unknown()[1:] and not line.endswith("?")
        if is_prose and refusal.code == "unreadable" and not re.search("[0-9]", line):
            cast = self.named_in(line)
            offers += [f"scene: {line}"] * (len(cast) > 1 and "setup" in matcher.conditions())
            offers.append(f"note {line}")
        return next((it for it in offers if it and self.accepts(it)), "")

    def retried(self, refusal: Refusal, text: str) -> str:
        """The refused line with one thing changed, as `power then, same roll` asks."""
        if self.strictly(text):
            return ""
        refused = "; ".join(self.statements(refusal.line))
        line = swapping.retried(self._history.matcher(), refused, text)
        return line if line and self.reads(line) else ""

    def respelled(self, text: str) -> str:
        """Table talk with its typos mended, if it then reads. Notation is taken at its word."""
        if ":" in text or len(text.split()) > MOST_WORDS or self._is_a_line(text):
            return text
        mended = self._history.matcher().respelled(text)
        return mended if mended != text and self.reads(mended) else text

    def accepts(self, line: str) -> bool:
        return bool(line) and not self._refusal(line)

    def _refusal(self, line: str) -> str:
        """Its code."""
        rehearsal = self._rehearsed(line)
        return rehearsal.code if isinstance(rehearsal, Refusal) else ""

    def errand(self, text: str) -> str | None:
        """The command that the text asks for, if it is no line of the game."""
        grammar, (word, rest) = self._game.grammar, first_word(text)
        asked_for = _requested(text)
        wish = wishes.wish(text) or (asked_for and wishes.wish(asked_for))
        # It is racers who go to bed, unless it is "we".
        is_a_rest = re.fullmatch(r"(?i)(?!.*\bwe\b).*\bbed\b.*", text) and self.reads(text)
        if wish == "quit" and (is_a_rest or self.named_in(text)):
            wish = None
        if not text or (grammar.is_a_players_line(self._scope(), text) and self.strictly(text)):
            return None
        if wish and (word == "pack" or not self.strictly(self.completed(text))):
            return wish
        if (advice := questions.advice(self._presenter, text)) and not self.strictly(text):
            return advice
        if word in ("fix", "undo", "redo") and self._history.matcher().line(rest).at(0, PLAYER):
            return None
        if word in (*COMMANDS, "help"):
            in_words = rest and word not in _TAKING_WORDS and "-" not in rest
            return (in_words and questions.answered_by(self._presenter, text)) or text
        if self._is_a_line(text) or (asked_for and not questions.is_looking(asked_for)):
            return None
        if self._history.matcher().line(text).at(0, "SO-DOES") and not text.endswith("?"):
            return None
        return questions.answered_by(self._presenter, text)

    def completed(self, text: str) -> str:
        """A bare answer, or `priya too`, made into a whole line."""
        game, opening = self._game, self._presenter.askings()[0].opening
        if self.strictly(bare := self._bare(text)):
            return bare
        if self.reads(text):
            return text
        heard = self._history.matcher().line(text)
        named, dice = heard.of_kind(PLAYER), [it.value for it in heard.of_kind("number")]
        if (
            heard.kinds & {"TOO", "SO-DOES"}
            and named
            and not (heard.unknown() or heard.of_kind(NEVER))
        ):
            return self._as_the_last([it.value for it in named], dice) or text
        # Names that the game does not know yet, which it will ask about.
        is_names = not any(map(heard.of_kind, (PLAYER, NEVER, "ASKING", "number")))
        may_teach = opening.split(": ")[-1] in ("course", "prize", "draw")
        is_line = first_word(text)[0] in game.grammar.table_verbs or ":" in text
        return f"{opening} {text}" if is_names and may_teach and not is_line else text

    def _bare(self, text: str) -> str:
        # Debts are settled in any order: the d4 often lands before the prize is chosen.
        first, *others = (self._after(it.opening, text) for it in self._presenter.askings())
        readings = chain(
            [first], (it for it in others if it and self.strictly(it) and self.accepts(it))
        )
        return next((it for it in chain([text], readings) if it and self.strictly(it)), text)

    def _as_the_last(self, names: list[str], dice: list[str]) -> str:
        """The newest line again, for others, with no dice but their own."""
        history = self._presenter.view.history
        last = history.game.spell(
            history.state_after(len(history.steps) - 1), history.steps[-1].command
        )
        if found := re.fullmatch(
            r"[^:]+: (work|repair|pass|rest|attend|train \w+|wager \S+).*", last
        ):
            each = [" ".join([f"{it}: {found[1]}", *dice]) for it in names]
            return "" if dice and names[1:] else "; ".join(each)
        return ""

    def _after(self, opening: str, text: str) -> str:
        who, colon, verb = opening.partition(":")
        act = self._game.grammar.player_verb(first_word(text)[0])
        if colon and act and act.name != "reroll":  # Whose that is, the dice will say.
            return f"{who}: {text}"
        return f"{opening} {text}" if verb or (who and not colon) else ""

    def strictly(self, line: str) -> bool:
        return not isinstance(self._strict(line), Refusal)

    def command(self, line: str) -> Command | None:
        """What the line's first statement asks for, if it can be read at all."""
        first = self._first(line)
        return first.command if first else None

    def sole_command(self, line: str) -> Command | None:
        """None if the line holds more than that, or is forced."""
        first = self._first(line)
        is_sole = first and not first.forced_because and len(self.statements(line)) == 1
        return self.command(line) if is_sole else None

    def _first(self, line: str) -> lines.Resolved | None:
        heard = self._next(line)
        first = heard if isinstance(heard, Refusal) else self._strict(heard[0][0].text)
        return None if isinstance(first, Refusal) else first

    def doubts(self, line: str) -> Sequence[str]:
        if isinstance(rehearsal := self._rehearsed(line), Refusal):
            return []
        warnings = (it for _, draft in rehearsal if draft for it in draft.warnings)
        return list(dict.fromkeys(it for it in warnings if isinstance(it, Doubt)))
