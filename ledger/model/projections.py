"""Projections: games declare them and their rows, and the store writes them."""

from typing import NamedTuple

Values = tuple[str | int | None, ...]


class Projection(NamedTuple):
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


def declare(table: str, key: int = 1, /, **columns: type) -> Projection:
    return Projection(table, tuple(columns.items()), key)


class Put(NamedTuple):
    table: Projection
    values: Values


class Drop(NamedTuple):
    """Removes the rows whose key starts with these values."""

    table: Projection
    key: Values


RowChange = Put | Drop
