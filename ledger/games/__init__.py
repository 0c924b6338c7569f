"""The games, each loaded when it is first needed."""

from collections.abc import Callable
from functools import cache
from typing import cast

from ledger.language.game import SpokenGame
from ledger.model.state import GameState


def _street() -> object:
    from ledger.games.street.game import STREET

    return STREET


def _stride() -> object:
    from ledger.games.stride.game import STRIDE

    return STRIDE


_GAMES: dict[str, Callable[[], object]] = {"street": _street, "stride": _stride}
NAMES = tuple(_GAMES)


@cache
def load(name: str) -> SpokenGame[GameState]:
    """Common code hands a game only the states that it made, and reads only their shared part."""
    return cast(SpokenGame[GameState], _GAMES[name]())
