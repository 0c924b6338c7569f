"""A conversation as a generator: it yields what to show, and stops at each question."""

import re
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from ledger import Campaign, LedgerError, Refusal
from ledger.history.scribe import Recorded
from ledger.language.names import Names
from ledger.language.text import fold
from narrator.document import Block
from narrator.messages import Message, explained

if TYPE_CHECKING:
    from ledger.transfer.overwriting import Holding

T = TypeVar("T")
OR_ROLLED = "(? rolls for you, and Enter drops the line)"
_YES = (
    r"y|ya+h?|ye[aps]*h?|yup|aye|ok(?:ay)?|sure|fine|right|correct|exactly|do it"
    r"|go (?:ahead|on|for it)|that(?:'?s (?:it|right|fine)| one)?|(?:sounds|looks) good"
    r"|let'?s (?:go|play)|write it"
)
_NO = r"n|no(?:pe)?|nah|cancel|not (?:yet|now|really)|later|don'?t|never ?mind|leave it|wait"
_POLITE = r"please|thanks|thank you|sorry|oh|it is"


class Question(NamedTuple):
    """An `open` one only says what is owed: any line of the game may follow it. `lapsed` is
    shown in its place if the ledger moves meanwhile. One that `holds` keeps a line of the game
    that is typed at it until it is answered."""

    text: str
    default: str = ""
    open: bool = False
    lapsed: str = ""
    holds: bool = False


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


def ask(question: str, default: str = "", holds: bool = False) -> Talk[str]:
    return (yield Question(question, default, holds=holds)) or default


def ask_for_line(question: str) -> Talk[str]:
    """For something that a line needs."""
    return ask(f"{question} (Enter drops the line)", holds=True)


def yes_or_no(answer: str) -> bool | None:
    """None if it is neither, or says more besides."""
    words = " ".join(re.findall(r"[\w']+", fold(answer)))
    for verdict, own in ((True, _YES), (False, _NO)):
        if re.fullmatch(rf"(?:(?:{_POLITE}) )*(?:{own})(?: (?:{own}|{_POLITE}))*", words):
            return verdict
    return None


def agrees(question: str, default: str) -> Talk[bool]:
    while (verdict := yes_or_no((yield from ask(f"{question} (y/n)", default, True)))) is None:
        yield Message("Type y or n.")
    return verdict


def choose(question: str, options: Sequence[str]) -> Talk[int]:
    """By number, by the start of a word or by a telling word; the first is the default."""
    for number, option in enumerate(options, 1):
        yield Message(f"{number}. {option}", "  ")
    choices = Names("choice", ((option, index) for index, option in enumerate(options)))
    while True:
        answer = yield from ask(question, "1", True)
        if answer in map(str, range(1, len(options) + 1)):
            return int(answer) - 1
        # The first word settles it, though another option may have the same word further on.
        leading = [index for index, it in enumerate(options) if fold(it).startswith(fold(answer))]
        if len(leading := leading or _mentioned(answer, question, options)) == 1:
            return leading[0]
        try:
            return choices.find(answer)
        except Refusal as refusal:
            yield from explained(refusal)


def _mentioned(answer: str, question: str, options: Sequence[str]) -> list[int]:
    """Those that `the horse one, please` could be. An answer with a no in it is none."""
    said, asked = (
        {it[:5] for it in re.findall(r"[\w']{3,}", fold(it))} for it in (answer, question)
    )
    stems = said - asked - {"the", "one", "and"}
    if stems & {"not", "don't", "dont"}:
        return []
    heads = (re.findall(r"\w+", fold(it).partition(":")[0]) for it in options)
    return [index for index, words in enumerate(heads) if stems & {it[:5] for it in words}]
