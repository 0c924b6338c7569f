"""The lines that carry a table's content, switches and drivers into a next run."""

from collections.abc import Iterator

from ledger.games.street.commands import Join, NewCar
from ledger.games.street.spelling import definition, spell
from ledger.games.street.state import StreetState


def lines(state: StreetState) -> Iterator[str]:
    yield from (f"rule {name} {value}" for name, value in state.rules.items())
    yield from (definition(state.catalog, item) for item in state.catalog.everything())
    for it in state.players.values():
        cars = tuple(NewCar(car.id, car.model) for car in it.cars.values())
        kept = it.skill, max(it.cash, 0), tuple(it.jobs), cars, tuple(it.titles)
        yield spell(state, Join(it.id, it.name, it.pronouns, it.look, *kept))
