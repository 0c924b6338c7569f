"""Answering a recorded line in plain words."""

from collections.abc import Iterator

from ledger.history.scribe import Recorded
from ledger.model import events as e
from ledger.model.entries import Step
from ledger.model.errors import Remedy
from ledger.model.game import Game, S
from ledger.model.kinds import Dispatch, Event, clone
from ledger.model.state import GameState
from narrator.messages import Message, warned
from narrator.presenter import Presenter

# Each case gets the state just before its event. An event with no case is passed over.
describe: Dispatch[GameState, str] = Dispatch()


def answered(presenter: Presenter, line: Recorded) -> Iterator[Message]:
    first, *rest = list(presenter.answers.answer(line)) or [line.text]
    label = f"#{line.entry} "
    yield Message(label + first)
    yield from (Message(it, " " * len(label)) for it in rest)
    yield from warned(line.warnings)


def briefly(presenter: Presenter, line: Recorded) -> Iterator[Message]:
    """For a phone, which has no use for an entry's number or a shell's command."""
    yield Message(next(iter(presenter.answers.answer(line)), line.text))
    yield from (Message(it.lead if isinstance(it, Remedy) else it) for it in line.warnings)


def of_step(presenter: Presenter, step: Step, before: GameState) -> list[str]:
    recorded = Recorded(step.number, step.text, step.events, (), before)
    return list(presenter.answers.answer(recorded))


def replayed(game: Game[S], recorded: Recorded) -> Iterator[tuple[S, Event]]:
    """Each event, with the state just before it."""
    state = game.own(clone(recorded.before))
    for event in recorded.events:
        yield state, event
        game.evolve(state, event)


@describe.on(e.GameStarted)
def game_started(state: GameState, event: e.GameStarted) -> str:
    return f"A new campaign: {event.title}."


@describe.on(e.PackLoaded)
def pack_loaded(state: GameState, event: e.PackLoaded) -> str:
    return f"Loaded {event.label}."


@describe.on(e.RuleSet)
def rule_set(state: GameState, event: e.RuleSet) -> str:
    if event.value == state.rule(event.name):
        return f"The switch {event.name} stays at {event.value}."
    return (
        f"From here on, the switch {event.name} is {event.value} (it was {state.rule(event.name)})."
    )


@describe.on(e.SessionStarted)
def session_started(state: GameState, event: e.SessionStarted) -> str:
    return ", ".join(filter(None, (f"Session {event.number}", event.date, event.title))) + "."


@describe.on(e.Noted)
def noted(state: GameState, event: e.Noted) -> str:
    if event.speaker:
        return f"{state.name(event.speaker)} says: “{event.text}”"
    return f"Noted{', and kept out of recaps' if event.aside else ' for the recap'}: {event.text}"


@describe.on(e.Adjusted)
def adjusted(state: GameState, event: e.Adjusted) -> str:
    return f"{state.name(event.player)}'s sheet is adjusted, because {event.why}."


@describe.on(e.Checked)
def checked(state: GameState, event: e.Checked) -> str:
    figures = ", ".join(f"{figure.name} {figure.value}" for figure in event.figures)
    return f"Checked {state.name(event.player)}'s paper sheet: {figures}."


@describe.on(e.AwayChanged)
def away_changed(state: GameState, event: e.AwayChanged) -> str:
    return f"{state.name(event.player)} {'leaves the table' if event.away else 'is back'}."


@describe.on(e.PassChanged)
def pass_changed(state: GameState, event: e.PassChanged) -> str:
    name = state.name(event.player)
    return f"{name} passes this turn." if event.passed else f"{name}'s pass no longer holds."


@describe.on(e.Renamed)
def renamed(state: GameState, event: e.Renamed) -> str:
    return f"{state.name(event.player)} is now {event.name}."


@describe.on(e.Nicknamed)
def nicknamed(state: GameState, event: e.Nicknamed) -> str:
    return f"{state.name(event.player)} also answers to {event.nickname}."


@describe.on(e.PlayerNamed)
def player_named(state: GameState, event: e.PlayerNamed) -> str:
    return f"{state.name(event.player)} is played by {event.person}."


@describe.on(e.Recalled)
def recalled(state: GameState, event: e.Recalled) -> str:
    return f"Noted in {state.name(event.player)}'s career."


@describe.on(e.GameEnded)
def game_ended(state: GameState, event: e.GameEnded) -> str:
    return "The game is over. Next, for the titles: ceremony"
