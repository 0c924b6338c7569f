"""Small pieces of English shared by refusals, reports and stories."""

import os
import re
import shlex
from collections.abc import Iterable


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def dollars(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"


def percent(chance: float, digits: int = 0) -> str:
    """Never 0% or 100% for something that could still go either way."""
    step = 10.0**-digits
    if 1e-12 < chance * 100 < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= chance * 100 < 100 - 1e-10:
        return f">{100 - step:.{digits}f}%"
    return f"{chance:.{digits}%}"


def quoted(text: str) -> str:
    """One argument of a suggested command, as the user's shell needs it."""
    if os.name != "nt":
        return shlex.quote(text)
    if re.fullmatch(r"[\w./:\\-]+", text):
        return text
    # Double quotes suit both cmd and PowerShell. What they leave open to expansion is safe only in
    # PowerShell's single quotes, which it also sees in typographic ones.
    if not re.search(r'[$`%"“”„]|\\$', text):
        return f'"{text}"'
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
