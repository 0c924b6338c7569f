"""The turns and the end of the season."""

from ledger.games.common.features.campaign import EndGame, NextTurn, next_turn_number
from ledger.games.common.rules import require_running
from ledger.games.stride import titles
from ledger.games.stride.features import resolution
from ledger.games.stride.rulebook import StrideDraft, decide
from ledger.model.errors import Refusal
from ledger.model.events import GameEnded, TitleAwarded, TurnStarted

_SETTINGS = "Type `pack cyber-athletes`, `pack horses` or `pack patrons`."


@decide.on(NextTurn)
def next_turn(draft: StrideDraft, command: NextTurn) -> None:
    state = draft.state
    number = next_turn_number(state, command)
    if not state.calendar:
        raise Refusal("no-setting", "A season needs a setting.", _SETTINGS)
    if number > state.planned_turns:
        raise Refusal("last-turn", f"{state.date} is the last date of the season.", "Type: end")
    resolution.resolve_regardless(draft, doubting=True)
    draft.emit(TurnStarted(number))


@decide.on(EndGame)
def end_game(draft: StrideDraft, command: EndGame) -> None:
    require_running(draft.state)
    resolution.resolve_regardless(draft, doubting=False)
    for title, holders in titles.holders(draft.state).items():
        for player in holders:
            draft.emit(TitleAwarded(player, title))
    draft.emit(GameEnded())
