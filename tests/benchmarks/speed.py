"""Measures rivercity against its speed targets. The method is in docs/speed.md."""

import compileall
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from ledger import Campaign
from tests.benchmarks import peers
from tests.evening import Evening
from tests.generated import street

BIN = Path(sys.executable).parent
SIZES = (20, 200)
EVENTS = 100_000
# Started from a small process: a child's peak memory includes what its parent had at the fork.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss / 1024)
"""
_AFTER_WARM_UP = """
import json, sys, time
import ledger.store.schema  # An amend loads it only on a ledger that is not tiny.
from narrator.__main__ import main
for arguments in json.loads(sys.argv[1]):
    sys.argv[1:], start = arguments, time.perf_counter()
    try:
        main()
    except SystemExit as stop:
        assert not stop.code
print(time.perf_counter() - start, file=sys.stderr)
"""


def run(program, *arguments):
    """Seconds and peak megabytes of one whole process."""
    command = [sys.executable, "-S", "-c", _MEASURE, str(BIN / program), *map(str, arguments)]
    status, seconds, megabytes = map(float, subprocess.check_output(command).split())
    if status:
        sys.exit(f"Failed: {program} {arguments}")
    return seconds, megabytes


def medians(jobs, rounds):
    """The jobs take turns, so that a busy spell falls on all of them alike."""
    results = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {
        name: (statistics.median(it[name][0] for it in results), max(it[name][1] for it in results))
        for name in jobs
    }


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start, 0


def row(work, measured, target, holds):
    print(f"| {work} | {measured} | {target} | {'met' if holds else 'MISSED'} |", flush=True)


def ledger_of(folder, name, lines):
    notes, path = folder / f"{name}.txt", folder / f"{name}.rivercity"
    notes.write_text("\n".join(lines), encoding="utf-8")
    Campaign.create(path).import_notes(notes)
    return path


def whole_processes(folder, ledgers, lines):
    books = folder / "books.beancount"
    peers.write_beancount(books, lines)
    jobs = {"peer": lambda: run("bean-check", "--no-cache", books)}
    for turns, path in ledgers.items():
        scratch = shutil.copy(path, folder / f"add-{turns}.rivercity")
        player = Campaign.open(path).view().sheets()[0]["name"]
        line = f"{player}: adjust cash +1 because benchmark"
        jobs["add", turns] = lambda it=scratch, line=line: run("rivercity", "add", "-l", it, line)
        jobs["sheet", turns] = lambda it=path: run("rivercity", "sheet", "-l", it)
    latest = len(Campaign.open(ledgers[200]).view().races)
    jobs["recap"] = lambda: run("rivercity", "recap", "-l", ledgers[200])
    jobs["audit"] = lambda: run("rivercity", "audit", latest, "-l", ledgers[200])
    jobs["page"] = lambda: run("rivercity", "recap", "--all", "--format", "html", "-l", ledgers[20])
    found = {name: seconds * 1000 for name, (seconds, _) in medians(jobs, 11).items()}
    for command in ("add", "sheet"):
        small, large = (found[command, turns] for turns in SIZES)
        row(
            f"`{command}`, 200 turns ({lines:,} lines)",
            f"{large:.0f} ms; `bean-check` {found['peer']:.0f} ms; 20 turns {small:.0f} ms",
            "Under `bean-check`, and twice 20 turns",
            large < found["peer"] and large <= 2 * small,
        )
    row("The whole page, 20 turns", f"{found['page']:.0f} ms", "1,500 ms", found["page"] < 1500)
    for command, work in (("recap", "The latest `recap`"), ("audit", "One `audit N`")):
        times = found[command] / found["peer"]
        row(
            f"{work}, 200 turns",
            f"{found[command]:.0f} ms: {times:.1f} times `bean-check`",
            "Under `bean-check`",
            times <= 1,
        )


def loosely(line):
    """`Mei: repair Coupe` as `ok so Mei repairs Coupe`."""
    return re.sub(r"^([^:]+): (work|repair|learn)\b", r"ok so \1 \2s", line)


def prompt_lines(folder, campaigns, loose):
    """Types each campaign's last 250 lines, timing from Enter to the next question."""
    found = []
    for turns, lines in campaigns.items():
        campaign = Campaign.open(ledger_of(folder, f"prompt-{turns}-{loose}", lines[:-250]))
        evening, gaps = Evening(campaign, show_odds=False), []
        for line in lines[-250:]:
            typed = loosely(line) if loose else line
            seconds, _ = timed(partial(evening.type, typed))
            if typed != line or not loose:
                gaps.append(1000 * seconds)
            while evening.reply.form:
                evening.type("y" if "Go ahead?" in evening.reply.form.question else "")
        assert len(campaign.history.entries) == len(lines)
        found.append(statistics.quantiles(gaps, n=20)[-1])
    small, large = found
    measured = f"{large:.1f} ms at 200 turns; {small:.1f} ms at 20"
    row(
        f"A {'loose' if loose else 'strict'} line at the prompt, 95th percentile",
        measured,
        "20 ms, and flat",
        max(found) <= 20 and large < 1.5 * small,
    )


