"""What a player has asked for and others have yet to agree to."""

import secrets

from msgspec import Struct, field

from ledger import LedgerError
from ledger.language.intents import Change


class Proposal(Struct, kw_only=True):
    """It is a strict `line`, the `changes` of a correction, or a wish for a taken `seat`. Those who
    are `awaited` see it in `words`. It holds only while it comes to the same `terms`."""

    id: str = field(default_factory=lambda: f"offer-{secrets.token_hex(8)}")
    maker: str
    words: list[str]
    terms: str
    awaited: list[str]
    agreed: list[str] = []
    line: str = ""
    changes: list[tuple[Change, int, str]] = []
    why: str = ""
    seat: str = ""


class Proposals(Struct):
    open: list[Proposal] = []
    # How each ended, for those who had made it or agreed to it, until they have read that.
    endings: dict[str, list[str]] = {}

    def file(self, new: Proposal) -> None:
        others = [it for it in self.open if (it.maker, it.terms) != (new.maker, new.terms)]
        self.open = [*others, new]

    def end(self, proposal: Proposal, how: str, *readers: str) -> None:
        self.open.remove(proposal)
        for reader in readers:
            self.endings.setdefault(reader, []).append(f"{how} {proposal.words[0]}")


class Proposed(Exception):
    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal


def require_consent(wanted: Proposal, agreed: Proposal | None) -> None:
    if not agreed:
        if wanted.awaited:
            raise Proposed(wanted)
    elif agreed.terms != wanted.terms or not set(wanted.awaited) <= set(agreed.awaited):
        raise LedgerError("It would now do something else.")
