"""What everyone at one table shares, beside the ledger."""

from collections.abc import Callable, Iterable, Mapping
from threading import RLock
from typing import TYPE_CHECKING

from ledger import Campaign
from narrator.conversation.proposals import Proposals
from narrator.messages import Message
from narrator.shown import Shown

if TYPE_CHECKING:
    from narrator.conversation.show import Show


class Gathering:
    def __init__(self, campaign: Campaign, show_odds: bool = True) -> None:
        self.campaign, self.show_odds = campaign, show_odds
        # Whoever holds this has the ledger, as the prompt and the phones are in two threads.
        self.lock = RLock()
        self.proposals = Proposals()
        # For the other doors, by hash: the answer to each line made here, and each correction's.
        self.answered: dict[str, list[Message]] = {}
        self.notices: dict[str, str] = {}
        # The commands that can be typed, and what `table` does in a door that can serve one.
        self.commands: Mapping[str, bool] = {}
        self.table: Callable[[str], Iterable[Shown]] | None = None
        # While a table is served.
        self.show: Show | None = None
