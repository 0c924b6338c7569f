"""Series charts: from numbers to the coordinates that a template draws.

They are percentages of the plot, so that a chart stretches while its labels keep their size.
"""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import ceil, floor
from typing import NamedTuple

from narrator.figures import Chart, Series

# A letter's share of the narrowest plot.
_LETTER = 3.2
_MOST_DOTS = 14
_PITCH, _MOST_SPREAD = 2.6, 12


class Point(NamedTuple):
    x: float
    y: float


class Trace(NamedTuple):
    line: Series
    points: list[Point]
    dots: list[Point]
    last: str
    # Lines that meet are drawn a little apart, so that none hides another.
    shift: float = 0


class Plot(NamedTuple):
    chart: Chart
    rows: list[tuple[float, str]]
    columns: list[tuple[float, str]]
    traces: list[Trace]
    mark: tuple[float, str] | None


def plot(chart: Chart) -> Plot:
    ticks = [0, 25, 50, 75, 100] if chart.percent else _ticks(chart)
    steps, unit = chart.axis.steps, "%" * chart.percent
    pitch = 100 / max(len(steps) - 1, 1)

    def x(step: int) -> float:
        return round(step * pitch, 1)

    def y(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    traces = []
    for line in chart.lines:
        if known := [(step, it) for step, it in enumerate(line.values) if it is not None]:
            points = [Point(x(step), y(it)) for step, it in known]
            dots = points if len(steps) <= _MOST_DOTS else points[-1:]
            traces.append(Trace(line, points, dots, f"{known[-1][1]:.0f}{unit}"))
    traces = _apart(traces)
    return Plot(
        chart,
        [(y(it), f"{it}{unit}") for it in ticks],
        [(x(it), steps[it]) for it in _labelled(steps, pitch)],
        traces,
        (y(chart.mark[0]), chart.mark[1]) if chart.mark else None,
    )


def _apart(traces: list[Trace]) -> list[Trace]:
    """Every line may start from nothing, which is no meeting."""
    lanes: list[set[Point]] = []
    chosen = []
    for points in (set(it.points[1:] or it.points) for it in traces):
        if not any(it.isdisjoint(points) for it in lanes):
            lanes.append(set())
        lane = next(index for index, it in enumerate(lanes) if it.isdisjoint(points))
        lanes[lane] |= points
        chosen.append(lane)
    pitch = min(_PITCH, _MOST_SPREAD / max(len(lanes), 1))
    shifts = (round(pitch * (lane - (len(lanes) - 1) / 2), 1) for lane in chosen)
    return [it._replace(shift=shift) for it, shift in zip(traces, shifts, strict=True)]


def _ticks(chart: Chart) -> list[int]:
    values = [0, *(it for line in chart.lines for it in line.values if it is not None)]
    values += [chart.mark[0]] if chart.mark else []
    low, high = min(values), max(values)
    high = high if high > low else 1
    size = next(it for it in _round_numbers() if (high - low) / it <= 5)
    return [it * size for it in range(floor(low / size), ceil(high / size) + 1)]


def _labelled(steps: Sequence[str], pitch: float) -> range:
    """Every step or, if their labels would touch, every second, fifth, tenth and so on."""
    widths = [_LETTER * max(map(len, it.split())) for it in steps]
    every = next(
        it
        for it in _round_numbers()
        if all((a + b) / 2 + _LETTER <= it * pitch for a, b in pairwise(widths[::it]))
    )
    return range(0, len(steps), every)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))
