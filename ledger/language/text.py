"""Tidying a typed line and cutting it into words and items."""

import re
import unicodedata
from functools import lru_cache
from string import capwords

from ledger.model import limits
from ledger.model.errors import Refusal

# Control characters, line breaks, lone surrogates, and the marks that reorder text on a screen.
CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Letters and symbols that draw nothing: Hangul fillers, the Braille blank and the null notehead.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
# Set aside by Unicode for invisible characters, whether assigned yet or not.
_RESERVED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_BULLET = re.compile(r"^[-*•–—] ")
_SKIPPED = re.compile(r"[#＃]|(?:[-*_=~–—─━] ?){3,}$|[—⸺⸻][-—]?$")
_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_LOOK_ALIKES = str.maketrans("’‘ʼ`´′“”‐‑–—−øłđħı", "''''''\"\"-----oldhi")
_THOUSANDS_OR_COMMA = re.compile(r"(?<!\w)\d{1,3}(?:,\d{3})+(?!\d)|(,)")


def tidy(line: str) -> str:
    """The line without stray spaces or a list bullet; empty if blank, a rule or a comment."""
    if len(line) > limits.LINE_CHARACTERS:
        message = f"A line can have at most {limits.LINE_CHARACTERS:,} characters."
        raise Refusal("too-long", message, "Split it into several lines.")
    line = _INVISIBLE.sub("", line).strip()
    if not line.startswith("#") and (found := CONTROL.search(line)):
        message = f"The line holds a control character (U+{ord(found[0]):04X})."
        hint = "Type it again as one line of plain text, in UTF-8."
        raise Refusal("control-character", message, hint)
    line = " ".join(line.split())
    text = _BULLET.sub("", line)
    return (
        "" if _SKIPPED.match(line) or _SKIPPED.match(text) else unicodedata.normalize("NFC", text)
    )


def is_comment(line: str) -> bool:
    """Or a blank line, or a rule."""
    return not line.strip() or bool(_SKIPPED.match(line.strip()))


def is_blank(text: str) -> bool:
    """Whether it holds nothing but spaces, controls, and marks with nothing to stand on."""
    return all(
        it in _FILLERS or unicodedata.category(it).startswith(("Z", "M", "Cc", "Cf"))
        for it in _RESERVED.sub("", text)
    )


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names and keywords are compared."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_LOOK_ALIKES))
    plain = unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", plain.casefold()))
    return " ".join(plain.split()).rstrip(".") or plain


def as_a_name(typed: str) -> str:
    return capwords(typed) if typed.islower() else typed


def curl_apostrophes(text: str) -> str:
    """So that one inside a name is not taken for a quotation mark."""
    return re.sub(r"(?<=\w)'(?=\w)", "’", text)


def first_word(text: str) -> tuple[str, str]:
    """The folded first word, and the rest as typed."""
    word, _, rest = text.strip().partition(" ")
    return fold(word), rest.strip()


def without_stop(text: str) -> str:
    """Drop the full stop that a phone adds."""
    return text.removesuffix(".").rstrip()


def items(text: str) -> list[str]:
    """Split at commas, except those inside an amount such as $1,200."""
    cuts = [found.start() for found in _THOUSANDS_OR_COMMA.finditer(text) if found[1]]
    bounds = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return [item for start, end in bounds if (item := text[start + 1 : end].strip())]


def split_at(keyword: str, text: str) -> tuple[str, str]:
    """Split at the first use of a keyword; the second part is empty if there is none."""
    before, *after = re.split(rf"(?i)(?:^|,? ){keyword}(?: |$)", text, maxsplit=1)
    return before.strip(), "".join(after).strip()


def unreadable(message: str, example: str) -> Refusal:
    return Refusal("unreadable", message, f"For example: {example}")
