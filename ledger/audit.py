"""Deciding a race again: as stored, and under the other value of each switch."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.changes import Change, changes
from ledger.entries import Step
from ledger.errors import Refusal
from ledger.games.kinds import clone
from ledger.games.table.commands import SetRule
from ledger.games.table.events import RuleSet
from ledger.games.table.races import Race
from ledger.view import View


class Alternative(NamedTuple):
    """The outcome under another value of a switch; None if other dice would have been needed."""

    switch: str
    value: str
    outcome: dict[str, int] | None


class Audit(NamedTuple):
    race: Race
    steps: list[Step]
    switches: dict[str, str]
    differences: list[str]
    alternatives: list[Alternative]
    changes: list[Change]


def audit(view: View, number: int) -> Audit:
    race = view.race(number)
    places = [index for index, step in enumerate(view.steps) if step.number in race.entries]
    first, end = places[0], places[-1] + 1
    before = view.game.fold(view.game.state_type(), view.steps[:first])
    return Audit(
        race,
        [view.steps[place] for place in places],
        {name: race.state.rule(name) for name in before.switches},
        list(_differences(view, race, clone(before), view.steps[first:end])),
        list(_alternatives(view, race, before, first, end)) if race.finished else [],
        _changes(view, race, first, end),
    )


def _differences(view: View, race: Race, state: Any, steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if step.number in race.entries and step.text:
            try:
                events = view.game.decide(state, step.command, step.number, step.waived).events
            except Refusal as refusal:
                yield f"Entry {step.number} ({step.text}) would be refused: {refusal.message}"
            else:
                if tuple(events) != step.events:
                    stored = "; ".join(repr(it) for it in step.events if it not in events)
                    today = "; ".join(repr(it) for it in events if it not in step.events)
                    yield (
                        f"Entry {step.number} ({step.text}) is stored with {stored or 'less'}, "
                        f"but today's rules give {today or 'less'}."
                    )
        view.game.fold(state, [step])


def _alternatives(
    view: View, race: Race, before: Any, first: int, end: int
) -> Iterator[Alternative]:
    # Compared with a fresh decision, so that a change of rules is not blamed on a switch.
    usual = _outcome(view, race, before, first, end, None)
    for name, switch in before.switches.items():
        for value in switch.values if not switch.counts else ():
            if value != race.state.rule(name):
                outcome = _outcome(view, race, before, first, end, RuleSet(name, value))
                if outcome != usual:
                    yield Alternative(name, value, outcome)


def _outcome(
    view: View, race: Race, before: Any, first: int, end: int, rule: RuleSet | None
) -> dict[str, int] | None:
    steps = [*view.steps[:first], replace(view.steps[first], events=(rule,) if rule else ())]
    state = view.game.fold(clone(before), steps[-1:])
    for step in view.steps[first:end]:
        if rule and isinstance(step.command, SetRule) and step.command.name == rule.name:
            continue
        try:
            draft = view.game.decide(state, step.command, step.number, None)
        except Refusal:
            continue
        state = draft.state
        steps.append(replace(step, events=tuple(draft.events)))
    again = view.game.races(steps)[race.number - 1 : race.number]
    return again[0].outcome() if again and again[0].finished else None


def _changes(view: View, race: Race, first: int, end: int) -> list[Change]:
    """Those to the race's lines, to lines dropped from among them, and that altered its events."""
    typed = [it.kind == "line" for it in view.entries]
    low = max((it.number for it in view.steps[:first] if typed[it.number - 1]), default=0)
    high = min(
        (it.number for it in view.steps[end:] if typed[it.number - 1]), default=len(typed) + 1
    )
    in_force = {step.number for step in view.history.steps}
    dropped = {number for number in range(low + 1, high) if number not in in_force}
    touching = {
        entry.number
        for entry in view.entries
        if any(line.entry in race.entries for line in entry.restated)
        or any(edit.before in race.entries for edit in getattr(entry.command, "edits", ()))
    }
    every = changes(view.entries)
    inserted = {it.target for it in every if it.action == "insert" and it.entry in touching}
    dropped -= {it.target for it in every if it.action == "insert"}
    lines = dropped | inserted | set(race.entries)
    return [it for it in every if it.target in lines or it.entry in touching]
