"""What to ask about a card, a car, a job or a mod that the game has yet to learn."""

from collections.abc import Callable

from ledger.language.text import as_a_name
from ledger.model.errors import Gap, ending

_ASKED = {
    "card": "Its checks, such as `speed handling`?",
    "mod": "What it does, such as `+1 speed, -1 handling`?",
    "vehicle": "Its Speed, Power, Handling and Durability, such as `4 4 4 3`?",
    "job": "Its wage, such as `$150` or `$100 + 2d6 x $20`?",
}


def about(kind: str) -> Callable[[str], Gap]:
    def lesson(typed: str) -> Gap:
        name = as_a_name(typed)
        question = f"“{name}” is a new {kind}. {_ASKED[kind]}"
        return Gap(question, f"{kind}-answer", ending(f"define {kind} {name}:"), lesson=True)

    return lesson
