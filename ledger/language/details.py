"""Lists of labelled details: `skill 3, cash $500, job Courier`."""

import re
from collections.abc import Collection, Iterable, Mapping

from ledger.language.names import nearest
from ledger.language.text import fold, unreadable
from ledger.model.errors import Refusal, UnknownName

# An equals sign may follow the label, but `=SUM(A1)` is a name.
_LABELLED = re.compile(
    r"(\[r\]|[^\W\d]+(?:[-_][^\W\d]+)*)(?:=| =(?=[-+$ 0-9]))?[\s:]*(.*)", re.IGNORECASE
)
_VALUE = re.compile(r"[-+−–]?\$?[0-9]|\w+/\w")
_PRONOUNS_OR_CASH = re.compile(
    r"(?i)(?<![\w$])(?:(?:s?he|they|it|any|[xz]e|ey|fae) ?/ ?\w+|\$ ?[0-9][0-9,]*|[0-9]+\$)"
)
SHORT_FORMS = {"spd": "speed", "pwr": "power", "hdl": "handling", "dur": "durability"}
SHORT_FORMS |= {"sta": "stamina", "stm": "stamina", "tac": "tactics"}


def keyword(word: str) -> str:
    return SHORT_FORMS.get(fold(word), fold(word))


def labelled(item: str) -> tuple[str, str]:
    found = _LABELLED.fullmatch(item.strip())
    return (keyword(found[1]), found[2]) if found else (fold(item), "")


def name_and_details(text: str, labels: Collection[str]) -> tuple[str, str]:
    """Split at the colon or, without one, where words that no name would hold begin."""
    name, colon, details = text.partition(":")
    if colon:
        return name, details.strip()
    words = text.split()
    for index in range(1, len(words) - 1):
        # `Johnny Cash` and `Fast Car Eddie` are names; `Bo cash 50` and `Bo car Coupe, …` are not.
        label, value = keyword(words[index]), words[index + 1]
        if (
            label in labels
            and keyword(value) not in labels
            and ("," in text or _VALUE.match(value))
        ):
            return " ".join(words[:index]).rstrip(","), " ".join(words[index:])
    return text, ""


def player_and_details(text: str, labels: Collection[str], example: str) -> tuple[str, str]:
    """Only a colon makes pronouns or an amount part of a player's name."""
    name, details = name_and_details(text, labels)
    if ":" not in text and (found := _PRONOUNS_OR_CASH.search(name)):
        raise unreadable(f"“{found[0]}” is a detail: put it after the name and a colon.", example)
    return name, details


def read_details(
    parts: Iterable[str], once: Collection[str], example: str, repeatable: Collection[str] = ()
) -> dict[str, list[str]]:
    details: dict[str, list[str]] = {}
    for item in parts:
        label, value = labelled(item)
        if label not in once and label not in repeatable:
            raise unknown_word("detail", label, [*once, *repeatable])
        if not value:
            raise unreadable(f"“{label}” needs something after it.", example)
        if label in details and label in once:
            raise unreadable(f"“{label}” is given twice.", example)
        details.setdefault(label, []).append(value)
    return details


def single(details: Mapping[str, list[str]], label: str, default: str = "") -> str:
    return details.get(label, [default])[0]


def unknown_word(kind: str, word: str, known: Collection[str]) -> Refusal:
    close = nearest(fold(word), known) or nearest(fold(word).removesuffix("s"), known)
    hint = f"Did you mean {close}?" if close else f"Choose from: {', '.join(known)}."
    return UnknownName(kind, word, hint, close)
