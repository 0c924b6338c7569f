"""Who gets in, what a seat may send, and that nothing is lost or doubled."""

import asyncio
import json
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace as Namespace
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from starlette.responses import PlainTextResponse

from ledger import Campaign
from narrator.cli import output
from narrator.shown import Code
from narrator.web import addresses, guards, keys
from tests.evening import written
from tests.narrator.web.served import STREET, Client

RACE = [*STREET, "race Dana, Marcus, Priya, Tom", "course Tunnel, Bridge, Bridge, Bridge"]


def test_nothing_is_served_without_the_secret(serve):
    table = serve(STREET)
    stranger, board = Client(table), urlsplit(table.links["board"]).path
    paths = ["/", "/events", "/story", "/recap", "/live", "/steward/x", "/join/x", "/join/%C3%A9"]
    paths += ["/board/x", "/board/x/events", board.replace("board", "join")]
    paths.append(urlsplit(table.links["join"]).path.replace("join", "steward"))
    answers = [*map(stranger.request, paths), stranger.send("Dana: pass")]
    assert {status for status, _ in answers} == {403}
    assert not any("Friday" in text or "Dana" in text for _, text in answers)


def status_for(peer, **options):
    """The peer is made up, and nothing is sent anywhere."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "client": (peer, 50000), "headers": [(b"host", b"192.168.1.2:80")]}
    asyncio.run(guards.Guards(PlainTextResponse("In"), None, **options)(scope, None, send))
    return sent[0]["status"]


def test_only_private_and_loopback_peers_are_answered_by_default():
    near = ["127.0.0.1", "::1", "192.168.1.9", "10.1.2.3", "172.20.10.2", "::ffff:10.0.0.2"]
    far = ["203.0.113.9", "172.32.0.1", "100.64.0.1", "2001:db8::1", "::ffff:203.0.113.9"]
    assert {status_for(it) for it in [*near, "fd00::2", "fe80::1%eth0"]} == {200}
    assert {status_for(it) for it in far} == {403}
    assert {status_for(it, anyone=True) for it in far} == {200}


def test_the_board_s_link_only_reads(serve):
    table = serve(STREET)
    watcher = Client(table)
    status, text = watcher.request(urlsplit(table.links["board"]).path)
    assert (status, "Waiting for" in text) == (200, True)
    assert table.links["steward"].rpartition("/")[2] not in text
    assert watcher.send("Dana: pass")[0] == 403


def test_other_hosts_origins_long_bodies_and_floods_are_refused(serve, monkeypatch):
    table = serve(STREET)
    dana = Client(table, "Dana")
    tap = dana.form("Sit this turn out")
    assert dana.request("/", Host="table.test")[0] == 421
    assert dana.request("/tap", tap, Origin="http://table.test")[0] == 403
    assert dana.send("x" * guards.BODY_BYTES, "key")[0] == 413
    assert table.lines()[-1] == "turn"
    monkeypatch.setattr(guards, "RATE", 0)
    monkeypatch.setattr(guards, "BURST", 3)
    assert [dana.request("/live.js")[0] for _ in range(5)] == [200, 200, 200, 429, 429]


@pytest.mark.parametrize("line", ["work 3 4", "i work, rolled 3 and 4", "dana works 3 4"])
def test_a_typed_line_is_the_seat_s_own(serve, line):
    table = serve(STREET)
    dana = Client(table, "Dana")
    dana.send(line)
    assert "Dana earns $140" in dana.text()


def test_dice_sent_at_the_same_instant_all_land_and_the_audit_says_from_where(serve, rivercity):
    table = serve(RACE)
    phones = [Client(table, it) for it in ("Dana", "Marcus", "Priya", "Tom")]
    with ThreadPoolExecutor(4) as pool:
        assert [it[0] for it in pool.map(Client.send, phones, "1234")] == [200] * 4
    assert Campaign.open(table.path).history.state.race.phase == "legs"
    assert "Priya's seat sent entry" in rivercity("audit", 1, "-l", table.path).stdout
    assert "from Priya's phone" in written(table.prompt.news())


def test_a_tap_on_a_question_that_has_gone_is_refused(serve):
    table = serve(RACE)
    dana = Client(table, "Dana")
    stale = dana.form("Roll for me")
    table.type("start 1 2 3 4")
    status, text = dana.submit(stale)
    assert (status, "moved on" in text, table.lines()[-1]) == (422, True, "start 1 2 3 4")


def test_a_retry_after_a_restart_records_nothing_new(serve):
    table = serve(STREET)
    dana = Client(table, "Dana")
    dana.send("say Hello", "key")
    table.stop()
    table.start()
    assert dana.send("say Hello", "key")[0] == 200
    assert table.lines().count("Dana: say Hello") == 1


def test_only_one_s_own_newest_line_can_be_taken_back(serve):
    table = serve(STREET)
    dana = Client(table, "Dana")
    dana.send("pass")
    undo = dana.form("Take it back")
    assert Client(table, "Tom").request("/tap", undo)[0] == 422
    table.type("Marcus: work")
    assert dana.request("/tap", undo)[0] == 422


def test_the_laptop_frees_a_seat_and_changes_the_link(serve):
    table = serve(STREET)
    first, second = Client(table, "Dana"), Client(table, "Dana")
    assert second.send("pass")[0] == 422
    second.tap("Withdraw it")
    assert "free" in table.type("table free dana")
    assert first.send("pass")[0] == 422
    third = Client(table, "Dana")
    assert third.send("pass")[0] == 200
    table.prompt.submit("table new link")
    assert third.request("/")[0] == 403


def test_the_command_prints_its_links_and_stops_with_a_stream_and_half_a_request_open(serve):
    table = serve(STREET)
    flags = ["--json", "--host", "127.0.0.1", "--port", "0", "-l", table.path]
    command = [sys.executable, "-m", "narrator", "table", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL) as process:
        try:
            board = json.loads(process.stdout.readline())["board"]
            stream = build_opener(ProxyHandler({})).open(f"{board}/events")
            with stream, socket.create_connection(("127.0.0.1", urlsplit(board).port)) as half:
                half.sendall(b"POST /tap HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\na")
                process.send_signal(signal.SIGINT)
                assert process.wait(20) == 0
        finally:
            process.kill()


def test_a_locked_ledger_holds_up_only_the_tap_that_must_write(serve):
    table = serve(STREET)
    dana, marcus = Client(table, "Dana"), Client(table, "Marcus")
    form = dana.form("Sit this turn out")
    with closing(sqlite3.connect(table.path)) as reader, ThreadPoolExecutor(1) as pool:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchone()
        tap = pool.submit(dana.submit, form)
        assert all("Marcus" in marcus.page() for _ in range(3))
        assert not tap.done()
        reader.rollback()
        assert (tap.result()[0], table.lines()[-1]) == (200, "Dana: pass")


@pytest.mark.parametrize(
    ("routed", "first"),
    [("10.0.0.7", "10.0.0.7"), ("192.168.1.5", "192.168.1.5"), ("10.8.0.2", "10.0.0.7")],
)
def test_the_default_route_s_address_comes_first_unless_it_is_a_vpn_s(monkeypatch, routed, first):
    adapters = {"Ethernet 3": "192.168.1.5", "Wi-Fi": "10.0.0.7", "NordLynx": "10.8.0.2"}
    adapters["VirtualBox Host-Only Network"] = "10.0.0.1"
    found = {name: [Namespace(family=socket.AF_INET, address=it)] for name, it in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(found, Namespace(isup=True)))
    monkeypatch.setattr(addresses, "_routed", lambda: routed)
    assert addresses.ranked()[0] == first


def test_the_code_and_all_below_it_fit_a_terminal_of_24_lines(serve, capsys):
    table = serve(STREET)
    shown = table.host.command("")
    code = next(index for index, it in enumerate(shown) if isinstance(it, Code))
    output.show([Code(f"http://192.168.100.100:65535/join/{keys.secret()}"), *shown[code + 1 :]])
    assert len(capsys.readouterr().out.splitlines()) <= 24 - 4  # what is owed, and the prompt


def test_the_pages_use_nothing_that_ios_15_or_an_old_television_lacks(serve):
    table = serve(STREET)
    dana = Client(table, "Dana")
    served = [dana.request(it)[1] for it in ("/", "/live.js", urlsplit(table.links["board"]).path)]
    lacking = (
        r"color-mix|:has\(|inset:|aspect-ratio|AbortSignal|submitter|replaceChildren|\?\.\w|\?\?"
    )
    assert not re.findall(lacking, "".join(served))
