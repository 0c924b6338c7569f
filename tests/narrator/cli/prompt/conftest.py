import os
import pty
import re
import select
import subprocess
import sys
import termios

import pytest

# The prompt turns bracketed paste on each time it starts to listen.
LISTENING = b"\x1b[?2004h"
ESCAPES = re.compile(r"\x1b\[[0-9;?]* ?[a-zA-Z]")
PATIENCE = 60  # seconds; only a hang gets this far


class Terminal:
    """`rivercity` in a process of its own, on an 80-column pseudo-terminal."""

    def __init__(self, arguments, program):
        self.keys, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (40, 80))
        self.process = subprocess.Popen(
            [sys.executable, *program, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
        )
        os.close(theirs)
        self.keystrokes = 0
        self.opening = ""

    def read(self, until=LISTENING):
        """What is shown until it listens again or exits, as one line without colours."""
        seen = b""
        while until not in seen:
            assert select.select([self.keys], [], [], PATIENCE)[0], seen
            try:
                more = os.read(self.keys, 65536)
            except OSError:  # How Linux says that the other end has closed.
                break
            if not more:
                break
            seen += more
        shown = ESCAPES.sub("", seen.decode(errors="replace"))
        assert "Traceback" not in shown, shown
        return " ".join(shown.split())

    def press(self, keys, until=LISTENING):
        self.keystrokes += len(keys)
        os.write(self.keys, keys.encode())
        return self.read(until)

    def type(self, *lines):
        return " ".join(self.press(f"{line}\r") for line in lines)

    def status(self):
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def terminal(rivercity, monkeypatch):
    monkeypatch.delenv("RIVERCITY_ODDS", raising=False)
    opened = []

    def terminal(*arguments, program=("-m", "narrator")):
        opened.append(new := Terminal(arguments, program))
        new.opening = new.read()
        return new

    yield terminal
    for it in opened:
        it.kill()
        os.close(it.keys)


@pytest.fixture
def recorded(rivercity):
    """The corrected history's lines, as another process finds them on disk."""
    return lambda: [entry["line"] for entry in rivercity.json("history")]


@pytest.fixture
def street(start, terminal):
    """Open the prompt in turn 1 with the starter set, after some more lines."""

    def street(*lines):
        opening = (
            "game street Friday",
            "pack starter",
            "driver Ahmed: cash $200, job Clerk, car Coupe",
            "driver Juniper: cash $200, job Baker, car Roadster",
            "turn",
        )
        start("\n".join((*opening, *lines)))
        return terminal("play")

    return street
