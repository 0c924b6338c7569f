"""Whom a line means by `I`, `he` or `she`."""

import re

from narrator.conversation.hearing import Hearing
from narrator.talk import Talk, choose

_MYSELF = re.compile(r"(?i)\b(?:i(?:['’]?m|['’]ll|['’]ve)?|me|mine)\b(?!['’])")
_SOMEONE = re.compile(r"(?i)\b(s?he)(?:['’](?:s|ll))?\b")


class Pronouns:
    def __init__(self) -> None:
        self._myself = ""

    def named(self, hearing: Hearing, text: str) -> Talk[str]:
        """The text with a name in it, if only that keeps it from being read."""
        someone = _SOMEONE.search(text)
        if not (_MYSELF.search(text) or someone) or hearing.is_understood(text):
            return text
        if someone and not _MYSELF.search(text):
            return (yield from _third_person(hearing, text, someone))
        named = (it for it in hearing.players if it not in hearing.named_in(text))
        lines = {it: _MYSELF.sub(it.replace("\\", r"\\"), text) for it in named}
        names = [name for name, line in lines.items() if hearing.reads(line)]
        if names and self._myself not in hearing.players:
            self._myself = hearing.players[(yield from choose("Which are you?", hearing.players))]
        return lines[self._myself] if self._myself in names else text


def _third_person(hearing: Hearing, text: str, found: re.Match[str]) -> Talk[str]:
    """Never of a line that has named somebody whom it could be."""
    lines = {
        name: f"{text[: found.start()]}{name}{text[found.end() :]}"
        for name in hearing.going_by(found[1].lower())
    }
    if lines.keys() & hearing.named_in(text):
        return text
    names = [name for name, line in lines.items() if hearing.reads(line)]
    names = [it for it in names if hearing.is_owed(lines[it])] or names
    names.sort(key=lambda it: it not in hearing.waiting)
    if names[1:]:
        return lines[names[(yield from choose(f"Who is “{found[1]}”?", names))]]
    return lines[names[0]] if names else text
