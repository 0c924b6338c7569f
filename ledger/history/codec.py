"""Entries to and from their stored bytes."""

from functools import cache, cached_property
from typing import Any, Union

import msgspec
from msgspec.json import Decoder, encode

from ledger import games
from ledger.model.entries import Correction, Entry, Kind, Margin, Mark, Restated
from ledger.model.errors import TooNew
from ledger.store.chain import Row

_KINDS: dict[bytes, Kind] = {
    b"line": "line",
    b"correction": "correction",
    b"undo": "undo",
    b"redo": "redo",
    b"reserved": "reserved",
}
_MARK = Decoder(Mark)
_MARGIN = Decoder(Margin)


class _Decoders:
    def __init__(self, name: str) -> None:
        game = games.load(name)
        self._command: Any = Union[game.commands]  # noqa: UP007
        self._event: Any = Union[game.events]  # noqa: UP007
        self.command = Decoder(self._command)
        self.events = Decoder(_of(tuple, self._event, ...))

    @cached_property
    def correction(self) -> Decoder[Any]:
        return Decoder(_of(Correction, self._command))

    @cached_property
    def restated(self) -> Decoder[Any]:
        return Decoder(_of(tuple, _of(Restated, self._event), ...))


def _of(generic: Any, *parameters: Any) -> Any:
    return generic[parameters]


@cache
def _decoders(rules: bytes) -> _Decoders:
    name = rules.decode().partition("/")[0]
    if name not in games.NAMES:
        raise KeyError(name)
    return _Decoders(name)


def to_row(entry: Entry) -> Row:
    return Row(
        entry.number,
        entry.time.encode(),
        entry.rules.encode(),
        entry.kind.encode(),
        entry.text.encode(),
        encode(entry.command),
        encode(entry.events or entry.restated),
        encode(entry.margin),
    )


def from_row(row: Row) -> Entry:
    """Decode a row whose hash is sound: a shape unknown here came from a later release."""
    number, time, rules, kind, text, command, events, margin, seal = row
    try:
        read = _decoders(rules)
        if kind == b"line":
            body = read.command.decode(command), read.events.decode(events), ()
        elif kind == b"correction":
            body = read.correction.decode(command), (), read.restated.decode(events)
        else:
            body = _MARK.decode(command), (), ()
        head = number, time.decode(), rules.decode(), _KINDS[kind], text.decode()
        return Entry(*head, *body, _MARGIN.decode(margin), seal.decode())
    except (msgspec.DecodeError, KeyError, UnicodeDecodeError):
        raise TooNew(f"Entry {number}") from None
