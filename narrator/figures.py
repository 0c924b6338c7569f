"""What a game hands over to be drawn: a race's result, and lines to chart."""

from collections.abc import Sequence
from typing import NamedTuple


class Finisher(NamedTuple):
    player: str
    name: str
    total: int
    won: bool
    note: str


class Summary(NamedTuple):
    """Where and when a race was run, and its field in finishing order."""

    setting: str
    finishers: list[Finisher]


class Line(NamedTuple):
    """`None` is a step with no value. A line that is `out` ends in a cross."""

    player: str
    name: str
    values: Sequence[float | None]
    out: bool = False


class Chart(NamedTuple):
    title: str
    steps: Sequence[str]
    lines: Sequence[Line]
    # A level to mark across the chart, and what it means.
    mark: tuple[float, str] | None = None
    percent: bool = False
