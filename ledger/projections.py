"""Keeping the projection tables in step with the events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ledger.entries import Step
from ledger.games.game import Game
from ledger.games.kinds import clone
from ledger.store.tables import Change, Drop, Put, Table, Values


def changes(game: Game[Any], before: Any, steps: Sequence[Step]) -> Iterator[Change]:
    """Only the rows that these steps change, starting from the state `before` them."""
    state = clone(before)
    for step in steps:
        for position, event in enumerate(step.events):
            game.evolve(state, event)
            yield from game.log_rows(state, step.number, position, event)
    old, new = set(game.sheet_rows(before)), set(game.sheet_rows(state))
    yield from (Drop(row.table, row.values[: row.table.key]) for row in old - new)
    yield from sorted(new - old, key=repr)


def contents(game: Game[Any], steps: Sequence[Step]) -> dict[Table, list[Values]]:
    """Every table's rows, from the events alone."""
    return _collect(game.tables, changes(game, game.state_type(), steps))


def _collect(tables: Iterable[Table], stream: Iterable[Change]) -> dict[Table, list[Values]]:
    # Grouped by the first key column, so that a drop need not search a whole table.
    groups: dict[str, dict[object, list[Values]]] = {table.name: {} for table in tables}
    for change in stream:
        if isinstance(change, Put):
            groups[change.table.name].setdefault(change.values[0], []).append(change.values)
        else:
            rows = groups[change.table.name].get(change.key[0], [])
            rows[:] = [row for row in rows if row[: len(change.key)] != change.key]
    return {
        table: [row for rows in groups[table.name].values() for row in rows] for table in tables
    }
