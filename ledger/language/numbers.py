"""Whole numbers and money."""

import re
from collections.abc import Mapping

from ledger.language.names import Found
from ledger.language.text import fold
from ledger.model import limits
from ledger.model.errors import Refusal

_DIGITS = r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_NUMBER = re.compile(rf"(?P<sign>[-+])? ?{_DIGITS}")
_MONEY = re.compile(rf"(?P<sign>[-+])? ?\$? ?{_DIGITS}(?:\.00)?\$?")


def number(text: str, what: str, least: int = 0, most: int = limits.AMOUNT) -> int:
    return _within(_NUMBER, text, what, least, most, f"a whole number, such as {max(least, 1)}")


def money(text: str, what: str = "The amount", least: int = 0) -> int:
    return _within(_MONEY, text, what, least, limits.AMOUNT, "whole dollars, such as $1,200")


def change(text: str, what: str) -> int:
    return money(text.replace("$-", "-$").replace("$+", "+$"), what, -limits.AMOUNT)


def is_money(text: str) -> bool:
    return text.startswith("$") or bool(_MONEY.fullmatch(fold(text)))


def money_slot(text: str, _earlier: Mapping[str, str]) -> Found[str]:
    return Found(str(money(text)), text, 1)


def _within(
    pattern: re.Pattern[str], text: str, what: str, least: int, most: int, shape: str
) -> int:
    found = pattern.fullmatch(fold(text))
    if not found:
        problem = f"cannot be “{text}”" if text else "is missing"
        raise Refusal("bad-number", f"{what} {problem}.", f"Type {shape}.")
    value = int((found["sign"] or "") + found["digits"].replace(",", ""))
    if not least <= value <= most:
        limit = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise Refusal("bad-number", f"{what} must be {limit}.", f"Type {shape}.")
    return value
