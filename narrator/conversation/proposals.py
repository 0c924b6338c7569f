"""What a player has asked for and others have yet to agree to."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from ledger.model.errors import Stale
from ledger.model.state import GameState
from ledger.model.words import listed
from narrator.messages import Message
from narrator.shown import Shown


class Proposal(NamedTuple):
    """The strict `line` is recorded for its `maker` once nobody is `awaited`."""

    maker: str
    line: str
    awaited: tuple[str, ...]
    agreed: tuple[str, ...] = ()


class Proposed(Exception):
    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal

    def file(self, proposals: dict[str, Proposal], state: GameState) -> list[Shown]:
        """It replaces its maker's last one to the same players. Its id is never used again."""
        new = self.proposal
        for id, old in list(proposals.items()):
            if (old.maker, old.awaited) == (new.maker, new.awaited):
                del proposals[id]
        proposals[f"offer-{secrets.token_hex(8)}"] = new
        names = listed(map(state.name, new.awaited))
        return [Message(f"Offered to {names}, and not recorded yet.")]


def require_consent(
    maker: str, players: Collection[str], line: str, agreed: Proposal | None
) -> None:
    if agreed and (agreed.line != line or not set(players) <= set(agreed.agreed)):
        raise Stale  # Its words mean something else now.
    if players and not agreed:
        raise Proposed(Proposal(maker, line, tuple(players)))
