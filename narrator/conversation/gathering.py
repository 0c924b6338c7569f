"""What everyone at one table shares, beside the ledger."""

from collections.abc import Callable, Iterable, Mapping
from threading import RLock

from ledger import Campaign
from narrator.conversation.proposals import Proposal
from narrator.messages import Message
from narrator.shown import Shown


class Gathering:
    def __init__(self, campaign: Campaign, show_odds: bool = True) -> None:
        self.campaign, self.show_odds = campaign, show_odds
        # Whoever holds this has the ledger, as the prompt and the phones are in two threads.
        self.lock = RLock()
        self.proposals: dict[str, Proposal] = {}
        # The answer to each entry that was made here, by its hash, for the other doors to show.
        self.answered: dict[str, list[Message]] = {}
        # The commands that can be typed, and what `table` does in a door that can serve one.
        self.commands: Mapping[str, bool] = {}
        self.table: Callable[[str], Iterable[Shown]] | None = None
