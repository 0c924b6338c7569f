"""The numbered lines of a campaign, as corrected or as stored."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from ledger.changes import changes
from ledger.entries import Correction
from ledger.games.table.events import TurnStarted
from ledger.notation.names import by_id
from ledger.view import View


def lines(
    view: View, player: str | None, turn: int | None, race: int | None, events: bool
) -> list[dict[str, Any]]:
    state = view.state
    who = by_id(state.player_noun, state.players).find(player) if player else None
    in_race = view.race(race).entries if race is not None else None
    if turn is not None:
        view = view.until_turn(turn)
    corrected = {it.target for it in changes(view.entries) if it.in_force and it.action != "redo"}
    texts = view.respelled() if corrected else {}
    listed, now = [], 0
    for step in view.steps:
        now = next((it.number for it in step.events if isinstance(it, TurnStarted)), now)
        if not step.text or turn not in (None, now) or (in_race and step.number not in in_race):
            continue
        if who and who not in _players(to_builtins((step.command, step.events))):
            continue
        line = {
            "entry": step.number,
            "line": texts.get(step.number, step.text),
            "turn": now,
            "time": step.time,
        }
        line["corrected"] = step.number in corrected
        listed.append(line | {"events": to_builtins(step.events)} if events else line)
    return listed


def raw_entries(view: View, only: set[int] | None, events: bool) -> list[dict[str, Any]]:
    """Every entry as it was written, undos and corrections included."""
    wanted = set(only or ())
    for change in changes(view.entries):
        if change.target in wanted:
            wanted.add(change.entry)
    in_force = {entry.number for entry in view.history.in_force}
    listed = []
    for entry in view.entries:
        if only is not None and entry.number not in wanted:
            continue
        line: dict[str, Any] = {
            "entry": entry.number,
            "line": entry.text,
            "time": entry.time,
            "kind": entry.kind,
            "undone": entry.kind in ("line", "correction") and entry.number not in in_force,
            "why": entry.command.why if isinstance(entry.command, Correction) else "",
            "hash": entry.hash,
        }
        if events:
            line["command"] = to_builtins(entry.command)
            line["events"] = to_builtins(entry.events or entry.restated)
        listed.append(line)
    return listed


def _players(data: object, key: str = "") -> set[str]:
    """Every player id in some commands and events."""
    if isinstance(data, dict):
        return {found for name, value in data.items() for found in _players(value, name)}
    if isinstance(data, list | tuple):
        return {found for value in data for found in _players(value, key)}
    roles = (
        "player",
        "players",
        "other",
        "speaker",
        "giver",
        "taker",
        "loser",
        "winner",
        "winners",
    )
    return {data} if isinstance(data, str) and key in roles else set()


def as_text(listed: list[dict[str, Any]]) -> Iterator[str]:
    for line in listed:
        marks = "".join(f"  ({mark})" for mark in ("corrected", "undone") if line.get(mark))
        stamp = f"{line['time'][:16].replace('T', ' ')}  " if "kind" in line else ""
        yield f"{line['entry']:>4}  {stamp}{line['line']}{marks}"
        if line.get("why"):
            yield f"        Reason: {line['why']}"
        for event in line.get("events", ()):
            fields = " ".join(f"{name}={value}" for name, value in event.items() if name != "type")
            yield f"        {event['type']} {fields}"
