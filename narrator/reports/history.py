"""The numbered lines of a campaign, as corrected or as stored."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, to_builtins

from ledger.history.revisions import revisions
from ledger.history.view import GameView
from ledger.language.names import Names
from ledger.model.entries import Correction
from ledger.model.events import TurnStarted


class Row(Struct, omit_defaults=True):
    """A line in force has a `turn`, and an entry as it was written has a `kind`."""

    entry: int
    line: str
    turn: int | None = None
    time: str = ""
    corrected: bool | None = None
    kind: str | None = None
    undone: bool | None = None
    why: str | None = None
    hash: str | None = None
    command: object = None
    events: Sequence[object] | None = None


def lines(
    view: GameView, player: str | None, turn: int | None, race: int | None, events: bool
) -> list[Row]:
    state = view.state
    who = Names(state.player_noun, state.callings()).find(player) if player else None
    in_race = view.race(race).entries if race is not None else None
    if turn is not None:
        view = view.until_turn(turn)
    corrected = {it.target for it in revisions(view.entries) if it.in_force and it.action != "redo"}
    texts = view.respelled() if corrected else {}
    listed, now = [], 0
    for step in view.steps:
        now = next((it.number for it in step.events if isinstance(it, TurnStarted)), now)
        if not step.text or turn not in (None, now) or (in_race and step.number not in in_race):
            continue
        if who and who not in players_in(to_builtins((step.command, step.events))):
            continue
        text, shown = texts.get(step.number, step.text), list(step.events) if events else None
        listed.append(
            Row(step.number, text, now, step.time, step.number in corrected, events=shown)
        )
    return listed


def raw_entries(view: GameView, only: set[int] | None, events: bool) -> list[Row]:
    """Every entry as it was written, undos and corrections included."""
    wanted = set(only or ())
    for change in revisions(view.entries):
        if change.target in wanted:
            wanted.add(change.entry)
    in_force = {entry.number for entry in view.history.in_force}
    listed = []
    for entry in view.entries:
        if only is not None and entry.number not in wanted:
            continue
        line = Row(entry.number, entry.text, time=entry.time, kind=entry.kind, hash=entry.hash)
        line.undone = entry.kind in ("line", "correction") and entry.number not in in_force
        line.why = entry.command.why if isinstance(entry.command, Correction) else ""
        if events:
            line.command, line.events = entry.command, list(entry.events or entry.restated)
        listed.append(line)
    return listed


def players_in(data: object, key: str = "") -> set[str]:
    """Every player id in some commands and events."""
    if isinstance(data, dict):
        return {found for name, value in data.items() for found in players_in(value, name)}
    if isinstance(data, list | tuple):
        return {found for value in data for found in players_in(value, key)}
    roles = "player players other speaker giver taker loser winner winners"
    return {data} if isinstance(data, str) and key in roles.split() else set()


def as_text(listed: list[Row]) -> Iterator[str]:
    for line in listed:
        marks = "".join(f"  ({mark})" for mark in ("corrected", "undone") if getattr(line, mark))
        stamp = f"{line.time[:16].replace('T', ' ')}  " if line.kind else ""
        yield f"{line.entry:>4}  {stamp}{line.line}{marks}"
        if line.why:
            yield f"        Reason: {line.why}"
        for event in to_builtins(line.events or ()):
            fields = " ".join(f"{name}={value}" for name, value in event.items() if name != "type")
            yield f"        {event['type']} {fields}"
