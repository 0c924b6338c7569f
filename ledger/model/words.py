"""Small pieces of English shared by refusals, reports and stories."""

from collections.abc import Iterable


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def dollars(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"


def percent(chance: float, digits: int = 0, margin: float = 0.0) -> str:
    """Never 0% or 100% for something that could still go either way.

    A chance that may be off by more than half a point is "about" a whole percentage.
    """
    if margin > 0.005:
        return f"about {chance:.0%}"
    step = 10.0**-digits
    if 1e-12 < chance * 100 < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= chance * 100 < 100 - 1e-10:
        return f">{100 - step:.{digits}f}%"
    return f"{chance:.{digits}%}"
