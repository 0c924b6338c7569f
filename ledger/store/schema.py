"""The tables of a ledger file. Imported only to create them, as sqlite-utils is slow to load."""

import sqlite3
from collections.abc import Mapping, Sequence

from sqlite_utils import Database

from ledger.model.projections import Projection, Values
from ledger.store.chain import Row
from ledger.store.tables import upsert

# INSERT OR REPLACE passes the other two triggers, so inserts have a guard of their own.
_GUARDS = {
    "UPDATE": "",
    "DELETE": "",
    "INSERT": "WHEN NEW.number <= (SELECT max(number) FROM entries)",
}


def create_entries(connection: sqlite3.Connection) -> None:
    database = Database(connection, execute_plugins=False)
    columns = {name: int if name == "number" else str for name in Row._fields}
    database.table("entries").create(columns, pk="number", not_null=set(columns))
    for statement, condition in _GUARDS.items():
        database.execute(
            f"CREATE TRIGGER no_{statement.lower()} BEFORE {statement} ON entries {condition} "
            "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
        )


def recreate(connection: sqlite3.Connection, tables: Mapping[Projection, Sequence[Values]]) -> None:
    database = Database(connection, execute_plugins=False)
    for table, rows in tables.items():
        # The library writes the SQL and we run it: its own writes would commit by themselves.
        database.execute(f'DROP TABLE IF EXISTS "{table.name}"')
        database.execute(
            database.create_table_sql(table.name, dict(table.columns), pk=table.key_names)
        )
        connection.executemany(upsert(table), rows)
