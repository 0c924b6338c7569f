"""Single lines for the table: answers, warnings and errors."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.history.corrections import Conflicts
from ledger.model.errors import LedgerError, Problems, Refusal, UnknownName
from narrator.remedies import spelled

_LONGEST_QUOTE = 300


class Message(NamedTuple):
    """One line that can be copied whole. A `remark` is about the work, and no result of it."""

    text: str
    indent: str = ""
    remark: bool = False


def remark(text: str, indent: str = "") -> Message:
    return Message(spelled(text), indent, True)


def warned(warnings: Iterable[str]) -> list[Message]:
    return [remark(f"Warning: {spelled(warning)}") for warning in warnings]


class Findings(LedgerError):
    """A check that failed, or a change that was declined, in its own words alone."""

    def __init__(self, findings: list[str]) -> None:
        super().__init__(findings[0])
        self.findings = findings


class Misuse(LedgerError):
    """Options that do not go together."""


def explained(error: LedgerError) -> Iterator[Message]:
    if isinstance(error, Findings):
        yield from map(remark, error.findings)
        return
    if isinstance(error, Problems):
        for refusal in error.refusals:
            yield from (*explained(refusal), remark(""))
    if isinstance(error, Conflicts):
        for step, refusal in error.conflicts:
            yield remark(f"Entry {step.number}: {step.text}")
            yield remark(refusal.message, "    ")
    if isinstance(error, Refusal) and error.line:
        yield from _refused(error)
    else:
        place = error.place if isinstance(error, Refusal) else ""
        yield remark(f"{place or 'Error'}: {error.message} {spelled(error.hint)}".strip())


def objection(error: LedgerError) -> Message:
    """To an answer. It leaves out the line that the answer made, which the table never typed."""
    is_about_lines = isinstance(error, Refusal) and error.code in ("unreadable", "unknown-name")
    nearest = error.nearest if isinstance(error, UnknownName) else ""
    hint = (nearest and f"Did you mean {nearest}?") if is_about_lines else error.hint
    return Message(f"{error.message} {hint}".strip())


def _refused(refusal: Refusal) -> Iterator[Message]:
    line, part = refusal.line.strip(), refusal.part
    yield remark(f"{refusal.place or 'Refused'}: {refusal.message}")
    yield remark(line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}...", "  > ")
    if part and ";" not in line:
        yield remark(f"I read that as “{part}”. Nothing was recorded.", "  ")
    elif part:
        yield remark(f"The trouble is in “{part}”, and no part of the line was recorded.", "  ")
    if refusal.hint:
        yield remark(refusal.hint, "  ")
    if refusal.suggestion:
        yield remark(f"Try: {refusal.suggestion}", "  ")
    if refusal.forceable:
        how = "To overrule it, on a line of its own" if part else "To overrule it"
        yield remark(f"{how}: force {part or line.lstrip('- ')} because REASON", "  ")
