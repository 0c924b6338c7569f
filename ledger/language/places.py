"""Finding a part of the past as people name it: `17`, `last`, `race 3 leg 2`, `turn 4 Ahmed`."""

import re
from collections.abc import Callable, Iterable, Mapping

from ledger.language.game import Past
from ledger.language.intents import Place
from ledger.language.names import Names
from ledger.language.numbers import money
from ledger.language.text import fold
from ledger.model.errors import Refusal
from ledger.model.events import TurnStarted
from ledger.model.races import Race
from ledger.model.words import counted, dollars

_MARKS = ("card", "mod", "model", "job", "meeting")
_EXAMPLES = (
    "Give its number from `history`, or say `race 3 leg 2`, `race 3 start` or `turn 4 Ahmed`."
)


def named(meanings: Iterable[str], ids: Callable[[str], Mapping[str, str]]) -> Place:
    """From what the `when` phrases mean, such as "race 4", "part leg 2" and "mod Turbo"."""
    pairs = [(kind, value) for kind, _, value in (it.partition(" ") for it in meanings)]
    said = dict(pairs)
    if "date" in said:
        said["turn"] = ids("date")[said["date"]]
    turn, race, nth = (
        int(said[it].replace(",", "")) if it in said else None for it in ("turn", "race", "nth")
    )
    marks = [ids(kind).get(name, name) for kind, name in pairs if kind in _MARKS]
    if race or nth or turn:  # Then a card or a tiebreak is only the part of it that is meant.
        marks = [it for it in marks if it not in ids("card").values()]
    elif said.get("part") == "tiebreak":
        marks.append("tiebreak")
    marks += [dollars(money(said["cash"], "The stake"))] if "cash" in said else []
    return Place(
        turn,
        race,
        said.get("part") or said.get("card", ""),
        nth,
        "own" in said,
        tuple(ids("player")[name] for kind, name in pairs if kind == "player"),
        tuple(marks),
        "before" if "before" in said else "after" if "after" in said else "",
    )


def find(past: Past, place: str, race: int | None = None) -> int:
    """The entry that a correction's place names. `race` is the one meant when it names none."""
    words = " ".join(re.sub(r"[,#]", " ", fold(place)).split())
    if found := re.fullmatch(r"(?:entry )?([0-9]{1,9})", words):
        return int(found[1])
    if words == "last":
        return next(it.number for it in reversed(past.steps) if it.text)
    if found := re.fullmatch(r"turn ?([0-9]{1,9}) ?(.*)", words):
        return _line_in_turn(past, int(found[1]), found[2])
    if found := re.fullmatch(r"(?:(.*) (?:of|in) )?race ?([0-9]{1,9}) ?(.*)", words):
        race, words = int(found[2]), found[1] or found[3]
    elif not past.state_after(len(past.steps)).races_run:
        raise _nowhere(f"“{place}” does not name an entry.", _EXAMPLES)
    words = re.sub(r"^(leg|tiebreak)(?=[0-9])", r"\1 ", words).replace("last leg", "leg -1")
    return entry_of(race_of(past, race), words or "race")


def race_of(past: Past, number: int | None) -> Race:
    """The latest by default."""
    run = past.state_after(len(past.steps)).races_run
    number = run if number is None else number if number >= 0 else run + 1 + number
    if not 0 < number <= run:
        raise _nowhere(f"There is no race {number}.", f"The ledger has {counted(run, 'race')}.")
    return past.game.race(past.steps, number)


def entry_of(race: Race, part: str) -> int:
    if part == "leg -1":
        part = next((it for it in reversed(race.rolls) if it.startswith("leg ")), "leg")
    parts = [*race.rolls.items(), *((name, race.rolls[it]) for name, it in race.named_parts())]
    return Names(f"part of race {race.number}", parts, _EXAMPLES).find(part)


def turn_span(past: Past, turn: int) -> range:
    """The positions of a turn's steps."""
    latest = past.state_after(len(past.steps)).turn
    turn = turn if turn >= 0 else latest + 1 + turn
    if not 0 <= turn <= latest:
        raise _nowhere(f"There is no turn {turn}.", f"The latest is turn {latest}.")
    starts = {
        event.number: position
        for position, step in enumerate(past.steps)
        for event in step.events[-1:]
        if isinstance(event, TurnStarted)
    }
    return range(starts.get(turn, 0), starts.get(turn + 1, len(past.steps)))


def _line_in_turn(past: Past, turn: int, name: str) -> int:
    steps = [past.steps[it] for it in turn_span(past, turn)]
    if not name:
        return steps[0].number
    state = past.state_after(len(past.steps))
    player = Names(state.player_noun, state.callings()).find(name)
    lines = [step for step in steps if step.command.actor == player]
    if len(lines) != 1:
        found = "; ".join(f"{step.number} is “{step.text}”" for step in lines)
        message = f"Turn {turn} has {len(lines)} lines of {state.name(player)}'s."
        raise _nowhere(message, f"Give the number: {found}." if lines else _EXAMPLES)
    return lines[0].number


def _nowhere(message: str, hint: str) -> Refusal:
    return Refusal("bad-correction", message, hint)
