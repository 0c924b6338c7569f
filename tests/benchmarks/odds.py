"""How long Street's `odds` and `audit` take as whole processes, their margins, and advice.

Run: python -m tests.benchmarks.odds
"""

import compileall
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import ledger
import narrator
from ledger.games.street import odds
from ledger.games.street.odds import review
from ledger.games.street.odds.cars import _rolled, finishes
from ledger.games.street.odds.tiebreaks import outcomes_of
from ledger.history.view import View
from ledger.model.kinds import clone
from narrator.games.street import advice
from tests.table import Table

STATS = ("speed", "power", "handling")
USUAL, HUGE = (4, 7), (8, 99)
# Legs, checks in each, each car's Durability, and the range of its stats.
FIELDS = [
    (4, 2, [3, 3], USUAL),
    (8, 2, [2, 3, 4, 3], USUAL),
    (6, 2, [2, 3, 4, 5, 3, 4], USUAL),
    (12, 2, [2, 3, 4, 5] * 3, USUAL),
    (12, 2, [2, 3, 4, 5] * 3, (2, 2)),
    (12, 2, [2, 3, 4, 5] * 3, (1, 1)),
    (48, 2, [15, 20, 25, 30] * 3, USUAL),
    (48, 4, [25, 30, 35, 40] * 3, (8, 9)),
    (48, 4, [25, 30, 35, 40] * 3, HUGE),
    (48, 4, [99] * 12, (98, 99)),
]


def grid(legs, checks, durabilities, span):
    random, lines = Random(1), ["game street Benchmark"]
    for car, durability in enumerate(durabilities):
        stats = ", ".join(f"{it} {random.randint(*span)}" for it in STATS)
        lines.append(f"define vehicle V{car}x: {stats}, durability {durability}")
        lines.append(f"driver D{car}x: car V{car}x, skill {2 + car % 3}")
    lines += ["turn", "race " + ", ".join(f"D{car}x" for car in range(len(durabilities)))]
    course = ("/".join(random.choices(STATS, k=checks)) for _ in range(legs))
    return [*lines, "course " + ", ".join(course)]


def run_to_the_end(table):
    random = Random(1)
    while race := table.state.open_race:
        dice = random.choices("12345678", k=len(table.state.next_checks()) * len(race.rolling))
        line = f"{race.next_round} {' '.join(dice)}"
        table.play(line)
        yield line


def processor_seconds(folder, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    program = Path(sys.executable).with_name("rivercity")
    subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def timed(lines, *commands):
    """For each command, the middle of three runs."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "notes.txt").write_text("\n".join(lines), encoding="utf-8")
        processor_seconds(folder, "import", "notes.txt")
        return [median(processor_seconds(folder, *it.split()) for _ in range(3)) for it in commands]


def advice_moments():
    """Four drivers of the starter pack, one with a full car and a spare of every mod."""
    table = Table("game street Benchmark\npack starter")
    cars = {"Ann": "Junker", "Bo": "Minivan", "Cy": "Roadster", "Di": "Coupe"}
    for name, car in cars.items():
        table.play(f"driver {name}: car {car}, cash $2000")
    table.play("turn")
    state = clone(table.state)
    ann = next(iter(state.players.values()))
    ann.spares += state.catalog.mods
    ann.current_car.mods += ann.spares[3:12:3]
    yield "tune", View(table.view.history, table.view.steps, state)
    table.play("race Ann, Bo, Cy, Di")
    yield "draft", table.view
    table.play("course Straightaway, Uphill, Hairpin, Chicane, Tunnel, Flyover, Alley, Bridge")
    table.play("wager $100 each")
    yield "wager", table.view
    table.play("start 1 2 3 4\nleg 27 34 45 36")
    yield "reroll", table.view
    table.play("leg 11 77 77 77\n" * 7)
    yield "prize", table.view


def advice_seconds():
    """Without start-up, and with nothing left over from an earlier answer."""
    for kind, view in advice_moments():
        seconds = []
        for player in view.state.players:
            for cached in (finishes, _rolled, outcomes_of):
                cached.cache_clear()
            start = process_time()
            advice.report(view, player)
            seconds.append(process_time() - start)
        yield kind, max(seconds)


def main():
    for package in (ledger, narrator):
        compileall.compile_dir(package.__path__[0], quiet=1)
    print("advice for four, s:", ", ".join(f"{kind} {s:.2f}" for kind, s in advice_seconds()))
    print("cars  legs  checks  Durability     stats  odds s  margin  audit s  --json s  margin")
    for legs, checks, durabilities, (least, most) in FIELDS:
        lines = grid(legs, checks, durabilities, (least, most))
        table = Table("\n".join(lines))
        margin, [before] = odds.of_race(table.state).margin, timed(lines, "odds")
        lines += run_to_the_end(table)
        worst = max(it.margin for it in review.moments(table.view.races[-1]))
        text, data = timed(lines, "audit 1", "audit 1 --json")
        span, stats = f"{min(durabilities)} to {max(durabilities)}", f"{least} to {most}"
        print(
            f"{len(durabilities):4}  {legs:4}  {checks:6}  {span:>10}  {stats:>8}  {before:6.2f}  "
            f"{margin:6.0e}  {text:7.2f}  {data:8.2f}  {worst:6.0e}",
            flush=True,
        )


if __name__ == "__main__":
    main()
