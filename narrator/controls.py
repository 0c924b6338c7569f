"""What a player can do just now, as small forms. Each button makes a command from the fields."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from ledger import Refusal
from ledger.history.scribe import tidy_reason
from ledger.language.dice import Face
from ledger.language.numbers import money
from ledger.language.scope import Scope
from ledger.model.kinds import Command
from ledger.model.owed import OwedDie
from ledger.model.state import GameState
from narrator.shown import Shown

T = TypeVar("T", covariant=True)
V = TypeVar("V")


@dataclass(eq=False)
class Field(Generic[T]):
    """`options` are by their labels, which are what a phone sends."""

    kind: Literal["choice", "keys", "number", "text", "tick"]
    label: str
    options: Mapping[str, T] = field(default_factory=dict)


class Filled:
    """A form as it was sent. The program rolls the dice of the keypads in `rolling`."""

    def __init__(
        self,
        sent: Mapping[Field[object], str],
        scope: Scope[GameState],
        rolling: Collection[Field[object]],
    ) -> None:
        self._sent, self.scope, self._rolling = sent, scope, rolling

    def text(self, field: Field[object]) -> str:
        return self._sent.get(field, "").strip()

    def words(self, field: Field[object], is_needed: bool = True) -> str:
        """Typed text, as a line would hold it."""
        if not (words := tidy_reason(self.text(field))) and is_needed:
            raise missing(field)
        return words

    def get(self, field: Field[V]) -> V | None:
        return field.options.get(self.text(field))

    def __getitem__(self, field: Field[V]) -> V:
        if (value := self.get(field)) is None:
            raise missing(field)
        return value

    def dollars(self, field: Field[object]) -> int:
        return money(self.text(field)) if self.text(field) else 0

    def face(self, keypad: Field[int]) -> Face:
        if keypad in self._rolling:
            return Face(self.scope.roll(len(keypad.options)), True)
        return Face(self[keypad])


def missing(field: Field[object]) -> Refusal:
    return Refusal("missing", f"This is missing: {field.label}")


class Button(NamedTuple):
    label: str
    # With none, the button is its seat's own business, such as Undo.
    make: Callable[[Filled], Command | list[Command]] | None = None
    rolls: Collection[Field[object]] = ()


class Control(NamedTuple):
    """`id` names the question. One that is not `pressing` is folded away, and an `aside`, which
    is there all evening, goes below the sheet. Nobody waits for one that is `optional`."""

    id: str
    title: str
    buttons: Sequence[Button]
    fields: Sequence[Field[object]] = ()
    pressing: bool = True
    note: str = ""
    aside: bool = False
    shown: Sequence[Shown] = ()
    optional: bool = False

    @property
    def stamp(self) -> str:
        """It differs once the form says anything else, so that a stale tap can be told."""
        fields = [(it.label, *it.options) for it in self.fields]
        words = self.id, self.title, self.note, [it.label for it in self.buttons], fields
        return hashlib.sha256(repr(words).encode()).hexdigest()[:16]


def fixed(label: str, command: Command) -> Button:
    return Button(label, lambda _: command)


def keypad(die: OwedDie, whose: str = "") -> Field[int]:
    check = f"{die.stat.title()} {die.against}" if die.against is not None else f"d{die.sides}"
    return Field(
        "keys", f"{whose} {check}".strip(), {str(it): it for it in range(1, die.sides + 1)}
    )


def rolling(
    id: str,
    title: str,
    dice: Sequence[OwedDie],
    make: Callable[[tuple[Face, ...]], Command],
    note: str = "",
) -> Control:
    """Real dice come first."""
    keypads = [keypad(it) for it in dice]

    def send(form: Filled) -> Command:
        return make(tuple(map(form.face, keypads)))

    buttons = [Button("Send", send), Button("Roll for me", send, keypads)]
    return Control(id, title, buttons, keypads, note=note)
