"""Projection tables: games declare them and their rows, and the store writes them."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

Values = tuple[str | int | None, ...]


class Table(NamedTuple):
    """The first `key` columns identify a row."""

    name: str
    columns: tuple[tuple[str, type], ...]
    key: int = 1

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.columns]

    @property
    def key_names(self) -> list[str]:
        return self.names[: self.key]

    @property
    def upsert(self) -> str:
        return f'INSERT OR REPLACE INTO "{self.name}" VALUES ({",".join("?" * len(self.columns))})'


def declare(table: str, key: int = 1, /, **columns: type) -> Table:
    return Table(table, tuple(columns.items()), key)


class Put(NamedTuple):
    table: Table
    values: Values


class Drop(NamedTuple):
    """Removes the rows whose key starts with these values."""

    table: Table
    key: Values


RowChange = Put | Drop


def apply(connection: sqlite3.Connection, changes: Iterable[RowChange]) -> None:
    for change in changes:
        if isinstance(change, Put):
            connection.execute(change.table.upsert, change.values)
        else:
            where = " AND ".join(f'"{name}" = ?' for name in change.table.names[: len(change.key)])
            connection.execute(f'DELETE FROM "{change.table.name}" WHERE {where}', change.key)


def has_shape(connection: sqlite3.Connection, table: Table) -> bool:
    columns = connection.execute("SELECT name FROM pragma_table_info(?)", (table.name,))
    return [name for (name,) in columns] == table.names


def read(connection: sqlite3.Connection, table: Table) -> list[Values] | None:
    if not has_shape(connection, table):
        return None
    return connection.execute(f'SELECT * FROM "{table.name}"').fetchall()
