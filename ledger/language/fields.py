"""Changing one field of a command, whatever its game, so that the rest cannot be lost."""

from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.language.dice import Face, Total

T = TypeVar("T")

# Free text, which is no name of anything.
_WORDS = ("text", "place", "title", "why", "look", "house", "name")


def values(whole: object, owner: str = "") -> Iterator[tuple[str, object]]:
    """Each die, id and number in it, with the id of the player whose it is."""
    if isinstance(whole, Struct) and not isinstance(whole, Face | Total):
        owner = getattr(whole, "player", None) or owner
        for name, part in asdict(whole).items():
            if name not in _WORDS:
                yield from values(part, owner)
    elif isinstance(whole, tuple):
        for part in whole:
            yield from values(part, owner)
    else:
        yield owner, whole


def edited(whole: T, change: Callable[[object], object]) -> T:
    """With each of those values passed through `change`."""
    if isinstance(whole, Struct) and not isinstance(whole, Face | Total):
        parts = {name: it for name, it in asdict(whole).items() if name not in _WORDS}
        return cast(T, replace(whole, **{name: edited(it, change) for name, it in parts.items()}))
    if isinstance(whole, tuple):
        return cast(T, tuple(edited(it, change) for it in whole))
    return cast(T, change(whole))
