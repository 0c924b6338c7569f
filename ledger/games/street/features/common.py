"""What several Street rules ask or do."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from ledger.games.common.rules import require_players, require_running, require_turn
from ledger.games.street import events as e
from ledger.games.street.rulebook import StreetDraft
from ledger.games.street.state import Car, Driver, LiveRace, StreetState
from ledger.language.dice import Miscount
from ledger.model.errors import Refusal
from ledger.model.events import PassChanged

T = TypeVar("T")


def driver_of(state: StreetState, player: str) -> Driver:
    require_running(state)
    require_players(state, player)
    return state.players[player]


def defined(shelf: Mapping[str, T], item: str) -> T:
    """A correction can take away a definition that later lines use."""
    if item not in shelf:
        raise Refusal("gone", "It uses something that is not defined.", "Drop or change it.")
    return shelf[item]


def owned_car(state: StreetState, driver: Driver, car: str) -> Car:
    if car not in driver.cars:
        raise Refusal("not-owned", f"{driver.name} does not own that car.", see_sheet(driver))
    return driver.cars[car]


def see_sheet(driver: Driver) -> str:
    return f"`sheet {driver.name}` shows what there is."


def open_race(state: StreetState) -> LiveRace:
    if not state.open_race:
        over = "The race is over." if state.race and state.race.turn == state.turn else ""
        raise Refusal("no-race", over or "No race is open.", "Open one with: race NAME, NAME")
    return state.open_race


def require_no_race(state: StreetState) -> None:
    if race := state.open_race:
        way_out = "`cancel`" if race.phase == "setup" else "`NAME: forfeit`"
        raise (Miscount if race.is_fixed else Refusal)(
            "race-open",
            "A race is still open.",
            f"Finish it (the next roll is `{race.next_round}`), or type {way_out}.",
        )


def waiting_for(state: StreetState) -> list[str]:
    idle = (player for player in state.present() if not state.players[player].actions)
    return [player for player in idle if not state.has_passed(player)]


def take_action(draft: StreetDraft, player: str) -> Driver:
    require_turn(draft, player)
    driver = draft.state.players[player]
    if driver.actions:
        draft.object(
            "second-action",
            f"{driver.name} already {driver.actions[0]} this turn, and a driver has one action a "
            "turn.",
            "Start the next turn first: turn",
        )
    if draft.state.has_passed(player):
        draft.emit(PassChanged(player, False))
    return driver


def achieve(draft: StreetDraft, driver: Driver, title: str) -> None:
    if title not in driver.feats:
        draft.emit(e.FeatAchieved(driver.id, title))


def follow_maximum(
    draft: StreetDraft,
    driver: Driver,
    car: Car,
    old_maximum: int,
    why: Literal["mod", "redefined", "adjust"],
) -> None:
    """Durability moves with its maximum, though not below 1; a wreck's is only capped."""
    maximum = draft.state.stat(car, "durability")
    moved = car.durability if car.wrecked else max(car.durability + maximum - old_maximum, 1)
    if change := min(moved, maximum) - car.durability:
        draft.emit(e.DurabilityChanged(driver.id, car.id, change, why))
