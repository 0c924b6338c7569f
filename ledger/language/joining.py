"""Reading what people say when they are asked who is playing, and about each of them."""

import re

from ledger.language.details import labelled
from ledger.language.matcher import Matcher
from ledger.language.text import items
from ledger.model.state import GameState

# By label, as in {"cash": "$500"}.
Details = dict[str, str]

_BETWEEN_NAMES = re.compile(r"(?i)\s*(?:(?:;|,(?!\d{3}))(?: and\b| plus\b)?|\s(?:and|&|plus)\s)\s*")
# A name ends at a colon, or where pronouns or money begin.
_DETAILED = re.compile(r"([^:/$]+?)(?::\s*|[,\s]+(?=\(?\w+/\w|\$\d))(.*)")
_QUOTED = re.compile(r"[\"“'‘](.*)[\"”'’]")


def newcomers(matcher: Matcher[GameState], answer: str) -> list[tuple[str, str]]:
    """Each name, with whatever was said about them."""
    if quoted := _QUOTED.fullmatch(answer):
        return [(quoted[1], "")]
    found: list[tuple[str, str]] = []
    for part in filter(None, _BETWEEN_NAMES.split(matcher.meaning(answer, "names-answer"))):
        is_about_the_last = found and (found[-1][1] or "/" in part) and details(matcher, part)
        if is_about_the_last:
            name, said = found.pop()
            found.append((name, f"{said}, {part}".lstrip(", ")))
        elif detailed := _DETAILED.fullmatch(part):
            found.append((detailed[1], detailed[2]))
        else:
            found.append((part, ""))
    return found


def details(matcher: Matcher[GameState], answer: str) -> Details:
    """Empty unless every word of it is about a player."""
    return labelled_items("".join(matcher.meanings(answer, "details-answer")[:1]))


def labelled_items(text: str) -> Details:
    return dict(map(labelled, items(text)))
