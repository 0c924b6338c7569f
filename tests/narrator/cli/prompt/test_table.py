import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.narrator.web.served import STREET, Client

CTRL_C = "\x03"
ON_LOOPBACK = """
from narrator.web.host import Host
Host.__init__.__defaults__ = ("127.0.0.1", 0)
from narrator.__main__ import main
main()
"""


@pytest.fixture(autouse=True)
def game(start, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    start("\n".join(STREET))


def danas_phone(shown):
    link = re.search(r"http://127.0.0.1:(\d+)/join/\S+", shown)
    table = SimpleNamespace(links={"join": link[0]}, port=int(link[1]), id=lambda name: "8")
    return Client(table, "Dana")


def assert_stopped(table, phone):
    assert table.status() == 0
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", phone.table.port))


@pytest.mark.parametrize("leave", [CTRL_C, "quit\r"])
def test_a_phones_line_appears_above_a_half_typed_one(terminal, recorded, leave):
    table = terminal("table", "--host", "127.0.0.1", "--port", "0")
    phone = danas_phone(table.opening)
    assert "Dropped" in table.press(f"Tom: pa{CTRL_C}")
    table.press("Tom: wo", until=b"wo")
    phone.send("pass")
    assert "from Dana's phone" in table.read()
    table.type("rk")
    assert recorded()[-2:] == ["Dana: pass", "Tom: work"]
    with phone.open("/events"):
        assert "Everything is saved" in table.press(leave)
        assert_stopped(table, phone)


def test_table_at_the_prompt_shows_a_code_and_a_question_outlasts_news(terminal, recorded):
    table = terminal("play", program=("-c", ON_LOOPBACK))
    shown = table.type("table")
    assert "█ ▄▄▄▄▄ █" in shown
    phone = danas_phone(shown)
    assert "End the game?" in table.type("end")
    phone.send("pass")
    assert re.search("from Dana's phone.*End the game?", table.read())
    table.type("evening")
    assert_stopped(table, phone)
    assert recorded()[-1] == "Dana: pass"


def test_an_undo_agreed_to_before_news_takes_nothing_back(terminal, rivercity, recorded):
    table = terminal("play")
    assert "Take back entry" in table.type("Tom: sell mod Turbo", "undo")
    rivercity("add", "Dana: pass")
    table.read()
    assert "nothing was recorded" in table.type("y")
    assert recorded()[-1] == "Dana: pass"


def test_no_other_command_loads_the_server():
    program = (
        "import sys, narrator.cli.main, narrator.cli.commands.table, narrator.cli.keyboard;"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"narrator.web", "starlette", "uvicorn", "segno", "psutil"} & {*loaded}
