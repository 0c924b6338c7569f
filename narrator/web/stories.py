"""The stories for the screens. They are slow, so they are told in a thread of their own."""

from base64 import b64encode
from typing import NamedTuple

from ledger.history.history import History
from ledger.history.view import GameView, View
from narrator.formats import card, chat, page, rendering, telling
from narrator.presenter import Presenter
from narrator.story.teller import Story, Teller


class Recap(NamedTuple):
    """`picture` is an image's address that holds the image, so it outlasts the laptop."""

    picture: str
    text: str


def _apart(view: GameView) -> Presenter:
    """With a history of its own, so that the game can go on meanwhile."""
    return Presenter(View(History(view.entries)))


def of_latest_race(view: GameView) -> Story | None:
    presenter = _apart(view)
    state, number = presenter.state, presenter.state.races_run
    if number and (race := presenter.view.race(number)).finished and race.turn >= state.turn - 1:
        return Teller(presenter.chronicle()).race(number)
    return None


def recap(view: GameView) -> Recap:
    presenter = _apart(view)
    told = telling.of_session(presenter, Teller(presenter.chronicle()), None)
    return Recap(f"data:image/png;base64,{b64encode(card.png(told)).decode()}", chat.message(told))


def so_far(view: GameView) -> str:
    presenter = _apart(view)
    told = page.story(telling.of_campaign(presenter, Teller(presenter.chronicle())))
    back = rendering.render("table/back.html.jinja", presenter)
    return told.replace("</body>", f"{back}</body>")
