"""Keeping the projection tables in step with the events."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.model.entries import Step
from ledger.model.game import Game
from ledger.model.kinds import clone
from ledger.model.projections import Drop, Projection, Put, RowChange, Values
from ledger.model.standings import ROLLS, RollRow
from ledger.model.state import GameState


def changes(
    game: Game[GameState], before: GameState, old: Sequence[Step], new: Sequence[Step]
) -> list[RowChange] | None:
    """Only the rows that differ when the `new` steps, not the `old`, follow the state `before`.

    None if the old steps dropped rows, which only a rebuild can bring back.
    """
    was, now = clone(before), clone(before)
    stale = list(_logged(game, was, old))
    if any(isinstance(change, Drop) for change in stale):
        return None
    fresh = list(_logged(game, now, new))
    had, has = set(game.sheet_rows(was)), set(game.sheet_rows(now))
    gone = [row for row in (*stale, *had - has) if isinstance(row, Put)]
    return [
        *(Drop(row.table, row.values[: row.table.key]) for row in gone),
        *fresh,
        *sorted(has - had, key=repr),
    ]


def contents(game: Game[GameState], steps: Sequence[Step]) -> dict[Projection, list[Values]]:
    """Every table's rows, from the events alone."""
    state = game.state_type()
    return _collect(game.tables, [*_logged(game, state, steps), *game.sheet_rows(state)])


def rolls(game: Game[GameState], steps: Sequence[Step]) -> list[RollRow]:
    """Every die that is on record."""
    return [RollRow._make(row) for row in contents(game, steps)[ROLLS]]


def _logged(game: Game[GameState], state: GameState, steps: Sequence[Step]) -> Iterator[RowChange]:
    for step in steps:
        for position, event in enumerate(step.events):
            game.evolve(state, event)
            yield from game.log_rows(state, step.number, position, event)


def _collect(
    tables: Iterable[Projection], stream: Iterable[RowChange]
) -> dict[Projection, list[Values]]:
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
