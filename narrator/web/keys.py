"""The links' secrets and who sits where. They are kept on this computer, never in the ledger."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from ledger import Campaign


def _secret() -> str:
    return secrets.token_urlsafe(12)


class Keys(msgspec.Struct):
    join: str = msgspec.field(default_factory=_secret)
    board: str = msgspec.field(default_factory=_secret)
    port: int = 0
    # Each phone's own secret, and the id of its player.
    seats: dict[str, str] = {}

    def sit(self, player: str) -> str:
        self.seats[token := _secret()] = player
        return token

    def free(self, player: str) -> None:
        self.seats = {token: it for token, it in self.seats.items() if it != player}


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Keyring:
    """One table's keys. A copy of the ledger in another place is another table."""

    def __init__(self, campaign: Campaign) -> None:
        identity = os.fsencode(campaign.path.resolve()) + campaign.history.entries[0].hash.encode()
        self.id = hashlib.sha256(identity).hexdigest()[:16]
        self._path = Path(platformdirs.user_state_dir("rivercity")) / f"table-{self.id}.json"
        try:
            self.keys = msgspec.json.decode(self._path.read_bytes(), type=Keys)
        except (OSError, msgspec.DecodeError):
            self.keys = Keys()

    def save(self) -> None:
        """If it cannot be, the table still plays, and scans a new code after a restart."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
            self._path.write_bytes(msgspec.json.encode(self.keys))
