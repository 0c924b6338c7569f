"""The lines that carry a table's content, switches and drivers into a next run."""

from collections.abc import Iterator

from ledger.games.street.features.definitions import definition
from ledger.games.street.features.drivers import Join, played_by
from ledger.games.street.features.tuning import NewCar
from ledger.games.street.rulebook import spell
from ledger.games.street.state import StreetState


def lines(state: StreetState) -> Iterator[str]:
    yield from (f"rule {name} {value}" for name, value in state.rules.items())
    yield from (definition(state.catalog, item) for item in state.catalog.everything())
    for driver in state.players.values():
        join = Join(
            driver.id,
            driver.name,
            driver.pronouns,
            driver.look,
            driver.skill,
            max(driver.cash, 0),
            tuple(driver.jobs),
            tuple(NewCar(car.id, car.model) for car in driver.cars.values()),
            tuple(driver.titles),
        )
        yield spell(state, played_by(driver.person, join))
