"""The shapes that all stored data has, and functions that are chosen by a value's type."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

C = TypeVar("C", contravariant=True)
R = TypeVar("R")
T = TypeVar("T")


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Part of the file format: field names and defaults are fixed for good.

    It can hold no cycle, so the garbage collector is spared from tracking it.
    """


class Command(Stored, frozen=True):
    """What a line asks for, with names bound to ids. Its tag is "name/version"."""

    @property
    def actor(self) -> str | None:
        """The player whose line it is, if it is not the table's."""
        return getattr(self, "speaker", None) or getattr(self, "player", None)


class Event(Stored, frozen=True):
    """Something that happened. Its tag is "name/version"."""

    def gravity(self, playing: bool) -> str:
        """What it does, if that is too much to take from table talk without asking."""
        return ""


class Mutable(Struct, kw_only=True):
    """A part of a game's state that events change in place."""


# Lists and sets hold only what is immutable. Looking a type up is quicker than `isinstance`.
_FLAT, _NESTED = {list, set}, (dict, Mutable)
_ATOMS = {str, int, bool, tuple, type(None)}


def clone(value: T) -> T:
    """A copy that shares only what is immutable. Far quicker than `deepcopy`."""
    twin: T = value.__copy__() if isinstance(value, Mutable) else value.copy()  # type: ignore[attr-defined]
    if isinstance(value, Mutable):
        for name in value.__struct_fields__:
            if (kind := type(part := getattr(value, name))) in _FLAT:
                setattr(twin, name, part.copy())
            elif kind not in _ATOMS and isinstance(part, _NESTED):
                setattr(twin, name, clone(part))
    # A dict holds one kind of thing.
    elif twin and isinstance(twin, dict) and isinstance(next(iter(twin.values())), Mutable):
        for key, part in twin.items():
            twin[key] = clone(part)
    return twin


class Dispatch(Generic[C, R]):
    """A function of (context, value) with one case for each type of value."""

    def __init__(self, inherited: "Dispatch[C, R] | None" = None) -> None:
        self.cases: dict[type, Callable[..., R]] = dict(inherited.cases if inherited else {})

    def on(self, *types: type) -> Callable[[Callable[[C, T], R]], Callable[[C, T], R]]:
        def register(case: Callable[[C, T], R]) -> Callable[[C, T], R]:
            self.cases.update(dict.fromkeys(types, case))
            return case

        return register

    def __call__(self, context: C, value: object) -> R:
        return self.cases[type(value)](context, value)
