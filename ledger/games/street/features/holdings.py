"""What a driver may spend or part with, given what is staked, and how things change hands."""

from collections.abc import Collection
from typing import Literal

from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.games.street.features.common import defined, follow_maximum, owned_car, see_sheet
from ledger.games.street.rulebook import StreetDraft
from ledger.games.street.state import Car, Driver, StreetState, free_copy
from ledger.model.errors import Refusal
from ledger.model.words import dollars


def stakes_of(state: StreetState, driver: Driver) -> list[Asset]:
    race = state.open_race
    return race.entrants[driver.id].stakes if race and driver.id in race.entrants else []


def owns(driver: Driver, asset: Asset) -> int:
    """How many of this mod, car or job the driver has."""
    held = {"mod": driver.all_mods(), "car": list(driver.cars), "job": driver.jobs}
    return held[asset.kind].count(asset.id)


def loose_mods(state: StreetState, driver: Driver) -> list[str]:
    """Those that can be sold or traded without a visit to the shop."""
    return driver.all_mods() if state.rule("sell-installed") == "yes" else driver.spares


def require_cash(draft: StreetDraft, driver: Driver, amount: int, what: str) -> None:
    staked = sum(stake.amount for stake in stakes_of(draft.state, driver))
    if amount and amount > driver.cash - staked:
        locked = f", of which {dollars(staked)} is staked" if staked else ""
        draft.object(
            "no-cash",
            f"{what} takes {dollars(amount)} and {driver.name} has {dollars(driver.cash)}{locked}. "
            "Cash never goes below $0.",
            "Work or sell something first, or settle for less.",
        )


def require_unstaked(state: StreetState, driver: Driver, asset: Asset) -> None:
    """The driver has one of these that no wager has locked."""
    if asset.kind == "car":
        owned_car(state, driver, asset.id)
    elif asset.kind == "mod":
        defined(state.catalog.mods, asset.id)
    else:
        defined(state.catalog.jobs, asset.id)
    name = state.asset_name(asset)
    if not owns(driver, asset):
        message = f"{driver.name} does not have the {asset.kind} {name}."
        raise Refusal("not-owned", message, see_sheet(driver))
    if owns(driver, asset) <= stakes_of(state, driver).count(asset):
        raise _staked(driver, name)


def require_mods_unlocked(draft: StreetDraft, driver: Driver) -> None:
    state = draft.state
    owed = any(debt.kind == "take" and debt.loser == driver.id for debt in state.debts)
    if owed or Asset("any mod") in stakes_of(state, driver):
        draft.object(
            "locked",
            f"{driver.name} staked any mod, so all their mods are locked until the winner picks.",
            f"After the race, settle it with: take MOD from {driver.name}",
        )


def require_off_track(state: StreetState, driver: Driver, car: Car) -> None:
    race = state.open_race
    if race and any(entrant.car == car.id for entrant in race.entrants.values()):
        message = f"{driver.name}'s {state.car_name(car)} is in the race."
        raise Refusal("racing", message, "Type this line once the race is over.")


def release(draft: StreetDraft, driver: Driver, asset: Asset, received: int = 0) -> None:
    """Check that a thing can be sold or traded, and make a mod a spare if it must be one.

    Spares `received` in the same deal do not count.
    """
    state = draft.state
    require_unstaked(state, driver, asset)
    staked = stakes_of(state, driver)
    if asset.kind == "car":
        car = driver.cars[asset.id]
        require_off_track(state, driver, car)
        if car.mods:
            require_mods_unlocked(draft, driver)
        for mod in car.mods:
            fitted = Asset("mod", mod)
            if owns(driver, fitted) - car.mods.count(mod) < staked.count(fitted):
                raise _staked(driver, state.catalog.mods[mod].name)
    elif asset.kind == "mod":
        require_mods_unlocked(draft, driver)
        if driver.spares.count(asset.id) - received <= staked.count(asset):
            _release_installed(draft, driver, asset)


def _release_installed(draft: StreetDraft, driver: Driver, asset: Asset) -> None:
    state = draft.state
    race = state.open_race
    racing = race.entrants[driver.id].car if race and driver.id in race.entrants else None
    cars = [car for car in driver.cars.values() if asset.id in car.mods]
    if not cars:
        raise _staked(driver, state.asset_name(asset))
    car = min(cars, key=lambda it: (it.id == racing, it.id != driver.last_car))
    name, car_name = state.asset_name(asset), state.car_name(car)
    if state.rule("sell-installed") == "no":
        draft.object(
            "installed",
            f"{name} is installed in {driver.name}'s {car_name}, and must be removed first.",
            f"Type `{driver.name}: tune remove {name} from {car_name}`, or `rule sell-installed "
            "yes`.",
        )
    require_off_track(state, driver, car)
    if Asset("car", car.id) in stakes_of(state, driver):
        raise _staked(driver, car_name)
    unbolt(draft, driver, car, asset.id)


def unbolt(draft: StreetDraft, driver: Driver, car: Car, mod: str, at_shop: bool = False) -> None:
    maximum = draft.state.stat(car, "durability")
    draft.emit(e.ModRemoved(driver.id, car.id, mod, at_shop))
    follow_maximum(draft, driver, car, maximum, "mod")


def hand_over(
    draft: StreetDraft,
    giver: Driver,
    taker: Driver,
    asset: Asset,
    why: Literal["trade", "stake", "take"],
    leaving: Collection[str] = (),
) -> None:
    """A car is numbered among the taker's cars, except those `leaving` in the same deal."""
    state, copy = draft.state, 1
    if asset.kind == "car":
        model = state.catalog.models[giver.cars[asset.id].model]
        staying = [state.car_name(car) for car in taker.cars.values() if car.id not in leaving]
        copy = free_copy(model.name, staying)
    draft.emit(e.HandedOver(giver.id, taker.id, asset, why, copy))


def surrender_mod(
    draft: StreetDraft, loser: Driver, winner: Driver, mod: str, why: Literal["stake", "take"]
) -> None:
    """Takes a spare if there is one; failing that, it prefers the car that raced."""
    if mod not in loser.spares:
        assert draft.state.race
        raced = draft.state.race.entrants[loser.id].car
        cars = [car for car in loser.cars.values() if mod in car.mods]
        unbolt(draft, loser, min(cars, key=lambda car: car.id != raced), mod)
    hand_over(draft, loser, winner, Asset("mod", mod), why)


def _staked(driver: Driver, name: str) -> Refusal:
    message = f"{driver.name}'s {name} is staked, and locked until the race ends."
    return Refusal("staked", message, "Pick something else, or wait for the finish.")
