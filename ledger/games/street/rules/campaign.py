"""Content, drivers, turns and the end of the game."""

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.content import (
    KIND_NAMES,
    RULEBOOK_CARDS,
    Card,
    Content,
    Model,
    require_room,
)
from ledger.games.street.rules.actions import acquire
from ledger.games.street.rules.aftermath import lapse_debts
from ledger.games.street.rules.base import (
    StreetDraft,
    decide,
    defined,
    follow_maximum,
    require_no_race,
)
from ledger.games.table import commands as shared
from ledger.games.table import rules as table
from ledger.games.table.events import GameEnded, PackLoaded, TitleAwarded, TurnStarted
from ledger.notation.text import fold


@decide.on(shared.StartGame)
def start_game(draft: StreetDraft, command: shared.StartGame) -> None:
    table.start_game(draft, command)
    for card in RULEBOOK_CARDS:
        draft.emit(e.Defined(card))


@decide.on(c.Define)
def define(draft: StreetDraft, command: c.Define) -> None:
    item, catalog = command.item, draft.state.catalog
    if {"checks", "mods"} & set(command.omits):  # It cannot stand without the earlier one.
        defined(catalog.shelf(type(item)), item.id)
    _define(draft, item, command.omits)


@decide.on(c.DefineWhole)
def define_whole(draft: StreetDraft, command: c.DefineWhole) -> None:
    _define(draft, command.item)


@decide.on(c.LoadPack)
def load_pack(draft: StreetDraft, command: c.LoadPack) -> None:
    draft.emit(PackLoaded(command.label))
    for item in command.items:
        _define(draft, item)


def _define(draft: StreetDraft, item: Content, omits: tuple[str, ...] = ()) -> None:
    state = draft.state
    item = state.catalog.completed(item, omits)
    if isinstance(item, Model) and "mods" not in omits:
        require_room(item)
    others = state.catalog.shelf(type(item)).values()
    if any(fold(other.name) == fold(item.name) and other.id != item.id for other in others):
        message = f"There is already a {KIND_NAMES[type(item)]} called {item.name}."
        raise Refusal("name-taken", message, "Drop one of the two, or enter this one again.")
    if isinstance(item, Card | Model):
        for mod in item.mods:
            defined(state.catalog.mods, mod)
    cars = [(it, car) for it in state.players.values() for car in it.cars.values()]
    maximums = [state.stat(car, "durability") for _, car in cars]
    draft.emit(e.Defined(item))
    for (driver, car), maximum in zip(cars, maximums, strict=True):
        follow_maximum(draft, driver, car, maximum, "redefined")


@decide.on(c.Join)
def join(draft: StreetDraft, command: c.Join) -> None:
    table.require_seat(draft.state, command.id, command.name)
    _require_not_stranger(command.name)
    for job in command.jobs:
        defined(draft.state.catalog.jobs, job)
    who = command.id, command.name, command.pronouns, command.look
    draft.emit(e.DriverJoined(*who, command.skill, command.cash, command.jobs, command.titles))
    for car in command.cars:
        acquire(draft, draft.state.players[command.id], car, bought=False)


@decide.on(shared.Rename)
def rename(draft: StreetDraft, command: shared.Rename) -> None:
    _require_not_stranger(command.name)
    table.rename(draft, command)


def _require_not_stranger(name: str) -> None:
    if fold(name) == "stranger":
        message = "The Stranger is whoever a lone driver races, and no player may take the name."
        raise Refusal("name-taken", message, "Pick another name.")


@decide.on(shared.SetAway)
def set_away(draft: StreetDraft, command: shared.SetAway) -> None:
    race = draft.state.open_race
    if race and command.away and command.player in race.running:
        name = draft.state.name(command.player)
        way_out = "cancel" if race.phase == "setup" else f"{name}: forfeit"
        raise Refusal("racing", f"{name} is in the race.", f"Finish it, or first type: {way_out}")
    table.set_away(draft, command)


@decide.on(shared.SetRule)
def set_rule(draft: StreetDraft, command: shared.SetRule) -> None:
    turn = draft.state.turn
    if command.name == "turns" and int(command.value) < turn:
        raise Refusal(
            "bad-switch", f"The game is already on turn {turn}.", "To stop now, type: end"
        )
    table.set_rule(draft, command)


@decide.on(shared.NextTurn)
def next_turn(draft: StreetDraft, command: shared.NextTurn) -> None:
    state = draft.state
    require_no_race(state)
    number = table.next_turn_number(state, command)
    if number > state.planned_turns:
        draft.object(
            "last-turn",
            f"Turn {state.planned_turns} is the last one planned.",
            f"Type `end` for the titles, or play on with `rule turns {number + 4}`.",
        )
    draft.emit(TurnStarted(number))


@decide.on(shared.EndGame)
def end_game(draft: StreetDraft, command: shared.EndGame) -> None:
    state = draft.state
    table.require_running(state)
    require_no_race(state)
    lapse_debts(draft)
    for title, holders in titles.holders(state).items():
        for player in holders:
            draft.emit(TitleAwarded(player, title))
            if title == titles.MONEYBAGS:
                draft.emit(e.RespectChanged(player, titles.MONEYBAGS_RESPECT, "moneybags"))
    draft.emit(GameEnded())
