"""The links' secrets, who sits where and what is pending. None of it is ever in the ledger."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from ledger import Campaign
from narrator.conversation.proposals import Proposals
from narrator.conversation.show import Progress


def secret() -> str:
    return secrets.token_urlsafe(12)


class Keys(msgspec.Struct):
    join: str = msgspec.field(default_factory=secret)
    board: str = msgspec.field(default_factory=secret)
    steward: str = msgspec.field(default_factory=secret)
    port: int = 0
    # Each phone's own secret, and the id of its player.
    seats: dict[str, str] = {}
    proposals: Proposals = msgspec.field(default_factory=Proposals)
    progress: Progress = msgspec.field(default_factory=Progress)

    def sit(self, token: str, player: str) -> None:
        self.free(player)
        self.seats[token] = player

    def free(self, player: str) -> None:
        self.seats = {token: it for token, it in self.seats.items() if it != player}

    def renew(self) -> None:
        self.join, self.board, self.steward, self.seats = secret(), secret(), secret(), {}
        self.proposals.open = [it for it in self.proposals.open if not it.seat]


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Keyring:
    """One table's keys. A copy of the ledger in another place is another table."""

    def __init__(self, campaign: Campaign) -> None:
        identity = os.fsencode(campaign.path.resolve()) + campaign.history.entries[0].hash.encode()
        self.id = hashlib.sha256(identity).hexdigest()[:16]
        folder = platformdirs.user_state_dir("rivercity", appauthor=False)
        self._path, self.saved = Path(folder) / f"table-{self.id}.json", b""
        try:
            self.keys = msgspec.json.decode(self._path.read_bytes(), type=Keys)
        except (OSError, msgspec.DecodeError):
            self.keys = Keys()

    def save(self) -> None:
        """If it cannot be, the table still plays, and scans a new code after a restart."""
        if (data := msgspec.json.encode(self.keys)) != self.saved:
            self.saved, draft = data, self._path.with_suffix(".part")
            with suppress(OSError):
                draft.parent.mkdir(parents=True, exist_ok=True)
                draft.touch(0o600)
                draft.write_bytes(data)
                draft.replace(self._path)
