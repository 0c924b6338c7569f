"""Finding a game's own part of the narrator, in the folder that has the game's name."""

from importlib import import_module
from typing import Any

from ledger.games.game import Game


def part(package: str, game: Game[Any], module: str) -> Any:
    return import_module(f"narrator.{package}.{game.name}.{module}")
