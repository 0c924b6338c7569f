"""The SQL of the projections."""

import sqlite3
from collections.abc import Iterable

from ledger.model.projections import Projection, Put, RowChange, Values


def upsert(table: Projection) -> str:
    return f'INSERT OR REPLACE INTO "{table.name}" VALUES ({",".join("?" * len(table.columns))})'


def apply(connection: sqlite3.Connection, changes: Iterable[RowChange]) -> None:
    for change in changes:
        if isinstance(change, Put):
            connection.execute(upsert(change.table), change.values)
        else:
            where = " AND ".join(f'"{name}" = ?' for name in change.table.names[: len(change.key)])
            connection.execute(f'DELETE FROM "{change.table.name}" WHERE {where}', change.key)


def has_shape(connection: sqlite3.Connection, table: Projection) -> bool:
    columns = connection.execute("SELECT name FROM pragma_table_info(?)", (table.name,))
    return [name for (name,) in columns] == table.names


def read(connection: sqlite3.Connection, table: Projection) -> list[Values] | None:
    if not has_shape(connection, table):
        return None
    return connection.execute(f'SELECT * FROM "{table.name}"').fetchall()
