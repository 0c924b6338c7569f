"""Content apart from any play: a pack on its own, or what a table has."""

from pathlib import Path
from typing import NamedTuple

from ledger import games
from ledger.games.common.packs import Pack
from ledger.history.view import GameView
from ledger.language.scope import Scope
from ledger.model.game import Game
from ledger.model.state import GameState


class Contents(NamedTuple):
    game: Game[GameState]
    state: GameState
    label: str
    about: str = ""


def of_pack(name: str) -> Contents:
    """Load the pack at an empty table, which checks it as a `pack` line would."""
    pack = Pack(name, Path())
    if pack.header.game not in games.NAMES:
        raise pack.refusal("game", f"it must be {' or '.join(games.NAMES)}")
    game = games.load(pack.header.game)
    empty = game.state_type()
    command = game.load_pack(Scope(empty, 1, folder=Path()), name)
    return Contents(game, game.decide(empty, command, 1).state, pack.header.name, pack.header.about)


def of_table(view: GameView) -> Contents:
    return Contents(view.game, view.state, view.game.pack_label(view.state))
