"""What a game hands over to be drawn: a race's result, its dice, and lines to chart."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.model.events import DieRolled
from narrator.document import Grid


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


class Row(NamedTuple):
    """`die` is None for a total that was typed without its dice."""

    die: DieRolled | None
    cells: Sequence[object]


class Stage(NamedTuple):
    """One table of a race's audit: a round, or one racer's run."""

    title: str
    entries: Sequence[int]
    time: str
    columns: Sequence[str]
    rows: Sequence[Row]
    # How things stood afterwards, and what to call that if it does not say so itself.
    outcome: str
    outcome_name: str = ""


class Series(NamedTuple):
    """`None` is a step with no value. A line that is `out` ends in a cross."""

    player: str
    name: str
    values: Sequence[float | None]
    out: bool = False


class Axis(NamedTuple):
    """A step's label is never cut, so it is short; each of its words has a line."""

    name: str
    steps: Sequence[str]


class Chart(NamedTuple):
    title: str
    axis: Axis
    lines: Sequence[Series]
    # A level to mark across the chart, and what it means.
    mark: tuple[float, str] | None = None
    percent: bool = False
    note: str = ""


class Outlook(NamedTuple):
    """What goes with the standings: a note for each player, what is at stake, and any houses."""

    notes: dict[str, str]
    lines: list[str]
    houses: Grid | None = None
