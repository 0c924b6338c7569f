"""Noticing that a shell took the `$1` of `$100` for a variable."""

import re
from collections.abc import Callable

from ledger import LedgerError, Refusal

_REMAINS = re.compile(r"(?<![^\s+-])(?:00\d*|,\d{3})(?:,\d{3})*(?![\w:])")
_ADVICE = "In double quotes, or none, a shell eats the $1 of $100. Put the line in single quotes."


def require_whole_amounts(line: str, meaning: Callable[[str], object]) -> None:
    """`meaning` reads a line. Digits that mean the same with a `$` are money, and not a name."""
    for found in _REMAINS.finditer(line):
        try:
            meant = meaning(line)
        except Refusal as refusal:
            refusal.hint = f"{refusal.hint} {_ADVICE}".strip()
            raise
        digits = found[0].lstrip("0,") or "0"
        try:
            is_money = meaning(f"{line[: found.start()]}${digits}{line[found.end() :]}") == meant
        except LedgerError:
            continue
        if is_money:
            raise LedgerError(f"The amount “{found[0]}” has lost its start.", _ADVICE)
