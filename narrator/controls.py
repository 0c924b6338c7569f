"""What a player can do just now, as small forms. Each button makes a line."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ledger.model.owed import OwedDie
from narrator.document import Block

# Where a field's value goes in a button's line. No name can hold it.
BLANK = "\x1a"


class Field(NamedTuple):
    """A value that is given stands between `before` and `after`. Options are (label, value)."""

    kind: Literal["choice", "keys", "number", "text"]
    label: str
    options: Sequence[tuple[str, str]] = ()
    required: bool = True
    before: str = ""
    after: str = ""


class Button(NamedTuple):
    label: str
    line: str
    # Dropped from the end of the line, if nothing was given to follow it.
    dangling: str = ","


class Control(NamedTuple):
    """`id` names the question. One that is not `pressing` is folded away, and an `aside`, which
    is there all evening, goes below the sheet."""

    id: str
    title: str
    buttons: Sequence[Button]
    fields: Sequence[Field] = ()
    pressing: bool = True
    note: str = ""
    aside: bool = False
    # What its button asked to see.
    shown: Sequence[Block] = ()

    @property
    def stamp(self) -> str:
        """It differs once the form says or does anything else, so that a stale tap can be told."""
        words = self.id, self.title, self.note, list(self.buttons), list(self.fields)
        return hashlib.sha256(repr(words).encode()).hexdigest()[:16]

    def line(self, button: Button, values: Iterable[str]) -> str:
        first, *pieces = button.line.split(BLANK)
        for field, value, piece in zip(self.fields, values, pieces, strict=False):
            first += f"{field.before}{value}{field.after}{piece}" if value.strip() else piece
        return " ".join(first.split()).removesuffix(button.dangling).rstrip(",")


def choice(label: str, names: Iterable[str], required: bool = True, after: str = "") -> Field:
    return Field("choice", label, [(it, it) for it in dict.fromkeys(names)], required, "", after)


def keypad(die: OwedDie, label: str = "") -> Field:
    check = f"{die.stat.title()} {die.against}" if die.against is not None else f"d{die.sides}"
    return Field("keys", label or check, [(str(it), str(it)) for it in range(1, die.sides + 1)])


def rolling(id: str, title: str, opening: str, dice: Sequence[OwedDie], note: str = "") -> Control:
    """Real dice come first."""
    buttons = [
        Button("Send", " ".join([opening, *BLANK * len(dice)])),
        Button("Roll for me", " ".join([opening, *"?" * len(dice)])),
    ]
    return Control(id, title, buttons, [*map(keypad, dice)], note=note)
