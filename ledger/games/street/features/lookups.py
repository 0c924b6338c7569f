"""The names that Street lines look up."""

from collections.abc import Collection

from ledger.games.street.rulebook import StreetScope
from ledger.language.names import Names, by_id
from ledger.model.errors import Refusal
from ledger.model.words import listed


def mods(scope: StreetScope, likely: Collection[str] = ()) -> Names[str]:
    hint = "A new one needs: define mod NAME: speed +1, value $100"
    return by_id("mod", scope.state.catalog.mods, hint, likely)


def cards(scope: StreetScope) -> Names[str]:
    return by_id(
        "card", scope.state.catalog.cards, "A new one needs: define card NAME: speed handling"
    )


def models(scope: StreetScope) -> Names[str]:
    hint = "A new one needs: define vehicle NAME: speed 4, power 4, handling 4, durability 3"
    return by_id("vehicle", scope.state.catalog.models, hint)


def jobs(scope: StreetScope, likely: Collection[str] = ()) -> Names[str]:
    return by_id("job", scope.state.catalog.jobs, "A new one needs: define job NAME: $150", likely)


def garage(scope: StreetScope, player: str) -> dict[str, str]:
    """The player's cars: name to id."""
    state = scope.state
    return {state.car_name(car): car.id for car in state.players[player].cars.values()}


def cars(scope: StreetScope, player: str, names: dict[str, str] | None = None) -> Names[str]:
    return Names(f"car of {scope.state.name(player)}'s", (names or garage(scope, player)).items())


def current_car(scope: StreetScope, player: str, how_to_name: str) -> str:
    driver = scope.state.players[player]
    if driver.current_car:
        return driver.current_car.id
    if not driver.cars:
        raise Refusal(
            "no-car", f"{driver.name} has no car.", f"First type: {driver.name}: tune buy VEHICLE"
        )
    names = list(garage(scope, player))
    message = f"{driver.name} has {listed(names)}, and none of them is the current car."
    raise Refusal("which-car", message, f"Name one: {how_to_name} {names[0]}")
