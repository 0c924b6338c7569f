"""The setting, racers, turns and the end of the season."""

from ledger.errors import Refusal
from ledger.games.stride import commands as c
from ledger.games.stride import events as e
from ledger.games.stride import titles
from ledger.games.stride.content import (
    DATES,
    PRESEASON_TURNS,
    SPREAD,
    Content,
    Fixture,
    Series,
    Setting,
)
from ledger.games.stride.rules import resolution
from ledger.games.stride.rules.base import StrideDraft, decide
from ledger.games.stride.state import StrideState
from ledger.games.table import commands as shared
from ledger.games.table import rules as table
from ledger.games.table.events import GameEnded, PackLoaded, TitleAwarded, TurnStarted
from ledger.notation.text import fold

_SETTINGS = "Type `pack cyber-athletes`, `pack horses` or `pack patrons`."


@decide.on(c.Define)
def define(draft: StrideDraft, command: c.Define) -> None:
    _define(draft, command.item)


@decide.on(c.LoadPack)
def load_pack(draft: StrideDraft, command: c.LoadPack) -> None:
    draft.emit(PackLoaded(command.label))
    for item in command.items:
        _define(draft, item)


def _define(draft: StrideDraft, item: Content) -> None:
    state = draft.state
    table.require_running(state)
    if isinstance(item, Setting):
        if state.setting:
            message = f"A season has one setting, and this one's is {state.setting.name}."
            raise Refusal("second-setting", message, "To change it, `amend` the line that set it.")
    elif not state.setting:
        raise Refusal(
            "no-setting", "The season has no setting yet.", "First type: define setting NAME"
        )
    else:
        _require_fits(state, item)
    draft.emit(e.Defined(item))


def _require_fits(state: StrideState, item: Fixture | Series) -> None:
    if isinstance(item, Fixture):
        if len(state.calendar) >= len(DATES):
            raise Refusal("calendar-full", f"A season has {len(DATES)} dates.", "Drop this race.")
        taken = [fixture.name for fixture in state.calendar]
        in_place = item.date == len(state.calendar)
    else:
        taken = [series.name for series in state.series]
        in_place = max(item.dates) < len(state.calendar)
    if fold(item.name) in map(fold, taken):
        raise Refusal("name-taken", f"The calendar already has {item.name}.", "Pick another name.")
    if not in_place:
        raise Refusal("gone", "The calendar around it has changed.", "Enter this line again.")


@decide.on(c.Join)
def join(draft: StrideDraft, command: c.Join) -> None:
    state = draft.state
    table.require_seat(state, command.id, command.name)
    if tuple(sorted(command.stats)) != SPREAD:
        message = (
            f"A racer starts with the spread 2 3 3 4, not {' '.join(map(str, command.stats))}."
        )
        draft.object("spread", message, "For example: speed 4, stamina 3, power 3, tactics 2")
    who = command.id, command.name, command.pronouns
    draft.emit(e.RacerJoined(*who, command.stats, command.look, command.house, command.titles))
    if state.turn > 1:
        draft.emit(e.CatchUpChanged(command.id, min(state.turn - 1, PRESEASON_TURNS)))


@decide.on(shared.SetAway)
def set_away(draft: StrideDraft, command: shared.SetAway) -> None:
    table.set_away(draft, command)
    if command.away and not draft.state.resolved:
        if command.player in draft.state.plans:
            draft.emit(e.Withdrawn(command.player, "left"))
        resolution.resolve_if_complete(draft)


@decide.on(shared.NextTurn)
def next_turn(draft: StrideDraft, command: shared.NextTurn) -> None:
    state = draft.state
    number = table.next_turn_number(state, command)
    if not state.calendar:
        raise Refusal("no-setting", "A season needs a setting.", _SETTINGS)
    if number > state.planned_turns:
        raise Refusal("last-turn", f"{state.date} is the last date of the season.", "Type: end")
    resolution.resolve_regardless(draft)
    draft.emit(TurnStarted(number))


@decide.on(shared.EndGame)
def end_game(draft: StrideDraft, command: shared.EndGame) -> None:
    table.require_running(draft.state)
    resolution.resolve_regardless(draft)
    for title, holders in titles.holders(draft.state).items():
        for player in holders:
            draft.emit(TitleAwarded(player, title))
    draft.emit(GameEnded())
