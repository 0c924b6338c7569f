"""The games. Each folder has a `game` module with one `GAME`, loaded when it is first needed."""

from functools import cache
from importlib import import_module
from typing import Any

from ledger.games.game import Game

NAMES = ("street", "stride")


@cache
def load(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"ledger.games.{name}.game").GAME
    return game
