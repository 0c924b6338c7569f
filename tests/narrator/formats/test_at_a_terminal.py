import os
import select
import subprocess
import sys
import time

import pytest

from narrator.cli.output import KEYPRESS as PROMPT

pty = pytest.importorskip("pty", reason="This system has no pseudo-terminals.")
termios = pytest.importorskip("termios")


class Terminal:
    def __init__(self, folder, *arguments):
        self.screen, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "narrator", *map(str, arguments)],
            cwd=folder,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
        )
        os.close(theirs)

    def read(self):
        """Up to the next pause, or to the end."""
        seen = b""
        while not seen.endswith(PROMPT.encode()):
            assert select.select([self.screen], [], [], 60)[0], seen
            try:
                more = os.read(self.screen, 65536)
            except OSError:
                more = b""
            if not more:
                break
            seen += more
        return seen.decode()

    def press(self, key):
        # A key typed before the terminal is raw would be thrown away.
        while termios.tcgetattr(self.screen)[3] & termios.ICANON and self.process.poll() is None:
            time.sleep(0.01)
        os.write(self.screen, key)
        return self.read()


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.delenv("RIVERCITY_LEDGER", raising=False)
    opened = []

    def terminal(*arguments):
        opened.append(Terminal(tmp_path, *arguments))
        return opened[-1]

    yield terminal
    for it in opened:
        it.process.kill()
        it.process.wait()
        os.close(it.screen)


def test_each_key_reveals_one_title_and_q_the_rest(terminal, ledgers):
    ceremony = terminal("ceremony", "-l", ledgers("street"))
    opening, first, second = ceremony.read(), ceremony.press(b" "), ceremony.press(b"x")
    rest = ceremony.press(b"q")
    assert all(it.endswith(PROMPT) and "Seal:" not in it for it in (opening, first, second))
    assert len({opening, first, second}) == 3
    assert "Legend" in rest
    assert "Seal:" in rest
    assert ceremony.process.wait() == 0


def test_control_c_stops_the_ceremony_quietly(terminal, ledgers):
    ceremony = terminal("ceremony", "-l", ledgers("worked"))
    ceremony.read()
    assert "Traceback" not in ceremony.press(b"\x03")
    assert ceremony.process.wait() != 0


def test_the_demo_never_pauses(terminal):
    demo = terminal("demo")
    assert PROMPT not in demo.read()
    assert demo.process.wait() == 0


def test_a_card_goes_to_a_file_and_not_to_the_screen(terminal, ledgers, tmp_path):
    name = "the-worked-example-race-1.png"
    assert name in terminal("recap", "--race", 1, "--format", "png", "-l", ledgers("worked")).read()
    assert (tmp_path / name).read_bytes().startswith(b"\x89PNG")
