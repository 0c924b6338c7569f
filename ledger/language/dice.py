"""Dice as they are typed and stored: `6`, `8r3`, `?`, `?5`, `-` and `=8!`."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from ledger.language.numbers import number
from ledger.language.text import fold
from ledger.model.errors import Refusal

Roller = Callable[[int], int]

_FACE = r"(?:\?[0-9]?|[0-9])"
_TOKEN = re.compile(rf"= ?[0-9]+!*(?=[ ,]|$)|{_FACE}(?:r{_FACE})*|-|[ ,]+")


class Face(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    value: int
    by_program: bool = False

    def __str__(self) -> str:
        return f"?{self.value}" if self.by_program else str(self.value)


class Total(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What some dice came to, when nobody kept them."""

    score: int
    damage: int = 0

    def __str__(self) -> str:
        return f"={self.score}{'!' * self.damage}"


# Every face that one die showed, the last one standing. Empty if it was never rolled.
Die = tuple[Face, ...]


class Miscount(Refusal):
    """A number of dice or rolls that would be wrong however the earlier lines had turned out."""


def tokens(text: str) -> list[str] | None:
    """One token for each die or total; None if the text is not all dice."""
    text = fold(text.replace("—", "--"))  # A phone joins two hyphens into a dash.
    found = _TOKEN.findall(text)
    return [token for token in found if token.strip(" ,")] if "".join(found) == text else None


def is_total(token: str) -> bool:
    return token.startswith("=")


def read_total(token: str) -> Total:
    return Total(number(token.strip("=! "), "A total"), token.count("!"))


def read_face(token: str, sides: int, roll: Roller) -> Face:
    if token == "?":
        return Face(roll(sides), True)
    digits = token.removeprefix("?")
    if not re.fullmatch("[0-9]{1,3}", digits) or not 1 <= int(digits) <= sides:
        hint = f"Type a face from 1 to {sides}, or ? to have it rolled for you."
        raise Refusal("bad-die", f"A d{sides} cannot show {digits or 'nothing'}.", hint)
    return Face(int(digits), digits != token)


def read_die(token: str, sides: int, roll: Roller) -> Die:
    return () if token == "-" else tuple(read_face(it, sides, roll) for it in token.split("r"))


def read_sum(text: str, count: int, sides: int, roll: Roller) -> tuple[Die, int | None]:
    """Dice that are added up: each of their faces, or else just their total."""
    words = re.findall(r"\?[0-9]*|=? ?[^ ,+?]+", fold(text))
    words = ["?"] * count if words == ["?"] else [word.strip() for word in words]
    if len(words) == 1 and (count > 1 or is_total(words[0])):
        lone = words[0]
        if sides < 10 and re.fullmatch(f"[1-9]{{{count}}}", lone) and int(lone) > count * sides:
            words = list(lone)
        else:
            what = f"The total of {count}d{sides}"
            return (), number(lone.lstrip("= "), what, count, count * sides)
    if len(words) != count:
        message = f"This roll is {count}d{sides}, and the line gives {len(words)}."
        hint = "Type each die, or their total, or ? to have them rolled for you."
        raise Refusal("dice-count", message, hint)
    return tuple(read_face(word, sides, roll) for word in words), None


def spell_die(die: Die) -> str:
    return "r".join(map(str, die)) or "-"


def spell_sum(faces: Iterable[Face], total: int | None) -> str:
    return " ".join(map(str, faces)) if total is None else f"={total}"
