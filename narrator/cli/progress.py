"""A progress bar that appears only when the work turns out to be slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_PATIENCE_SECONDS = 0.6


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, total). If it is never called, the bar just pulses."""
    shown: list[tuple[Progress, TaskID]] = []

    def appear() -> None:
        from rich.console import Console
        from rich.progress import Progress

        bar = Progress(console=Console(stderr=True), transient=True)
        task = bar.add_task(label, total=None)
        bar.start()
        shown.append((bar, task))

    def advance(done: int, total: int) -> None:
        for bar, task in shown:
            bar.update(task, completed=done, total=total)

    timer = Timer(_PATIENCE_SECONDS, appear)
    if sys.stderr.isatty():
        timer.start()
    try:
        yield advance
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        for bar, _ in shown:
            bar.stop()
