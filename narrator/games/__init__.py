"""Each game's presenter, loaded when it is first needed."""

from collections.abc import Callable

from ledger.history.view import GameView
from ledger.model.state import GameState
from narrator.presenter import Presenter

PresenterType = type[Presenter[GameState]]


def _street() -> PresenterType:
    from narrator.games.street.presenter import StreetPresenter

    return StreetPresenter


def _stride() -> PresenterType:
    from narrator.games.stride.presenter import StridePresenter

    return StridePresenter


PRESENTERS: dict[str, Callable[[], PresenterType]] = {"street": _street, "stride": _stride}


def presenter(view: GameView) -> Presenter[GameState]:
    return PRESENTERS[view.game.name]()(view)
