"""A table to play at in memory: given these lines, when this one, then these events."""

from pathlib import Path
from random import Random

import pytest

from ledger import Refusal
from ledger.history.history import History
from ledger.history.scribe import Scribe
from ledger.history.view import View
from ledger.language.scope import Rolls

EXAMPLES = Path(__file__).parent / "examples"


class Table:
    def __init__(self, notes="", seed=0):
        self.scribe = Scribe(History(), Rolls(Random(seed)))
        self.warnings = []
        self.play(notes)

    @property
    def view(self):
        return View(self.scribe.history)

    @property
    def state(self):
        return self.scribe.history.state

    def play(self, notes):
        """Record the lines, and return their events."""
        recorded = [it for line in notes.splitlines() for it in self.scribe.record(line)]
        self.warnings = [warning for it in recorded for warning in it.warnings]
        return [event for it in recorded for event in it.events]

    def refuses(self, line, code):
        seal = self.scribe.history.seal
        with pytest.raises(Refusal) as caught:
            self.scribe.record(line)
        refusal = caught.value
        assert refusal.code == code, refusal.message
        assert refusal.hint or refusal.suggestion
        assert self.scribe.history.seal == seal
        return refusal

    def sheet(self, name):
        return next(sheet for sheet in self.view.sheets() if sheet["name"] == name)

    def race(self, number=None):
        """A race's result; the latest by default."""
        view = self.view
        return view.race(number or len(view.races)).facts(view.state)

    def entry(self, text):
        """The number of the last line in force that starts with this text."""
        return [number for number, line in self.view.lines() if line.startswith(text)][-1]
