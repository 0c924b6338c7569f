"""What a door can be asked to show."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from narrator.document import Block
from narrator.messages import Message

if TYPE_CHECKING:
    from ledger.transfer.overwriting import Holding


class Delivery(NamedTuple):
    """A finished document. With no `path` it goes to the output or, if that is a screen, to
    `unless_piped`. It may replace a report, or a file of its `own` kind."""

    content: str | bytes
    path: Path | None = None
    own: "Holding | None" = None
    unless_piped: Path | None = None


class Pause(NamedTuple):
    """What follows is best revealed at a keypress."""


class Code(NamedTuple):
    """To be scanned."""

    link: str


Shown = Block | Message | Delivery | Pause | Code
