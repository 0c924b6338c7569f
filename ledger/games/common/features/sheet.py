"""What both games' `adjust` and `check` share."""

from collections.abc import Callable

from ledger.games.common.rulebook import CommonDraft, closed, joined, spell
from ledger.games.common.rules import require_players
from ledger.language.text import split_at, unreadable
from ledger.model import events as e
from ledger.model.events import Figure
from ledger.model.kinds import Command
from ledger.model.state import GameState


class Adjust(Command, frozen=True, tag="adjust/1"):
    player: str
    changes: tuple[Figure, ...]
    why: str


class Check(Command, frozen=True, tag="check/1"):
    player: str
    figures: tuple[Figure, ...]


STORED = (Adjust, Check)


def split_reason(text: str, example: str) -> tuple[str, str]:
    what, why = split_at("because", text)
    if not what or not why:
        raise unreadable("This needs a change and a reason, which goes on record.", example)
    return what, why


def compare_sheet(draft: CommonDraft, command: Check, look_up: Callable[[Figure], int]) -> None:
    require_players(draft.state, command.player)
    name = draft.state.name(command.player)
    differences = [
        f"{figure.name} is {look_up(figure)} in the ledger and {figure.value} on paper"
        for figure in command.figures
        if look_up(figure) != figure.value
    ]
    if differences:
        hint = f"Look for the slip in `history`, or type: {name}: adjust WHAT +N because WHY"
        draft.object("check-failed", f"{name}'s {'; '.join(differences)}.", hint)
    draft.emit(e.Checked(command.player, command.figures))


def _figures(state: GameState, figures: tuple[Figure, ...], sign: str) -> str:
    return ", ".join(
        joined(it.name, f"{it.value:{sign}}", it.item and f"on {state.item_name(it.item)}")
        for it in figures
    )


@spell.on(Adjust)
def spell_adjust(state: GameState, command: Adjust) -> str:
    changes = _figures(state, command.changes, "+")
    return closed(f"{state.name(command.player)}: adjust {changes} because {command.why}")


@spell.on(Check)
def spell_check(state: GameState, command: Check) -> str:
    return f"{state.name(command.player)}: check {_figures(state, command.figures, '')}"
