"""Answering a recorded line in plain words."""

from collections.abc import Iterator
from typing import Any

from ledger.games.game import Game
from ledger.games.kinds import Dispatch, clone
from ledger.games.table import events as e
from ledger.games.table.state import TableState
from ledger.scribe import Recorded
from narrator import games
from narrator.cli import output

# Each case gets the state just before its event. An event with no case is passed over.
describe: Dispatch[TableState, str] = Dispatch()


def answer(game: Game[Any], recorded: Recorded) -> list[str]:
    lines = [f"Entry {recorded.restates} now reads: {recorded.text}"] if recorded.restates else []
    return lines + list(games.part("cli", game, "answers").answer(game, recorded))


def replayed(game: Game[Any], recorded: Recorded) -> Iterator[tuple[Any, Any]]:
    """Each event, with the state just before it."""
    state = clone(recorded.before)
    for event in recorded.events:
        yield state, event
        game.evolve(state, event)


def show(game: Game[Any], lines: list[Recorded]) -> None:
    for recorded in lines:
        first, *rest = answer(game, recorded) or [recorded.text]
        label = f"#{recorded.entry} "
        output.say(label + first)
        for line in rest:
            output.say(line, indent=" " * len(label))
        output.warn(recorded.warnings)


@describe.on(e.GameStarted)
def game_started(state: TableState, event: e.GameStarted) -> str:
    return f"A new campaign: {event.title}."


@describe.on(e.PackLoaded)
def pack_loaded(state: TableState, event: e.PackLoaded) -> str:
    return f"Loaded {event.label}."


@describe.on(e.RuleSet)
def rule_set(state: TableState, event: e.RuleSet) -> str:
    if event.value == state.rule(event.name):
        return f"The switch {event.name} stays at {event.value}."
    return (
        f"From here on, the switch {event.name} is {event.value} (it was {state.rule(event.name)})."
    )


@describe.on(e.SessionStarted)
def session_started(state: TableState, event: e.SessionStarted) -> str:
    return ", ".join(filter(None, (f"Session {event.number}", event.date, event.title))) + "."


@describe.on(e.Noted)
def noted(state: TableState, event: e.Noted) -> str:
    if event.speaker:
        return f"{state.name(event.speaker)} says: “{event.text}”"
    return f"Noted{', and kept out of recaps' if event.aside else ' for the recap'}: {event.text}"


@describe.on(e.Adjusted)
def adjusted(state: TableState, event: e.Adjusted) -> str:
    return f"{state.name(event.player)}'s sheet is adjusted, because {event.why}."


@describe.on(e.Checked)
def checked(state: TableState, event: e.Checked) -> str:
    figures = ", ".join(f"{figure.name} {figure.value}" for figure in event.figures)
    return f"Checked {state.name(event.player)}'s paper sheet: {figures}."


@describe.on(e.AwayChanged)
def away_changed(state: TableState, event: e.AwayChanged) -> str:
    return f"{state.name(event.player)} {'leaves the table' if event.away else 'is back'}."


@describe.on(e.Renamed)
def renamed(state: TableState, event: e.Renamed) -> str:
    return f"{state.name(event.player)} is now {event.name}."


@describe.on(e.GameEnded)
def game_ended(state: TableState, event: e.GameEnded) -> str:
    return "The game is over. The titles are revealed by: ceremony"
