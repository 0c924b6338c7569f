"""An entry's stored bytes, and the hash that ties them to all earlier entries."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from ledger.model.errors import BrokenChain


class Row(NamedTuple):
    """One entry as stored. Bytes, so that what is hashed is exactly what is in the file."""

    number: int
    time: bytes
    rules: bytes
    kind: bytes
    text: bytes
    command: bytes
    events: bytes
    margin: bytes
    hash: bytes = b""


def digest(previous: bytes, row: Row) -> bytes:
    # No field can hold a line break, so joining on one is unambiguous.
    return sha256(b"\n".join((previous, b"%d" % row[0], *row[1:8]))).hexdigest().encode()


def unbroken(rows: Iterable[Row], after: int = 0, previous: bytes = b"") -> Iterator[Row]:
    """Yield rows while the chain holds; raise `Damaged` at the first one where it does not."""
    for number, row in enumerate(rows, after + 1):
        if row.number != number:
            raise BrokenChain(number, "it is missing")
        previous = digest(previous, row)
        if previous != row.hash:
            raise BrokenChain(number, "it was changed or moved after it was written")
        yield row
