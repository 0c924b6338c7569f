"""What to ask about a card, a car, a job or a mod that the game has yet to learn."""

from collections.abc import Callable
from functools import partial

from ledger.language.text import as_a_name
from ledger.model.errors import Gap, Refusal

_ASKED = {
    "card": "Its checks, such as `speed handling`?",
    "mod": "What it does, such as `+1 speed, -1 handling`?",
    "vehicle": "Its Speed, Power, Handling and Durability, such as `4 4 4 3`?",
    "job": "Its wage, such as `$150` or `$100 + 2d6 x $20`?",
}


# The rulebook gives these a mod from the start.
_NEVER_BARE = ("junker", "minivan")


def about(kind: str, is_first_car: bool = False) -> Callable[[str], Gap]:
    def lesson(typed: str) -> Gap:
        name = as_a_name(typed)
        question = f"“{name}” is a new {kind}. {_ASKED[kind]}"
        lines = partial(_definition, kind, name)
        asks_mods = kind == "vehicle" and (is_first_car or name.lower() in _NEVER_BARE)
        then = partial(_about_mods, name) if asks_mods else None
        return Gap(question, f"{kind}-answer", lines, lesson=True, then=then)

    return lesson


def _about_mods(model: str, taught: list[str]) -> Gap | None:
    if any(", with " in it for it in taught):
        return None
    question = f"Which mods does the {model} come with, such as `rust, -1 speed`?"

    def lines(answer: str) -> list[str]:
        if not answer.startswith(("with ", "define mod ")):
            raise Refusal("unreadable", "Name each mod, with commas between.")
        return _definition("vehicle", model, answer)

    return Gap(question, "stock-answer", lines, lesson=True)


def _definition(kind: str, name: str, answer: str) -> list[str]:
    """Any mod that the answer defines along the way comes first."""
    parts = [it.rstrip(", ") for it in answer.splitlines() if it.strip(", ")]
    mods = [it for it in parts if it.startswith("define mod ")]
    return [*mods, f"define {kind} {name}: {', '.join(it for it in parts if it not in mods)}"]
