"""The first line, the turns and the end of the game."""

from ledger.games.common.features import campaign
from ledger.games.common.features.campaign import (
    EndGame,
    NextTurn,
    SetRule,
    StartGame,
    next_turn_number,
)
from ledger.games.common.features.players import Pass
from ledger.games.common.rules import require_running
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.content import RULEBOOK_CARDS
from ledger.games.street.features.aftermath import lapse_debts
from ledger.games.street.features.common import driver_of, require_no_race, take_action, waiting_for
from ledger.games.street.rulebook import StreetDraft, decide
from ledger.model.errors import Doubt, Refusal
from ledger.model.events import GameEnded, PassChanged, TitleAwarded, TurnStarted
from ledger.model.words import listed


@decide.on(StartGame)
def start_game(draft: StreetDraft, command: StartGame) -> None:
    campaign.start_game(draft, command)
    for card in RULEBOOK_CARDS:
        draft.emit(e.Defined(card))


@decide.on(SetRule)
def set_rule(draft: StreetDraft, command: SetRule) -> None:
    turn = draft.state.turn
    if command.name == "turns" and int(command.value) < turn:
        raise Refusal(
            "bad-switch", f"The game is already on turn {turn}.", "To stop now, type: end"
        )
    campaign.set_rule(draft, command)


@decide.on(NextTurn)
def next_turn(draft: StreetDraft, command: NextTurn) -> None:
    state = draft.state
    require_no_race(state)
    number = next_turn_number(state, command)
    if number > state.planned_turns:
        hint = f"Type `end` for the titles, or play on with `rule turns {number + 4}`."
        draft.object("last-turn", f"Turn {state.planned_turns} is the last one planned.", hint)
    if state.turn and (skipped := listed(map(state.name, waiting_for(state)))):
        draft.warnings.append(Doubt(f"Turn {state.turn} ends with no action from {skipped}."))
    draft.emit(TurnStarted(number))


@decide.on(Pass)
def pass_turn(draft: StreetDraft, command: Pass) -> None:
    driver = driver_of(draft.state, command.player)
    if draft.state.has_passed(driver.id):
        message = f"{driver.name} has already passed this turn."
        raise Refusal("no-change", message, "Start the next turn first: turn")
    take_action(draft, driver.id)
    draft.emit(PassChanged(driver.id, True))


@decide.on(EndGame)
def end_game(draft: StreetDraft, command: EndGame) -> None:
    state = draft.state
    require_running(state)
    require_no_race(state)
    lapse_debts(draft)
    for title, holders in titles.holders(state).items():
        for player in holders:
            draft.emit(TitleAwarded(player, title))
            if title == titles.MONEYBAGS:
                draft.emit(e.RespectChanged(player, titles.MONEYBAGS_RESPECT, "moneybags"))
    draft.emit(GameEnded())
