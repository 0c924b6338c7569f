"""Line charts: from numbers to the coordinates that a template draws."""

from collections.abc import Callable, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from narrator.figures import Chart, Line

HEIGHT = 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 24, 10, 24
_LETTER = 6.2
_MOST_DOTS = 14


class Point(NamedTuple):
    x: float
    y: float


class Trace(NamedTuple):
    line: Line
    points: list[Point]
    dots: list[Point]
    last: str


class Plot(NamedTuple):
    title: str
    width: int
    height: int
    left: int
    right: int
    rows: list[tuple[float, str]]
    columns: list[tuple[float, str]]
    traces: list[Trace]
    mark: tuple[float, str] | None


def plot(chart: Chart, width: int = 340) -> Plot:
    ticks = [0, 25, 50, 75, 100] if chart.percent else _ticks(chart)
    pitch = (width - _LEFT - _RIGHT) / max(len(chart.steps) - 1, 1)
    unit = "%" * chart.percent

    def x(step: int) -> float:
        return round(_LEFT + step * pitch, 1)

    def y(value: float) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return round(HEIGHT - _BOTTOM - share * (HEIGHT - _TOP - _BOTTOM), 1)

    traces = []
    for line in chart.lines:
        if known := [(step, it) for step, it in enumerate(line.values) if it is not None]:
            points = [Point(x(step), y(it)) for step, it in known]
            dots = points if len(chart.steps) <= _MOST_DOTS else points[-1:]
            traces.append(Trace(line, points, dots, f"{known[-1][1]:.0f}{unit}"))
    return Plot(
        chart.title,
        width,
        HEIGHT,
        _LEFT,
        width - _RIGHT,
        [(y(it), f"{it}{unit}") for it in ticks],
        _columns(chart.steps, pitch, x),
        traces,
        (y(chart.mark[0]), chart.mark[1]) if chart.mark else None,
    )


def _ticks(chart: Chart) -> list[int]:
    values = [0, *(it for line in chart.lines for it in line.values if it is not None)]
    values += [chart.mark[0]] if chart.mark else []
    low, high = min(values), max(values)
    high = high if high > low else 1
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    size = next(it for it in sizes if (high - low) / it <= 5)
    return [it * size for it in range(floor(low / size), ceil(high / size) + 1)]


def _columns(
    steps: Sequence[str], pitch: float, x: Callable[[int], float]
) -> list[tuple[float, str]]:
    """As many labels as have room, each cut to the room that it has."""
    every = ceil(5 * _LETTER / pitch)
    room = min(int(every * pitch / _LETTER), 8)
    return [
        (x(step), label if len(label) <= room else label[: room - 1].rstrip() + "…")
        for step, label in enumerate(steps)
        if step % every == 0
    ]
