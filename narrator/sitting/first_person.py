"""Who is at the keyboard, for a line such as `Tobias and I race`."""

import re

from ledger.notation.text import fold
from narrator.sitting.hearing import Hearing
from narrator.talk import Talk, choose

_MYSELF = re.compile(r"(?i)\b(?:i(?:['’]?m|['’]ll|['’]ve)?|me)\b(?!['’])")


class FirstPerson:
    def __init__(self) -> None:
        self._name = ""

    def named(self, hearing: Hearing, text: str) -> Talk[str]:
        """The text with their name in it, if only that keeps it from being read. Asks once."""
        if not _MYSELF.search(text) or hearing.is_understood(text):
            return text
        named = (it for it in hearing.players if fold(it) not in fold(text))
        lines = {it: _MYSELF.sub(it.replace("\\", r"\\"), text) for it in named}
        names = [name for name, line in lines.items() if hearing.reads(line)]
        if names and self._name not in hearing.players:
            self._name = hearing.players[(yield from choose("Which are you?", hearing.players))]
        return lines[self._name] if self._name in names else text
