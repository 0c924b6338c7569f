"""All that one kind of anecdote has to say about some notes."""

from narrator.document import plain
from narrator.story.wording import Wording
from tests.narrator.story.campaigns import teller
from tests.table import Table

PARTS = ("headline", "setup", "story", "payoff", "after", "text")


def words_of(kind, notes):
    told = teller(Table(notes).view, "plain")
    found = [it for episode in told.whole_campaign for it in episode.anecdotes]
    found += told.chronicle.closings(told.chronicle.evenings[-1])
    last = [it for it in found if it.kind == kind][-1:]
    wording = Wording(told.book)
    said = (wording.say(it, part, full=kind in ("field", "bets")) for it in last for part in PARTS)
    return plain(" / ".join(filter(None, said)))
