"""What a player has asked for and others have yet to agree to."""

import secrets
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from ledger.model.errors import Stale
from ledger.model.words import listed
from narrator.conversation.exchange import Exchange
from narrator.messages import Message
from narrator.shown import Shown

if TYPE_CHECKING:
    from narrator.conversation.conversation import Conversation


class Proposal(NamedTuple):
    """The strict `line` is recorded for its `maker` once nobody is `awaited`."""

    maker: str
    line: str
    awaited: tuple[str, ...]
    agreed: tuple[str, ...] = ()


class Proposed(Exception):
    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal

    def file(self, conversation: "Conversation") -> list[Shown]:
        """It replaces its maker's last one to the same players. Its id is never used again."""
        new, proposals = self.proposal, conversation.proposals
        for id, old in list(proposals.items()):
            if (old.maker, old.awaited) == (new.maker, new.awaited):
                del proposals[id]
        proposals[f"offer-{secrets.token_hex(8)}"] = new
        names = listed(map(conversation.campaign.history.state.name, new.awaited))
        return [Message(f"Offered to {names}, and not recorded yet.")]


def require_consent(
    exchange: Exchange, players: Collection[str], line: str, agreed: Proposal | None
) -> None:
    if agreed and (agreed.line != line or not set(players) <= set(agreed.agreed)):
        raise Stale  # Its words mean something else now.
    if players and not agreed:
        raise Proposed(Proposal(exchange.actor.seat, line, tuple(players)))
