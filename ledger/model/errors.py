"""Everything that can go wrong, worded for a player."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, Self

from ledger.model.kinds import Command
from ledger.model.owed import OwedDie

RemedyKind = Literal[
    "all-new",
    "check-pack",
    "follow-edit",
    "import",
    "next-run",
    "number",
    "old-or-new",
    "own-file",
    "rebuild",
    "rescue",
    "restore",
    "restore-edit",
    "settle",
    "settle-reroll",
    "start",
    "suppose",
]


class Remedy(str):
    """Advice in plain words. A door that has a command for the `kind` spells that instead."""

    kind: RemedyKind
    about: dict[str, object]
    # What comes before the advice, whoever words it.
    lead = ""

    def __new__(cls, words: str, kind: RemedyKind, **about: object) -> Self:
        remedy = super().__new__(cls, words)
        remedy.kind, remedy.about = kind, about
        return remedy


class Doubt(str):
    """A warning that a line may be a slip. A door that can ask does so before recording it."""


def followed(lead: str, advice: str) -> str:
    """The two as one text, which is a remedy if the advice is."""
    if not isinstance(advice, Remedy):
        return f"{lead} {advice}"
    joined = Remedy(f"{lead} {advice}", advice.kind, **advice.about)
    joined.lead = f"{lead} {advice.lead}".strip()
    return joined


RESCUE = Remedy("Save them as a JSON Lines export.", "rescue")


class Gap(NamedTuple):
    """Something that a refused line lacks, and that a door can ask for.

    The answer is read as a phrase of this `kind`, or is a plain yes if there is none. `lines` makes
    strict lines of it, which stand for the refused one or, as a `lesson`, go in before it.
    """

    question: str
    kind: str
    lines: Callable[[str], list[str]]
    lesson: bool = False
    dice: tuple[OwedDie, ...] = ()
    choices: tuple[str, ...] = ()
    player: str = ""
    # Given a lesson's lines, a further question that can be passed over.
    then: "Callable[[list[str]], Gap | None] | None" = None


def ending(opening: str) -> Callable[[str], list[str]]:
    """For an answer that goes at the end of a line."""
    return lambda answer: [f"{opening} {answer}"]


def dice_gap(question: str, opening: str, dice: tuple[OwedDie, ...], player: str) -> Gap:
    return Gap(question, "dice-answer", ending(opening), dice=dice, player=player)


class LedgerError(Exception):
    """Something could not be done, and nothing was written."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class Refusal(LedgerError):
    """A line that cannot be read, or that the rules do not allow."""

    def __init__(self, code: str, message: str, hint: str = "", forceable: bool = False) -> None:
        super().__init__(message, hint)
        self.code = code
        self.forceable = forceable
        self.line = ""
        # The statement that was being read, and the strict line at fault if that is not the whole.
        self.statement = self.part = ""
        self.place = ""
        self.suggestion = ""
        self.gap: Gap | None = None
        # What the line asked for, if it was the rules that refused it.
        self.command: Command | None = None

    def asking(self, gap: Gap | None) -> Self:
        self.gap = gap
        return self

    def with_suggestion(self, line: str) -> "Refusal":
        self.suggestion = line
        return self


class UnknownName(Refusal):
    """A name that matches nothing of its kind."""

    def __init__(self, kind: str, name: str, hint: str, nearest: str = "") -> None:
        super().__init__("unknown-name", f"No {kind} is called “{name}”.", hint)
        self.kind = kind
        self.name = name
        self.nearest = nearest

    def mended(self, line: str) -> str:
        """The line with the nearest name for this one, if that changes it."""
        slip = rf"(?i)(?<!\w){re.escape(self.name)}(?!\w)"
        mended = re.sub(slip, lambda _: self.nearest, line, count=1) if self.nearest else line
        return mended if mended != line else ""


class Readings(Refusal):
    """A loose line that could mean any of these `options`, each of them legal."""

    def __init__(self, lines: Sequence[Sequence[str]]) -> None:
        self.lines, self.options = lines, ["; ".join(it) for it in lines]
        choices = " or ".join(f"“{it}”" for it in self.options)
        super().__init__("ambiguous", f"This could be {choices}.", "Type the one you mean.")


class Doubtful(Refusal):
    """Table talk that is too heavy, or too unsure, to record without a yes."""

    def __init__(self, reading: str, why: str) -> None:
        super().__init__("doubtful", f"I read that as “{reading}”, which {why}.")
        self.suggestion = reading


class MissingFigure(Refusal):
    """A definition left out a figure that is needed now. `opening` starts the line that adds it."""

    def __init__(self, figure: str, name: str, opening: str, kind: str = "amount") -> None:
        message = f"The {figure} of {name} is not known yet."
        super().__init__("missing-figure", message, f"First type: {opening} N")
        self.name, self._opening, self.is_money = name, opening, kind == "amount"
        self.gap = Gap(f"What is the {figure} of {name}?", f"{kind}-answer", ending(opening), True)

    def lesson(self, answer: str) -> str:
        return f"{self._opening} {answer}"


class Problems(LedgerError):
    """Every refusal found in one pass over a file."""

    def __init__(self, refusals: Sequence[Refusal], stopped_early: bool = False) -> None:
        count = "1 problem" if len(refusals) == 1 else f"{len(refusals)} problems"
        rest = ", and the rest of the file was not checked" if stopped_early else ""
        super().__init__(f"{count} found{rest}. Nothing was written.")
        self.refusals = list(refusals)


class BrokenChain(LedgerError):
    """The hash chain breaks at `entry`."""

    def __init__(self, entry: int, how: str) -> None:
        hint = "Restore a backup."
        if entry > 1:
            hint = followed(f"Entries 1 to {entry - 1} are sound.", RESCUE)
        super().__init__(f"The ledger is damaged at entry {entry}: {how}.", hint)
        self.entry = entry


class TooNew(LedgerError):
    """Stored data has a shape that only a later release knows."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was written by a newer rivercity.", "Upgrade rivercity.")


class Locked(LedgerError):
    """Another program holds the file."""


class Stale(LedgerError):
    """The ledger moved on after the table last saw it."""

    def __init__(self) -> None:
        super().__init__(
            "The ledger has new entries from somewhere else, so nothing was written.",
            "Look at them, then try again.",
        )


@contextmanager
def quoting(line: str) -> Iterator[None]:
    """Attach the line, and a mended one if there is a likely slip, to any refusal."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = line
        if isinstance(refusal, UnknownName):
            refusal.suggestion = refusal.suggestion or refusal.mended(line)
        raise
