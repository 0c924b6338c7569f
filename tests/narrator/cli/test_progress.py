import sys
from io import StringIO
from threading import Event

import pytest

from narrator.cli import progress


class Screen(StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal, self.drawn = is_terminal, Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        if "Importing" in text:
            self.drawn.set()
        return super().write(text)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")


def test_slow_work_shows_a_bar_in_a_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal=True))
    with progress.progress_bar("Importing"):
        assert screen.drawn.wait(30)


def test_a_pipe_gets_no_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal=False))
    with progress.progress_bar("Importing") as advance:
        advance(1, 2)
    assert screen.getvalue() == ""
