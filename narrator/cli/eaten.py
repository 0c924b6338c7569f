"""Noticing that a shell took the `$1` of `$100` for a variable."""

import re
from collections.abc import Callable, Iterator

from ledger import LedgerError, Refusal

_REMAINS = re.compile(r"(?<![^\s+-])(?:00\d*|,\d{3})(?:,\d{3})*(?![\w:])")
_NUMBER = re.compile(r"(?<![^\s+:-])\d+(?:,\d{3})*(?![\w:])")
ADVICE = "In double quotes, or none, a shell eats the $1 of $100. Put the line in single quotes."

Meaning = Callable[[str], object]


def require_whole_amounts(line: str, meaning: Meaning) -> None:
    """Refuse what can only be the remains of an amount. `meaning` reads a line."""
    try:
        remains = next(_amounts(_REMAINS, line, meaning), "")
    except Refusal as refusal:
        refusal.hint = f"{refusal.hint} {ADVICE}".strip()
        raise
    if remains:
        raise LedgerError(f"The amount “{remains}” has lost its start.", ADVICE)


def bare_amounts(line: str, meaning: Meaning) -> list[str]:
    """The amounts with no `$`, any of which may have lost its first digit too."""
    try:
        return list(_amounts(_NUMBER, line, meaning))
    except Refusal:  # It will be asked about, or refused, in its turn.
        return []


def _amounts(pattern: re.Pattern[str], line: str, meaning: Meaning) -> Iterator[str]:
    """Digits that mean the same with a `$` are money, and not a name or a die."""
    for found in pattern.finditer(line):
        meant = meaning(line)
        digits = found[0].lstrip("0,") or "0"
        try:
            is_money = meaning(f"{line[: found.start()]}${digits}{line[found.end() :]}") == meant
        except LedgerError:
            continue
        if is_money:
            yield found[0]
