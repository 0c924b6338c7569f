"""A driver's phone away from the track: tuning, repairs, sales and trades."""

from collections.abc import Iterator

from ledger.games.street.events import Asset
from ledger.games.street.features.dealing import Sell, Trade
from ledger.games.street.features.holdings import loose_mods
from ledger.games.street.features.repairs import Repair
from ledger.games.street.features.tuning import (
    INSTALL_FEE,
    REMOVAL_FEE,
    Buy,
    NewCar,
    Refit,
    Tune,
    cars_for_sale,
)
from ledger.games.street.game import STREET
from ledger.games.street.state import Driver, StreetState
from ledger.history.view import View
from ledger.model.kinds import Command
from ledger.model.words import dollars
from narrator.controls import Button, Control, Field, Filled, fixed, missing

_NEW_CAR = "new"


def repairs(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    each = {view.state.car_name(it): Repair(driver.id, it.id) for it in driver.cars.values()}
    if buttons := [fixed(f"Repair the {car}", it) for car, it in each.items() if view.allows(it)]:
        yield Control(f"repair-{view.state.turn}", "Repair", buttons)


def tuning(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    """A field for the car to buy, and one for each mod."""
    state, cars = view.state, driver.cars.values()
    on_sale = {
        it.name if it.price is None else f"{it.name}, {dollars(it.price)}": it.id
        for it in state.catalog.models.values()
        if (it.price or 0) <= driver.cash
    }
    buy = Field("choice", "Buy", on_sale)
    places = {state.car_name(it): it.id for it in cars}
    places["the car you buy"] = _NEW_CAR
    unlisted = Field[str]("text", "Or buy another car, by the name on its card")
    fee = {
        "install": dollars(INSTALL_FEE),
        "remove": dollars(REMOVAL_FEE),
        "move": dollars(INSTALL_FEE + REMOVAL_FEE),
    }
    mods: list[Field[tuple[Refit, ...]]] = []
    for car in cars:
        for mod in car.mods:
            out = Refit(car.id, remove=mod)
            options = {f"Remove, for {fee['remove']}": (out,)} | {
                f"Move to {name}, for {fee['move']}": (out, Refit(it, install=mod))
                for name, it in places.items()
                if it != car.id
            }
            label = f"{state.catalog.mods[mod].name}, in the {state.car_name(car)}"
            mods.append(Field("choice", label, options))
    for mod in driver.spares:
        options = {
            f"Install on {name}, for {fee['install']}": (Refit(it, install=mod),)
            for name, it in places.items()
        }
        mods.append(Field("choice", f"{state.catalog.mods[mod].name}, spare", options))

    def tune(form: Filled) -> Command:
        refits, new = [it for field in mods for it in form.get(field) or ()], form.scope.new_id(1)
        needs_a_car = any(it.car == _NEW_CAR for it in refits) or not refits
        bought = []
        if form.text(unlisted) and not form.text(buy):
            model = cars_for_sale(STREET.scoped(form.scope)).find(form.words(unlisted))
            bought = [Buy(NewCar(new, model))]
        elif needs_a_car or form.text(buy):
            bought = [Buy(NewCar(new, form[buy]))]
        # Mods come out first, to make room.
        refits.sort(key=lambda it: bool(it.install))
        fitted = (Refit(new, None, it.install) if it.car == _NEW_CAR else it for it in refits)
        return Tune(driver.id, (*bought, *fitted))

    fields = [*([buy] if on_sale else []), unlisted, *mods]
    yield Control(f"tune-{state.turn}", "Tune", [Button("Tune", tune)], fields, False)


def assets(state: StreetState, driver: Driver) -> dict[str, Asset]:
    owned = [
        *(Asset("mod", it) for it in driver.all_mods()),
        *(Asset("car", it) for it in driver.cars),
        *(Asset("job", it) for it in driver.jobs),
    ]
    return {f"{it.kind} {state.asset_name(it)}": it for it in owned}


def _chosen(form: Filled, thing: Field[Asset], cash: Field[int]) -> tuple[Asset, ...]:
    money = Asset("cash", amount=amount) if (amount := form.dollars(cash)) else None
    return tuple(it for it in (form.get(thing), money) if it)


def dealing(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    state, me = view.state, driver.id
    own = _tradeable(state, driver)
    if goods := {name: it for name, it in own.items() if it.kind != "job"}:
        what = Field("choice", "What", goods)
        price = Field[int]("number", "For a car, the price agreed")
        sell = Button("Sell it", lambda form: Sell(me, form[what], form.dollars(price) or None))
        yield Control("sell", "Sell to the shop", [sell], [what, price], False)
    for other in (state.players[it] for it in state.present() if it != me):
        yield _trade(driver, other, own, _tradeable(state, other))


def _tradeable(state: StreetState, driver: Driver) -> dict[str, Asset]:
    loose, owned = loose_mods(state, driver), assets(state, driver).items()
    return {name: it for name, it in owned if it.kind != "mod" or it.id in loose}


def _trade(
    driver: Driver, other: Driver, own: dict[str, Asset], theirs: dict[str, Asset]
) -> Control:
    gives = Field("choice", "You give", own), Field[int]("number", "And dollars")
    gets = Field("choice", "You get", theirs), Field[int]("number", "And dollars back")

    def offer(form: Filled) -> Command:
        if not (given := _chosen(form, *gives)):
            raise missing(gives[0])
        return Trade(driver.id, other.id, given, _chosen(form, *gets))

    button = Button("Offer the trade", offer)
    return Control(
        f"trade-{other.id}", f"Trade with {other.name}", [button], [*gives, *gets], False
    )
