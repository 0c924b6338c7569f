"""The two yardsticks: Beancount's checker and the eventsourcing library's replay."""

from datetime import date, timedelta

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


def write_beancount(path, transactions):
    start = date(2020, 1, 1)
    lines = [f"{start} open {name}" for name in ("Assets:Cash", "Expenses:Parts")]
    for number in range(transactions):
        lines.append(f'{start + timedelta(number // 10)} * "Part {number}"')
        lines += [f"  Expenses:Parts  {number % 90 + 10}.00 USD", "  Assets:Cash"]
    path.write_text("\n".join(lines) + "\n")


class Tally(Aggregate):
    def __init__(self):
        self.total = 0

    @event("Rolled")
    def roll(self, face):
        self.total += face


def replayer(path, events):
    """Store this many events, and return a function that replays them from the file."""
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    tally = Tally()
    for number in range(events - 1):
        tally.roll(number % 8 + 1)
    Application(env=settings).save(tally)

    def replay():
        application = Application(env=settings)
        assert application.repository.get(tally.id).total == tally.total

    return replay
