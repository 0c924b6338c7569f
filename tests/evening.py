"""An evening at the prompt, written down as a terminal would show it.

After a deliberate change, `python -m tests.evening` rewrites the expected replies, for review.
"""

import re
import secrets
from contextlib import redirect_stderr, redirect_stdout
from functools import cached_property
from io import StringIO
from pathlib import Path
from random import Random

from ledger import Campaign
from narrator.cli import output
from narrator.cli.prompt import Prompt
from narrator.conversation.conversation import Conversation
from narrator.conversation.show import Progress, Show
from narrator.document import paragraph
from narrator.messages import explained
from narrator.presenter import Presenter
from narrator.reports.news import News
from narrator.web.keys import Keyring
from narrator.web.phones import Phones
from narrator.web.seats import Phone, Seats, Tap

EVENINGS = sorted((Path(__file__).parent / "narrator/conversation/evenings").glob("*.txt"))


def written(reply):
    screen = StringIO()
    with redirect_stdout(screen), redirect_stderr(screen):
        output.show(reply.blocks)
        if form := getattr(reply, "form", None):
            output.show(output.asking(form))
        elif getattr(reply, "owed", None):
            output.show([paragraph(reply.owed)])
        elif error := getattr(reply, "error", None):
            output.show(explained(error))
    return screen.getvalue()


class Evening:
    def __init__(self, campaign, **options):
        self.campaign, self.prompt = campaign, Prompt(Conversation(campaign, **options))
        self.reply = self.prompt.open()

    def type(self, *lines):
        """The reply to the last of them. `^C` gives up on a question."""
        for line in lines:
            self.reply = self.prompt.drop() if line == "^C" else self.prompt.submit(line)
        return written(self.reply)

    def phone(self, name, title, button, *values):
        """Tap a button of the form with this title, on that player's phone."""
        players = self.campaign.history.state.players.values()
        seat = next(it.id for it in players if it.name == name)
        phone, news = Phone(name, seat), News(Presenter(self.campaign.view()))
        form = next(it for it, _ in self._phones.offers(phone, news) if title in it.title)
        return self._phones.tap(phone, Tap(form.stamp, button, values, secrets.token_hex(8)), news)

    @cached_property
    def _phones(self):
        seats = Seats(self.prompt.conversation, self.prompt.watch, Keyring(self.campaign))
        self.prompt.conversation.proposals = seats.keys.proposals
        return Phones(seats, Show(self.campaign, Progress()))

    def send(self, name, line):
        return self.phone(name, "Type a line", "Send", line)

    def transcript(self, lines):
        text = ""
        for line in lines:
            mark = "?" if self.reply.form else ">"
            text += f"{mark} {line}".rstrip() + "\n" + self.type(line)
        return text


def replayed(text):
    """The notes above the `---` are recorded, and the lines after `>` or `?` typed."""
    notes, _, transcript = text.partition("---\n")
    campaign = Campaign.create("friday.rivercity", Random(1))
    campaign.record_all(notes.splitlines())
    lines = re.findall(r"(?m)^[>?] ?(.*)", transcript)
    # A seal covers the time of day.
    told = re.sub(r"Seal: \w+", "Seal: …", Evening(campaign).transcript(lines))
    return f"{notes}---\n{told}"


if __name__ == "__main__":
    from tests.docs.examples import scratch_folder

    for path in EVENINGS:
        with scratch_folder():
            path.write_text(replayed(path.read_text(encoding="utf-8")), encoding="utf-8")