def answers(path):
    evening = Evening(Campaign.open(path))
    questions = (
        "what did mei roll in leg 1 of her last race",
        "who won the first race between mei and ahmed",
        "who has the turbo",
        "how much money did mei have in turn 100",
        "when did mei last wreck",
        "mei vs ahmed record",
    )
    found = medians({it: partial(timed, partial(evening.type, it)) for it in questions}, 11)
    slowest = 1000 * max(seconds for seconds, _ in found.values())
    row("The slowest of six questions at the prompt", f"{slowest:.1f} ms", "20 ms", slowest < 20)


def importing(folder):
    """The same 3,000 lines, as notation and as table talk."""
    names = ("Ann", "Bob", "Cat", "Dev", "Eli")
    opening = ["game street Long", "pack starter", "rule turns 500"]
    opening += [f"driver {it}: job Baker" for it in names]
    ways = {
        "strict": ("turn", "{}: work {}"),
        "loose": ("next turn", "{} goes to work, rolls a {}"),
    }

    def imported(name, turn, work):
        dice = Random(1)
        turns = ([turn, *(work.format(it, dice.randint(1, 4)) for it in names)] for _ in range(500))
        lines = [*opening, *(line for each in turns for line in each)]
        (folder / f"{name}.rivercity").unlink(missing_ok=True)
        return timed(lambda: ledger_of(folder, name, lines))

    jobs = {name: partial(imported, name, *it) for name, it in ways.items()}
    strict, loose = (seconds for seconds, _ in medians(jobs, 5).values())
    measured = f"{loose * 1000:.0f} ms; strict {strict * 1000:.0f} ms: {loose / strict:.1f} times"
    row("Importing 3,000 loose lines", measured, "Twice strict", loose <= 2 * strict)


def folding(folder):
    path = ledger_of(folder, "long", street.campaign(1, turns=1_700))
    events = sum(len(step.events) for step in Campaign.open(path).history.steps)
    assert events >= EVENTS
    replay = peers.replayer(folder / "peer.sqlite", events)
    jobs = {
        "ours": lambda: timed(lambda: Campaign.open(path).history.state),
        "peer": lambda: timed(replay),
    }
    ours, peer = (seconds for seconds, _ in medians(jobs, 3).values())
    measured = (
        f"{ours * 1000:.0f} ms; `eventsourcing` {peer * 1000:.0f} ms: {peer / ours:.1f} times "
        "the rate"
    )
    row(f"Folding {events:,} events from the file", measured, "5 times", peer / ours >= 5)


def heavy_commands(path):
    """Each command's arguments, and the ledger that it starts from."""
    gift = next(
        entry for entry, line in Campaign.open(path).view().lines() if ": give $70 to Mei" in line
    )
    return {
        "Import": (None, ["import", path.with_suffix(".txt")]),
        "`verify`": (path, ["verify"]),
        "`rebuild`": (path, ["rebuild"]),
        # The giver keeps the money, so every later state differs.
        "An amend on turn 1": (path, ["amend", gift, "Mei: adjust cash +70 because luck", "--yes"]),
        "The full HTML page": (path, ["recap", "--all", "--format", "html"]),
    }


def on_a_copy(folder, name, source, arguments):
    copy = folder / f"{name}.copy"
    copy.unlink(missing_ok=True)
    if source:
        shutil.copy(source, copy)
    return [str(it) for it in (*arguments, "--ledger", copy)]


def beyond_start_up(folder, warm_up, job):
    """Seconds of work, in a process that has already run the command on a tiny ledger."""
    commands = [on_a_copy(folder, "warm", *warm_up), on_a_copy(folder, "job", *job)]
    child = [sys.executable, "-c", _AFTER_WARM_UP, json.dumps(commands)]
    return float(subprocess.run(child, capture_output=True, check=True).stderr.split()[-1])


def scaling(folder, ledgers, campaigns):
    lines = campaigns[20]
    second_turn = [number for number, line in enumerate(lines) if line.startswith("turn")][1]
    tiny = heavy_commands(ledger_of(folder, "tiny", lines[:second_turn]))
    sized = [heavy_commands(ledgers[turns]) for turns in SIZES]
    for work, warm_up in tiny.items():
        rounds = [[beyond_start_up(folder, warm_up, it[work]) for it in sized] for _ in range(7)]
        small, large = map(min, zip(*rounds, strict=True))
        _, megabytes = run("rivercity", *on_a_copy(folder, "job", *sized[-1][work]))
        measured = (
            f"{large * 1000:,.0f} ms against {small * 1000:.0f} ms: {large / small:.1f} times; "
            f"{megabytes:.0f} MB"
        )
        row(
            f"{work}, 200 turns against 20",
            measured,
            "12 times; 200 MB",
            large / small <= 12 and megabytes < 200,
        )


def main():
    # An installed copy has its bytecode, and so do the peers.
    for package in ("ledger", "narrator"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    # Without their `end`, so that they can be played on.
    campaigns = {turns: street.campaign(1, turns=turns)[:-1] for turns in SIZES}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ledgers = {turns: ledger_of(folder, turns, lines) for turns, lines in campaigns.items()}
        parts = {
            "start": lambda: whole_processes(folder, ledgers, len(campaigns[200])),
            "prompt": lambda: [prompt_lines(folder, campaigns, it) for it in (False, True)],
            "ask": lambda: answers(ledgers[200]),
            "import": lambda: importing(folder),
            "fold": lambda: folding(folder),
            "scale": lambda: scaling(folder, ledgers, campaigns),
        }
        for part in sys.argv[1:] or parts:
            parts[part]()


if __name__ == "__main__":
    main()
