from pathlib import Path

import pytest
from freezegun import freeze_time

from narrator.cli import output
from tests.ledgers import NOTES


@pytest.fixture
def start(rivercity):
    """Import some notes into a new ledger, and return its path."""

    def start(notes):
        Path("notes.txt").write_text(notes, encoding="utf-8")
        rivercity("import", "notes.txt")
        return next(Path().glob("*.rivercity"))

    return start


@pytest.fixture
def ledger(start):
    return start(NOTES)


@pytest.fixture
def clock():
    with freeze_time("2026-01-09 20:00", ignore=["_pytest.timing"]) as clock:
        yield clock


@pytest.fixture
def typing(monkeypatch):
    """Sit at a terminal and give these answers. Returns the questions, as they get asked."""

    def typing(*answers):
        left, questions = list(answers), []

        def answer(question):
            questions.append(question)
            if not left:
                raise EOFError
            reply = left.pop(0)
            return reply() if callable(reply) else reply

        monkeypatch.setattr(output, "at_terminal", lambda: True)
        monkeypatch.setattr("builtins.input", answer)
        return questions

    return typing
