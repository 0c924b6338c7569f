"""What a player may record from their own seat, and whose yes it waits for."""

from collections.abc import Iterable, Iterator

from ledger.games.common.features.campaign import EndGame, NextTurn, SetRule, StartGame
from ledger.games.common.features.careers import Recall
from ledger.games.common.features.notes import is_aside
from ledger.games.common.features.sheet import Adjust
from ledger.history.corrections import Plan
from ledger.history.view import GameView, View
from ledger.language import fields
from ledger.language.intents import Record, Statement
from ledger.model.entries import Step
from ledger.model.errors import Refusal
from ledger.model.events import PackLoaded
from ledger.model.game import Game
from ledger.model.state import GameState
from ledger.model.words import listed


class NotYours(Refusal):
    def __init__(self) -> None:
        super().__init__("not-yours", "That is for its own player, the steward or the laptop.")


def awaited(game: Game[GameState], record: Record, seat: str) -> list[str]:
    """Checked on the very commands that would be stored. With no `seat`, it is a newcomer."""
    concerned: list[str] = []
    for statement in record.statements:
        before, command = statement.before, statement.line.command
        after = statement.draft.state if statement.draft else before
        if statement.line.forced_because or not _is_own(game, statement, after, seat):
            raise NotYours
        if busy := game.waits_for(before, command):
            raise Refusal("too-soon", f"That waits for {listed(map(before.name, busy))}.")
        concerned += game.concerned(before, command, after)
    return _others(record.after, concerned, seat)


def _is_own(game: Game[GameState], statement: Statement, after: GameState, seat: str) -> bool:
    before, command = statement.before, statement.line.command
    if len(after.players) > len(before.players):
        return not seat
    if isinstance(command, NextTurn) and game.owed(before)[0].kind != "turn":
        raise Refusal("too-soon", "The next turn waits until everyone is done with this one.")
    return isinstance(command, NextTurn) or game.is_own(before, command, seat)


def require_correctable(old: GameView, plan: Plan) -> list[Step]:
    """The lines that a seat's correction touches, as they were and as they would be."""
    edited = {it.entry for it in plan.edits}
    steps = [it for it in (*old.steps, *plan.steps) if it.number in edited]
    if any(map(_is_the_stewards, steps)) or any(it.action == "stand" for it in plan.edits):
        raise NotYours
    return steps


def _is_the_stewards(step: Step) -> bool:
    rules_the_table = isinstance(step.command, StartGame | SetRule | EndGame | Adjust | Recall)
    is_a_pack = any(isinstance(it, PackLoaded) for it in step.events)
    return rules_the_table or is_a_pack or is_aside(step.command) or bool(step.forced)


def awaited_by_correction(old: GameView, plan: Plan, seat: str) -> list[str]:
    """Those whose line, sheet or race it changes."""
    new: GameView = View(old.history, plan.steps, plan.state)
    commands = [it.command for it in require_correctable(old, plan)]
    named = [value for it in commands for _, value in fields.values(it) if isinstance(value, str)]
    sheets = old.game.changed_sheets(old.state, new.state)
    return _others(old.state, [*named, *sheets, *_in_changed_races(old, new)], seat)


def _in_changed_races(old: GameView, new: GameView) -> Iterator[str]:
    before, now = (
        {(it.turn, *it.totals.items(), *it.winners): it for it in view.races} for view in (old, new)
    )
    for result, race in (before | now).items():
        if result not in before or result not in now:
            yield from race.totals


def _others(state: GameState, players: Iterable[str], seat: str) -> list[str]:
    return [it for it in dict.fromkeys(players) if it != seat and it in state.players]
