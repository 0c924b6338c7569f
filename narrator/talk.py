"""A conversation as a generator: it yields what to show, and stops at each question."""

import re
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from ledger import Campaign, LedgerError, Refusal
from ledger.core.scribe import Recorded
from ledger.notation.names import Names
from ledger.notation.text import fold
from narrator.document import Block
from narrator.messages import Message, explained

if TYPE_CHECKING:
    from ledger.transfer.overwriting import Holding

T = TypeVar("T")
YES = ("y", "yes", "yeah", "yep", "ok", "okay", "sure")
NO = ("n", "no", "nope", "nah", "cancel")


class Question(NamedTuple):
    """An `open` one only says what is owed: any line of the game may follow it. `lapsed` is
    shown in its place if the ledger moves meanwhile."""

    text: str
    default: str = ""
    open: bool = False
    lapsed: str = ""


class Delivery(NamedTuple):
    """A finished document. With no `path` it goes to the output or, if that is a screen, to
    `unless_piped`. It may replace a report, or a file of its `own` kind."""

    content: str | bytes
    path: Path | None = None
    own: "Holding | None" = None
    unless_piped: Path | None = None


class Pause(NamedTuple):
    """What follows is best revealed at a keypress."""


Shown = Block | Message | Delivery | Pause
Talk = Generator[Shown | Question, str, T]


class Reply(NamedTuple):
    """With no question, the conversation is over."""

    blocks: list[Shown]
    question: Question | None = None
    failed: bool = False


class Dropped(Exception):
    """The table gave up on a question."""


class Left(Dropped):
    """The table has gone."""


class Desk(Protocol):
    """What a game's own questions may do with the ledger."""

    campaign: Campaign

    def record(self, line: str) -> list[Recorded]: ...

    def answers(self, recorded: list[Recorded]) -> Iterable[Shown]: ...

    def enter(self, line: str) -> Talk[None]: ...


def advance(talk: Talk[object], answer: str | Dropped | None = None) -> Reply:
    """Hand over the answer, and gather all up to the next question."""
    blocks: list[Shown] = []
    try:
        if isinstance(answer, Dropped):
            item = talk.throw(answer)
        else:
            item = next(talk) if answer is None else talk.send(answer.strip())
        while not isinstance(item, Question):
            blocks.append(item)
            item = next(talk)
    except StopIteration:
        return Reply(blocks)
    except Dropped:
        return Reply(
            [*blocks, *explained(LedgerError("Stopped, with nothing written."))], None, True
        )
    except LedgerError as error:
        return Reply([*blocks, *explained(error)], None, True)
    return Reply(blocks, item)


def ask(question: str, default: str = "") -> Talk[str]:
    return (yield Question(question, default)) or default


def agrees(question: str, default: str) -> Talk[bool]:
    while (answer := fold((yield from ask(f"{question} (y/n)", default)))) not in YES + NO:
        yield Message("Type y or n.")
    return answer in YES


def ask_dice(question: str, whose: str) -> Talk[str]:
    """The faces in the answer; empty to drop the line. Another's line is no answer."""
    allowed = f" {fold(whose)} an and rolled rolls got gets he she they total of"
    while answer := (yield from ask(f"{question} (? rolls for you, and Enter drops the line)")):
        faces = re.findall(r"(?<!\w)=?[0-9]+\b|(?<![^ ,])\?", answer)
        if faces and all(f" {it}" in allowed for it in re.findall(r"[^\W\d]+", fold(answer))):
            return " ".join(faces)
        yield Message("Type just those dice.")
    return ""


def choose(question: str, options: Sequence[str]) -> Talk[int]:
    """By number or by the start of a word; the first is the default."""
    for number, option in enumerate(options, 1):
        yield Message(f"{number}. {option}", "  ")
    choices = Names("choice", ((option, index) for index, option in enumerate(options)))
    while True:
        answer = yield from ask(question, "1")
        if answer in map(str, range(1, len(options) + 1)):
            return int(answer) - 1
        # The first word settles it, though another option may have the same word further on.
        leading = [index for index, it in enumerate(options) if fold(it).startswith(fold(answer))]
        if len(leading) == 1:
            return leading[0]
        try:
            return choices.find(answer)
        except Refusal as refusal:
            yield from explained(refusal)
