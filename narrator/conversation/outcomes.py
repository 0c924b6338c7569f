"""Who is speaking, and what can come of what they say."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ledger import LedgerError
from ledger.history.scribe import Sender
from ledger.model.entries import NEWCOMER, STEWARD
from ledger.model.owed import OwedDie
from narrator.shown import Shown


class Actor(NamedTuple):
    """`seat` is the player whom a phone belongs to, or whom the steward plays for. `yes` agrees to
    everything beforehand."""

    door: Literal["prompt", "phone", "steward", "shell"]
    seat: str = ""
    can_be_asked: bool = True
    yes: bool = False
    # It tells apart phones that have no seat.
    token: str = ""

    @property
    def is_remote(self) -> bool:
        """Away from the laptop, so that no file may be named."""
        return self.door in ("phone", "steward")

    def sender(self, key: str = "") -> Sender:
        seats = {"phone": self.seat or NEWCOMER, "steward": STEWARD}
        return Sender(seats.get(self.door, ""), key, self.seat)

    @property
    def is_at_play(self) -> bool:
        """Those in the middle of a game are asked about likely slips, and have typos mended."""
        return self.door != "shell"


DROPS_THE_LINE, LETS_IT_STAND, IS_NONE = "drops the line", "lets it stand", "is none"


class Form(NamedTuple):
    """One question. It is answered with some text, one of its `options`, its `dice`, or a yes or a
    no. It lapses if one of the players that it is `about` does something meanwhile."""

    question: str
    kind: Literal["text", "choice", "dice", "yes-no"] = "text"
    default: str = ""
    options: Sequence[str] = ()
    dice: Sequence[OwedDie] = ()
    about: Sequence[str] = ()
    # What no answer comes to, as in "drops the line".
    if_blank: str = ""
    can_be_rolled: bool = True


class Done(NamedTuple):
    blocks: list[Shown]


class Needs(NamedTuple):
    blocks: list[Shown]
    form: Form
    # Whether the last answer was refused.
    is_again: bool = False


class Refused(NamedTuple):
    blocks: list[Shown]
    error: LedgerError
    # A line that would be accepted in its place.
    offer: str = ""


Outcome = Done | Needs | Refused
