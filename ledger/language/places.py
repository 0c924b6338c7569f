"""Finding an entry as people say it: `17`, `last`, `race 3 leg 2`, `turn 4 Ahmed`."""

import re

from ledger.history.view import GameView
from ledger.language.names import Names, by_id
from ledger.language.text import fold
from ledger.model.errors import LedgerError
from ledger.model.events import TurnStarted

_EXAMPLES = (
    "Give its number from `history`, or say `race 3 leg 2`, `race 3 start` or `turn 4 Ahmed`."
)


def find(view: GameView, place: str, race: int | None = None) -> int:
    """`race` is the one meant when the place names none; the latest by default."""
    words = " ".join(re.sub(r"[,#]", " ", fold(place)).split())
    if found := re.fullmatch(r"(?:entry )?([0-9]{1,9})", words):
        return int(found[1])
    if words == "last":
        return view.lines()[-1][0]
    if found := re.fullmatch(r"turn ?([0-9]{1,9}) ?(.*)", words):
        return _in_turn(view, int(found[1]), found[2])
    if found := re.fullmatch(r"(?:(.*) (?:of|in) )?race ?([0-9]{1,9}) ?(.*)", words):
        race, words = int(found[2]), found[1] or found[3]
    elif not view.races:
        raise LedgerError(f"“{place}” does not name an entry.", _EXAMPLES)
    record = view.race(len(view.races) if race is None else race)
    rolls = Names(f"part of race {record.number}", record.rolls.items(), _EXAMPLES)
    return rolls.find(re.sub(r"^(leg|tiebreak)(?=[0-9])", r"\1 ", words) or "race")


def _in_turn(view: GameView, turn: int, name: str) -> int:
    steps = view.until_turn(turn).steps
    start = next((index for index, step in enumerate(steps) if TurnStarted(turn) in step.events), 0)
    if not name:
        return steps[start].number
    player = by_id(view.state.player_noun, view.state.players).find(name)
    lines = [step for step in steps[start:] if getattr(step.command, "player", None) == player]
    if len(lines) != 1:
        found = "; ".join(f"{step.number} is “{step.text}”" for step in lines)
        message = f"Turn {turn} has {len(lines)} lines of {view.state.name(player)}'s."
        raise LedgerError(message, f"Give the number: {found}." if lines else _EXAMPLES)
    return lines[0].number
