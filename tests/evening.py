"""An evening through the `Sitting`, written down as a terminal would show it.

`python -m tests.evening` rewrites the replies in `tests/narrator/conversation/evenings/`.
"""

import re
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from random import Random

from ledger import Campaign
from narrator.cli import output
from narrator.conversation.sitting import Sitting
from narrator.document import paragraph
from narrator.talk import Dropped

EVENINGS = sorted((Path(__file__).parent / "narrator/conversation/evenings").glob("*.txt"))


def written(reply):
    screen = StringIO()
    with redirect_stdout(screen), redirect_stderr(screen):
        output.show(reply.blocks)
        if question := reply.question:
            default = f" [{question.default}]" if question.default else ""
            output.show([paragraph(question.text + default)])
    return screen.getvalue()


class Evening:
    def __init__(self, campaign, **options):
        self.campaign, self.sitting = campaign, Sitting(campaign, **options)
        self.reply = self.sitting.open()

    def type(self, *lines):
        """The reply to the last of them. `^C` gives up on a question."""
        for line in lines:
            self.reply = self.sitting.submit(Dropped() if line == "^C" else line)
        return written(self.reply)

    def transcript(self, lines):
        text = ""
        for line in lines:
            mark = ">" if self.reply.question.open else "?"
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
