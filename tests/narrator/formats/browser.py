"""Headless Chromium, driven over its DevTools pipe."""

import json
import os
import select
import shutil
import subprocess

PROGRAM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


class Browser:
    def __init__(self, profile):
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--remote-debugging-pipe",
            f"--user-data-dir={profile}",
            # Chromium's sandbox refuses to start for root.
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        # It listens on descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", PROGRAM, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._unread, self._calls, self._session, self._events = b"", 0, {}, []
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **tab, flatten=True)
        self.call("Page.enable")
        self.call("Network.enable")
        self.call("Log.enable")

    def close(self):
        self._process.stdin.close()
        try:
            self._process.wait(10)
        finally:
            self._process.kill()
            self._process.stdout.close()

    def call(self, method, **params):
        self._calls += 1
        message = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._calls:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def open(self, path, fragment=""):
        # A change of fragment alone would load nothing.
        self._load("about:blank")
        self._load(path.resolve().as_uri() + fragment)

    def _load(self, url):
        self._events.clear()
        self.call("Page.navigate", url=url)
        while not self.events("Page.loadEventFired"):
            self._receive()

    def resize(self, width):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def value(self, expression):
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        """The words of each match that is on show."""
        found = self.value(f"""[...document.querySelectorAll({selector!r})]
            .filter(it => it.checkVisibility()).map(it => it.innerText)""")
        return [" ".join(it.split()) for it in found if it]

    def press(self, key):
        code, text = {"Tab": (9, ""), "Enter": (13, "\r")}[key]
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text
            )

    def click(self, selector):
        x, y = self.value(f"""{{
            const it = document.querySelector({selector!r});
            it.scrollIntoView({{block: "start"}});
            const box = it.getClientRects()[0];
            [box.x + box.width / 2, box.y + box.height / 2]
        }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def events(self, method):
        return [it["params"] for it in self._events if it.get("method") == method]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], 60)[0], "Chromium is silent."
            more = self._process.stdout.read(1 << 20)
            assert more, "Chromium has stopped."
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self._events.append(json.loads(message))
        return self._events[-1]
