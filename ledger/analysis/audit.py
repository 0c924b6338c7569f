"""Deciding a race again: as stored, and under the other value of each switch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.games.common.features.campaign import SetRule
from ledger.history.revisions import Revision, revisions
from ledger.history.view import GameView
from ledger.model.entries import Step
from ledger.model.errors import Refusal
from ledger.model.events import DieRolled, RuleSet, TotalClaimed
from ledger.model.kinds import clone
from ledger.model.races import Race
from ledger.model.state import GameState

_ROLLS = (DieRolled, TotalClaimed)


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
    changes: list[Revision]


def audit(view: GameView, number: int) -> Audit:
    race = view.race(number)
    entries = set(race.entries)
    places = [index for index, step in enumerate(view.steps) if step.number in entries]
    steps = view.steps[places[0] : places[-1] + 1]
    before = view.game.replay(view.game.state_type(), view.steps[: places[0]])
    return Audit(
        race,
        [view.steps[place] for place in places],
        {name: race.state.rule(name) for name in before.switches},
        list(_differences(view, race, clone(before), steps)),
        list(_alternatives(view, race, before, steps)) if race.finished else [],
        _changes(view, race),
    )


def _differences(
    view: GameView, race: Race, state: GameState, steps: Sequence[Step]
) -> Iterator[str]:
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
        view.game.replay(state, [step])


def _alternatives(
    view: GameView, race: Race, before: GameState, steps: Sequence[Step]
) -> Iterator[Alternative]:
    # Compared with a fresh decision, so that a change of rules is not blamed on a switch.
    usual_steps = _replayed(view, race, before, steps, None)
    usual = _outcome(view, race, before, usual_steps)
    for name, switch in before.switches.items():
        if switch.counts:
            continue
        for value in switch.values:
            if value != race.state.rule(name):
                other = _replayed(view, race, before, steps, RuleSet(name, value))
                differs = other[1:] != usual_steps[1:]
                if differs and (outcome := _outcome(view, race, before, other)) != usual:
                    yield Alternative(name, value, outcome)


def _replayed(
    view: GameView, race: Race, before: GameState, steps: Sequence[Step], rule: RuleSet | None
) -> list[Step]:
    """A step that sets the rule, and then the race's, decided again."""
    again = [replace(steps[0], events=(rule,) if rule else ())]
    state = view.game.replay(clone(before), again)
    for step in steps:
        if rule and isinstance(step.command, SetRule) and step.command.name == rule.name:
            continue
        try:
            draft = view.game.decide(state, step.command, step.number, None)
        except Refusal:
            if step.number in race.entries and any(isinstance(it, _ROLLS) for it in step.events):
                break  # Going on would play the next round's dice in this one.
            continue
        state = draft.state
        again.append(replace(step, events=tuple(draft.events)))
    return again


def _outcome(
    view: GameView, race: Race, before: GameState, steps: Sequence[Step]
) -> dict[str, int] | None:
    races = view.game.races(steps, clone(before))
    return next((it.outcome() for it in races if it.number == race.number and it.finished), None)


def _changes(view: GameView, race: Race) -> list[Revision]:
    """Those to the race's lines, to lines dropped from among them, and that altered its events."""
    # The whole history, as a view that is cut short cannot tell where the race's lines end.
    numbers = [step.number for step in view.history.steps]
    places = [index for index, number in enumerate(numbers) if number in race.entries]
    typed = {it.number for it in view.entries if it.kind == "line"}
    low = max(typed.intersection(numbers[: places[0]]), default=0)
    high = min(typed.intersection(numbers[places[-1] + 1 :]), default=len(view.entries) + 1)
    dropped = {number for number in typed.difference(numbers) if low < number < high}
    touching = {
        entry.number
        for entry in view.entries
        if any(line.entry in race.entries for line in entry.restated)
        or any(edit.before in race.entries for edit in getattr(entry.command, "edits", ()))
    }
    every = revisions(view.entries)
    inserted = {it.target for it in every if it.action == "insert" and it.entry in touching}
    lines = dropped | inserted | set(race.entries)
    listed = touching | {it.entry for it in every if it.target in lines}
    # An undo or a redo of a listed correction has that correction as its target.
    return [it for it in every if it.entry in listed or it.target in listed]
