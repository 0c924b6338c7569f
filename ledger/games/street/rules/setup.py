"""From `race` to the start line: the field, the course, scenes and wagers."""

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street.rules import hands, holdings
from ledger.games.street.rules.aftermath import lapse_debts
from ledger.games.street.rules.base import (
    StreetDraft,
    decide,
    defined,
    driver_of,
    open_race,
    owned_car,
    require_no_race,
    see_sheet,
    take_action,
)
from ledger.games.street.state import STRANGER, Driver, Race
from ledger.words import counted

LONE_LEGS = 4


@decide.on(c.OpenRace)
def open_new_race(draft: StreetDraft, command: c.OpenRace) -> None:
    state = draft.state
    require_no_race(state)
    for seat in command.seats:
        driver = take_action(draft, seat.player)
        car = owned_car(state, driver, seat.car)
        if car.wrecked:
            name = state.car_name(car)
            message = (
                f"{driver.name}'s {name} is Wrecked, and cannot race until it is fully repaired."
            )
            hint = f"Race another car, or type: {driver.name}: repair {name}"
            raise Refusal("wrecked", message, hint)
    if state.last_raced_turn == state.turn:
        message = "A turn has one race, for all who want it, and this turn's has been run."
        draft.object("second-race", message, "Start the next turn first: turn")
    lapse_debts(draft)
    stranger = (c.Seat(STRANGER, ""),) if len(command.seats) == 1 else ()
    draft.emit(e.RaceOpened(command.seats + stranger, command.place))


def _in_setup(draft: StreetDraft, what: str) -> Race:
    race = open_race(draft.state)
    if race.phase != "setup":
        message = f"The race has started, and {what} before the start roll."
        raise Refusal("started", message, "If it was only forgotten, `insert` it before `start`.")
    return race


@decide.on(c.SetCourse)
def set_course(draft: StreetDraft, command: c.SetCourse) -> None:
    race = _in_setup(draft, "the course is set")
    for leg in command.legs:
        if leg.card:
            defined(draft.state.catalog.cards, leg.card)
    legs, drivers = len(command.legs), len(race.drivers)
    if drivers == 1 and legs != LONE_LEGS:
        message = f"A lone driver's course has {LONE_LEGS} legs, and this one has {legs}."
        draft.object("course-length", message, f"Name {LONE_LEGS} cards.")
    if legs % drivers:
        fewer = legs - legs % drivers
        options = f"{fewer} or {fewer + drivers}" if fewer else drivers
        message = (
            f"The number of legs must divide by the number of drivers: {counted(legs, 'leg')} "
            f"for {drivers}."
        )
        draft.object("course-length", message, f"Name {options} cards.")
    hands.drafted(draft, race, command.legs)
    draft.emit(e.CourseSet(command.legs))


@decide.on(c.PlayScene)
def play_scene(draft: StreetDraft, command: c.PlayScene) -> None:
    for player in command.players:
        driver_of(draft.state, player)
    race = draft.state.open_race
    under_way = race and race.phase != "setup" and set(command.players) & set(race.drivers)
    if under_way:
        message = "The race has started, and its scenes come before the start roll."
        draft.object("started", message, "If it was only forgotten, `insert` it before `start`.")
    draft.emit(e.ScenePlayed(command.id, command.players, command.place, command.text))
    if under_way:
        draft.emit(e.SceneCounted(command.id))


@decide.on(c.Wager)
def wager(draft: StreetDraft, command: c.Wager) -> None:
    race = _in_setup(draft, "wagers are placed")
    if STRANGER in race.entrants:
        raise Refusal("lone-wager", "There is no wager against the Stranger.", "Go on to `start`.")
    for player in [command.player] if command.player else race.drivers:
        driver = driver_of(draft.state, player)
        if player not in race.entrants:
            raise Refusal(
                "not-racing", f"{driver.name} is not in this race.", "Only its drivers wager."
            )
        for stake in command.stakes:
            _require_stakeable(draft, driver, stake)
            draft.emit(e.WagerPlaced(player, stake))


def _require_stakeable(draft: StreetDraft, driver: Driver, stake: c.Asset) -> None:
    if stake.kind == "cash":
        holdings.require_cash(draft, driver, stake.amount, "This wager")
    elif stake.kind != "any mod":
        holdings.require_unstaked(draft.state, driver, stake)
    if stake.kind in ("mod", "any mod"):
        staked = [
            it for it in holdings.stakes_of(draft.state, driver) if it.kind in ("mod", "any mod")
        ]
        if len(driver.all_mods()) <= len(staked):
            raise Refusal(
                "not-owned", f"{driver.name} has no mod left to stake.", see_sheet(driver)
            )


@decide.on(c.Cancel)
def cancel(draft: StreetDraft, command: c.Cancel) -> None:
    if open_race(draft.state).phase != "setup":
        message = "The race has started, so it cannot be called off."
        raise Refusal("started", message, "A driver can leave it with: NAME: forfeit")
    draft.emit(e.RaceCancelled())


def line_up(draft: StreetDraft, race: Race) -> None:
    """What the start roll makes final: the cards played and the scenes that count."""
    if not race.course:
        raise Refusal("no-course", "The race has no course yet.", "First type: course CARD, CARD")
    for player, cards in hands.drafted(draft, race, race.course).items():
        draft.emit(e.CardsPlayed(player, tuple(cards)))
    draft.emit(e.RaceStarted())
    for scene_id, scene in list(draft.state.scenes.items()):
        racers = sum(player in race.entrants for player in scene.players)
        if racers >= (1 if scene.in_setup else 2):
            draft.emit(e.SceneCounted(scene_id))
