"""What a game is waiting for."""

from typing import NamedTuple


class Owed(NamedTuple):
    """`words` ask for it; a bare answer after `opening` makes the line that settles it."""

    words: str
    opening: str = ""
    example: str = ""
