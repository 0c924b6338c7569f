"""Finding what a question is about: a race, a figure's changes, or when something happened."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.history.view import GameView
from ledger.language.intents import Place
from ledger.model.entries import Step
from ledger.model.events import TurnStarted
from ledger.model.inquiries import Listing


class Change(NamedTuple):
    """`place` is that of the step that made it, and `cause` the line to point to."""

    place: int
    turn: int
    was: int | None
    now: int | None
    cause: Step


class Occasion(NamedTuple):
    player: str
    turn: int
    entry: int
    race: int = 0


def race_at(
    listings: Sequence[Listing], place: Place, players: Sequence[str] = ()
) -> Listing | None:
    """The latest that fits. `players` narrow it down only where the place leaves it open."""
    is_open = place.race is None and place.turn is None and (place.nth is None or place.is_own)
    racers = {*place.racers, *(players if is_open else ())}
    fitting = [
        it
        for it in listings
        if place.race in (None, it.number)
        and (place.turn is None or it.turn == place.turn)
        and racers <= set(it.racers)
        and set(place.marks) <= it.marks
    ]
    nth = place.nth or -1
    return next(iter(fitting[nth - 1 : nth] if nth > 0 else fitting[-1:]), None)


def changes(view: GameView, player: str, name: str) -> list[Change]:
    """The first is the player's joining."""
    game, found = view.game, list[Change]()
    state, figure, value = game.state_type(), game.inquiries.figure, None
    own: Step | None = None
    for place, step in enumerate(view.steps):
        turn = state.turn
        game.replay(state, [step])
        own = step if step.command.actor == player else own
        if player in state.players and ((now := figure(state, player, name)) != value or not found):
            settles = game.settles_a_turn(step)
            cause = own if own and settles else step
            found.append(Change(place, turn if settles else state.turn, value, now, cause))
            value = now
        own = own if state.turn == turn else None
    return found


def occasions(view: GameView, listings: Sequence[Listing], deed: str) -> list[Occasion]:
    if deed not in ("race", "win", "loss"):
        return list(_in_events(view, listings, deed))
    return [
        Occasion(who, race.turn, result_of(view, race, who), race.number)
        for race in listings
        for who in race.racers
        if deed == "race" or (who in race.winners) == (deed == "win")
        if deed == "race" or race.is_over
    ]


def result_of(view: GameView, race: Listing, player: str) -> int:
    """The entry to cite. The line that settles a turn may be a bystander's."""
    steps = view.steps[race.begins : race.ends + 1]
    if view.game.settles_a_turn(steps[-1]):
        steps = [it for it in steps if it.command.actor == player] or steps
    return steps[-1].number


def _in_events(view: GameView, listings: Sequence[Listing], deed: str) -> Iterator[Occasion]:
    """A turn that was settled twice counts as it was last settled."""
    turn, deeds, this_turn = 0, view.game.inquiries.deeds, list[Occasion]()
    own: dict[str | None, int] = {}
    for place, step in enumerate(view.steps):
        own[step.command.actor] = step.number
        if settles := view.game.settles_a_turn(step):
            this_turn = []
        for event in step.events:
            if type(event) is TurnStarted:
                yield from this_turn
                turn, this_turn, own = event.number, [], {}
            for kind, who in deeds(event):
                if kind == deed and who in view.state.players:
                    during = (it.number for it in listings if it.begins <= place <= it.ends)
                    entry = own.get(who, step.number) if settles else step.number
                    this_turn.append(Occasion(who, turn, entry, 0 if settles else next(during, 0)))
    yield from this_turn
