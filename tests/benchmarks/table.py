"""How fast a tap reaches every screen, and what the table's server costs while nobody plays.

Run: python -m tests.benchmarks.table
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil

from ledger import Campaign
from tests.benchmarks.speed import BIN, ledger_of, row
from tests.generated import street
from tests.narrator.web.served import Client

STREAMS, LINES, IDLE_SECONDS = 12, 100, 5
# Seconds between lines: long enough for a race's story to begin, and too short for it to end.
PAUSE = 0.15


@contextmanager
def served(path):
    """`rivercity table`, in a process of its own."""
    command = [BIN / "rivercity", "table", "--host", "127.0.0.1", "--port", "0", "--json"]
    environment = os.environ | {"XDG_STATE_HOME": str(path.parent)}
    with subprocess.Popen([*command, "-l", path], stdout=subprocess.PIPE, env=environment) as it:
        try:
            yield psutil.Process(it.pid), json.loads(it.stdout.readline())
        finally:
            it.terminate()


def wait_for(stream, words):
    """In whole chunks: reading line by line would take longer than the server does."""
    seen = b""
    while words not in seen:
        more = stream.read1(1 << 16)
        assert more, "The stream ended."
        seen += more


def drain(stream):
    with suppress(OSError, HTTPException):
        while stream.read1(1 << 16):
            pass


def taps(path, lines, phones, streams):
    """Play on from another terminal. After each line, time a quote from a phone to every stream."""
    campaign = Campaign.open(path)
    for number, line in enumerate(lines):
        campaign.record(line)
        time.sleep(PAUSE)
        words, phone = f"Quote {number}.", phones[number % len(phones)]
        tap, start = phone.form("Quote me", words), time.perf_counter()
        assert phone.submit(tap)[0] == 200
        for stream in streams:
            wait_for(stream, words.encode())
        yield 1000 * (time.perf_counter() - start)


def idle_share(server):
    time.sleep(1)
    before = sum(server.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(server.cpu_times()[:2]) - before) / IDLE_SECONDS


def measure(folder, turns, drivers):
    lines = street.campaign(1, turns, drivers)[:-1]
    path = ledger_of(folder, f"table-{drivers}", lines[:-LINES])
    ids = {it.name: it.id for it in Campaign.open(path).history.state.players.values()}
    with served(path) as (server, links):
        board = urlsplit(links["board"])
        table = SimpleNamespace(links=links, port=board.port, id=ids.get)
        phones = [Client(table, name) for name in ids]
        # A board need not show a quote, but it keeps the server telling stories.
        watching = Client(table).open(f"{board.path}/events")
        Thread(target=drain, args=[watching], daemon=True).start()
        streams = [phones[it % len(phones)].open("/events") for it in range(STREAMS)]
        gaps = list(taps(path, lines[-LINES:], phones, streams))
        share = idle_share(server)
    usual, slow = statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]
    work = f"A tap reaching {STREAMS} streams, {turns} turns, {drivers} drivers, median"
    row(work, f"{usual:.0f} ms; 95th percentile {slow:.0f} ms", "50 ms", usual < 50)
    row("The idle server, with those streams open", f"{share:.1%} of a core", "2%", share < 0.02)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        measure(Path(name), 200, 4)
        measure(Path(name), 20, 12)
