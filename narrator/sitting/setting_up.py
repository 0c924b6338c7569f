"""The questions that start a campaign."""

from collections.abc import Callable
from pathlib import Path

import ledger.games
from ledger import Campaign, LedgerError, Refusal
from ledger.core import limits
from ledger.notation.names import new_name
from ledger.store.naming import path_for
from narrator import games
from narrator.messages import Findings, Message, explained
from narrator.reports.answers import answered
from narrator.talk import Desk, Dropped, Talk, agrees, ask, choose


def begin(
    path: Path | None, game: str | None, title: str | None, begun: Callable[[Campaign], None]
) -> Talk[None]:
    if not game:
        full_names = [ledger.games.load(name).full_name for name in ledger.games.NAMES]
        game = ledger.games.NAMES[(yield from choose("Which game?", full_names))]
    while True:
        name = title or (yield from ask("What shall the campaign be called?", "Friday Night"))
        try:
            campaign = Campaign.create(path or path_for(name))
            recorded = campaign.record(f"game {game} {name}")
            break
        except LedgerError as error:
            if path or title:
                raise
            yield from explained(error)
    yield from answered(games.presenter(campaign.view()), recorded)
    begun(campaign)


def interview(desk: Desk) -> Talk[bool]:
    """Set the game up and seat its players. True if they want to play at once."""
    presenter = games.presenter(desk.campaign.view())
    saved = f"Saved in {desk.campaign.path}. `rivercity play` picks it up."
    try:
        yield from presenter.ask_game(desk)
        yield from _seat_players(desk)
        yield Message("The rulings that most change a game (`help rules` has them all):")
        for default, other_way in presenter.rulings:
            yield from (Message(f"- {default}"), Message(other_way, "  "))
        play_now = yield from agrees("Play now?", "y")
    except Dropped:
        raise Findings([f"Stopped. {saved}"]) from None
    yield Message(saved)
    return play_now


def _seat_players(desk: Desk) -> Talk[None]:
    noun = desk.campaign.history.state.player_noun
    while (seated := len(desk.campaign.history.state.players)) < limits.PLAYERS:
        way_out = " (Enter if that is everyone)" if seated else ""
        if not (name := (yield from ask(f"Name of {noun} {seated + 1}?{way_out}"))):
            return
        try:
            name = new_name(name, noun)
            pronouns = yield from ask("Pronouns?", "they/them")
            details = yield from games.presenter(desk.campaign.view()).ask_details()
            yield from desk.enter(f"{noun} {name}: pronouns {pronouns}, {details}")
        except Refusal as refusal:
            yield from explained(refusal)
