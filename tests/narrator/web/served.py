"""A table served on loopback, and its players' phones in Chromium."""

import http.client
import re
import secrets
from html import unescape
from random import Random
from urllib.parse import urlencode, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ledger import Campaign
from narrator.cli.prompt import Prompt
from narrator.conversation.conversation import Conversation
from narrator.web.host import Host
from tests.evening import written

PATIENCE = 15_000  # milliseconds
STREET = """game street Friday
define mod Turbo: speed +2, value $300
define card Tunnel: speed power, mod Turbo
define card Bridge: handling, mod Turbo
define vehicle Coupe: speed 4, power 6, handling 6, durability 3, slots 2, price $900, repair $100
define job Clerk: $150
define job Courier: 2d6 x $20
driver Dana: cash $1,000, job Courier, car Coupe
driver Marcus: cash $1,000, job Clerk, car Coupe
driver Priya: cash $1,000, job Clerk, car Coupe
driver Tom: cash $1,000, job Clerk, car Coupe
turn""".splitlines()
STRIDE = [
    "game stride Spring",
    "pack horses",
    *(f"racer {it}: speed 4, stamina 3, power 3, tactics 2" for it in ("Ash", "Bay", "Cob", "Dun")),
    *["turn", "others train speed 7"] * 5,
    "turn",
]


class Served:
    def __init__(self, path, lines):
        self.path = path
        Campaign.create(path, Random(1)).record_all(lines)
        self.start(0)

    def start(self, port=None):
        self.campaign = Campaign.open(self.path, Random(1))
        self.prompt = Prompt(Conversation(self.campaign))
        self.prompt.open()
        self.host = Host(self.prompt.conversation, self.prompt.watch, "127.0.0.1", port)
        self.host.start()
        self.port = urlsplit(self.links["join"]).port

    @property
    def links(self):
        return self.host.links()

    def stop(self):
        self.host.stop(wait=True)

    def type(self, line):
        """At the prompt, which has shown all that came before."""
        self.prompt.news()
        return written(self.prompt.submit(line))

    def lines(self):
        return [it.text for it in Campaign.open(self.path).history.steps]

    def id(self, name):
        return next(it.id for it in self.campaign.history.state.players.values() if it.name == name)


class Client:
    """A phone, at the level of its requests."""

    def __init__(self, table, name=None, link=None):
        self.table, self.cookies = table, {}
        if name or link:
            self.request(urlsplit(table.links[link or "join"]).path)
        if name:
            self.tap(name, saying="Who are you?")

    def open(self, path, form=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.table.port, timeout=10)
        headers["Cookie"] = "; ".join(f"{name}={it}" for name, it in self.cookies.items())
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        return connection.getresponse()

    def request(self, path, form=None, **headers):
        with self.open(path, form, **headers) as response:
            for cookie in response.headers.get_all("Set-Cookie", ()):
                self.cookies.update([cookie.partition(";")[0].split("=", 1)])
            return response.status, response.read().decode()

    def page(self):
        return unescape(self.request("/live")[1])

    def text(self):
        return self.read("/live")

    def read(self, path):
        words = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", self.request(path)[1])
        return " ".join(unescape(words).split())

    def form(self, button, *values, saying=""):
        """What the page, as it is now, would send for a tap on this button."""
        forms = re.findall(r'(?s)class="control".*?</form>', self.page())
        form = next(it for it in forms if f">{button}</button>" in it and saying in it)
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        fields = {f"field-{index}": it for index, it in enumerate(values)}
        return {**hidden, **fields, "button": button, "key": secrets.token_hex(8)}

    def submit(self, form):
        status, text = self.request("/tap", form)
        return status, unescape(text)

    def tap(self, button, *values, saying=""):
        return self.submit(self.form(button, *values, saying=saying))

    def send(self, line, key=None):
        """Without a seat there is no form to fill in, so it sends a bare one."""
        form = {"button": "Send"}
        if "What happened?" in self.page():
            form = self.form("Send", line, saying="What happened?")
        return self.submit({**form, "key": key or secrets.token_hex(8)})

    def command(self, line):
        """As the steward."""
        return self.tap("Send", line, saying="The steward's prompt")


class Phone:
    def __init__(self, browser, table, name=None, link="join", width=360, height=740, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.taps = 0
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.goto(table.links[link])
        # Waiting out the veil before every tap would make the tests slow.
        self.unveiled = self.page.add_style_tag(content=".control::after { display: none }")
        if name:
            self.tap("Who are you?", button=name)
            self.sees(name, "#now")

    def veiled(self):
        self.unveiled.evaluate("it => it.remove()")
        return self

    def control(self, title):
        heading = self.page.locator("h3, summary").get_by_text(title)
        found = self.page.locator(".control").filter(has=heading).first
        if found.evaluate("it => it.open === false"):
            found.locator("summary").click()
            self.taps += 1
        return found

    def fill(self, title, *values):
        control = self.control(title)
        for index, value in enumerate(values):
            field = control.locator(f"[name=field-{index}]")
            kind = field.first.get_attribute("type") if value is not None else "skip"
            self.taps += value is not None
            if kind in ("radio", "checkbox"):
                control.locator(f"[name=field-{index}][value='{value}']").check()
            elif kind != "skip" and field.evaluate("it => it.tagName") == "SELECT":
                field.select_option(value)
            elif kind != "skip":
                field.fill(str(value))
        return control

    def tap(self, title, *values, button=None):
        buttons = self.fill(title, *values).get_by_role("button", name=button)
        self.taps += 1
        with self.page.expect_response("**/tap") as answered:
            buttons.first.click()
        return unescape(answered.value.text())

    def text(self, where="body"):
        return " ".join(self.page.locator(where).inner_text().split())

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=PATIENCE)


def assert_accessible(*screens):
    for it in screens:
        found = Axe().run(it.page).response["violations"]
        grave = [each["nodes"][0] for each in found if each["impact"] in ("serious", "critical")]
        assert grave == []
        assert it.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def assert_no_notation(phone):
    text = phone.text()
    assert not re.findall(r"`|#\d|[Ee]ntry \d|\w: (?:roll|work|race|train|play|learn)\b", text), (
        text
    )
