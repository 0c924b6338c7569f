"""The steward's forms. Whatever has no button here can be typed, as at the prompt."""

from collections.abc import Iterator
from functools import partial

from ledger.games.common.features.campaign import EndGame, SetRule
from ledger.language.intents import Run
from narrator.controls import Button, Control, Field, fixed
from narrator.conversation.outcomes import Actor
from narrator.conversation.show import Show
from narrator.web import players
from narrator.web.seats import Offer, Phone, Seats, Tap, folded

_NOBODY = "Nobody"
_STEPS = {"Next": "next", "Back": "back"}


def pacing(show: Show) -> Iterator[Offer]:
    progress = show.progress
    if progress.race:
        title, words = f"Race {progress.race} is on the board", _STEPS | {"Put it away": "skip"}
    elif show.slide:
        pause = {"Play": "play"} if progress.is_paused else {"Pause": "pause"}
        title = "The ceremony"
        words = _STEPS | pause | {"Skip to the end": "skip", "Replay": "replay"}
    elif progress.ending:
        title, words = "The ceremony is over", {"Replay": "replay"}
    else:
        return
    control = Control("pace", title, [*map(Button, words)], optional=True)
    yield control, lambda tap: show.steer(words[tap.button])


def offers(seats: Seats, phone: Phone, show: Show) -> Iterator[Offer]:
    state = seats.presenter.state
    player = seats.playing_for.get(phone.token, "")
    actor = Actor("steward", player if player in state.players else "", token=phone.token)
    if question := seats.question(actor):
        yield question
        return
    if actor.seat:
        for control, action in players.moves(seats, actor):
            title = f"For {state.name(actor.seat)}: {control.title}"
            yield control._replace(id=f"for-{control.id}", title=title), action
    else:
        yield from seats.answer(actor)
    for control, action in _duties(seats, phone, actor, show):
        yield control._replace(id=f"steward-{control.id}", aside=True), action


def _duties(seats: Seats, phone: Phone, actor: Actor, show: Show) -> Iterator[Offer]:
    state, newest = seats.presenter.state, seats.campaign.history.in_force[-1]
    ids = {it.name: id for id, it in state.players.items()}
    yield seats.typing(actor, "line", "The steward's prompt", "Any line, correction or command")

    def play_for(tap: Tap) -> None:
        seats.playing_for[phone.token] = ids.get(tap.button, "")

    yield folded("for", "Play for someone", *ids, _NOBODY), play_for
    if taken := [name for name, id in ids.items() if id in seats.keys.seats.values()]:
        yield folded("free", "Free a seat", *taken), lambda tap: seats.keys.free(ids[tap.button])
    undo = folded(f"undo-{newest.number}", "Undo the newest entry", "Undo it")
    yield undo, seats.doing(actor, Run("undo"))
    if state.races_run:
        races = {f"Race {it}": str(it) for it in range(state.races_run, 0, -1)}
        fields = [Field("choice", "Which", races)]
        which = folded("race", "Put a race on the board", "Show it", fields=fields)
        yield which, lambda tap: show.steer("race", races.get(tap.values[0], str(state.races_run)))
    if not state.ended:
        yield seats.pressing(actor, _rules(seats))
        night = folded("night", "End the evening", "Send everyone the recap")
        yield night, partial(_end_the_evening, seats)
        end = fixed("End it, for the titles", EndGame())
        yield seats.pressing(actor, Control("end", "End the game", [end], pressing=False))


def _rules(seats: Seats) -> Control:
    state = seats.presenter.state
    changes = {
        f"{switch.about}: {value}": SetRule(name, value)
        for name, switch in state.switches.items()
        for value in switch.values
        if value != state.rule(name) and not switch.counts
    }
    rule = Field("choice", "The new rule", changes)
    change = Button("Change it", lambda form: form[rule])
    return Control("rule", "Change a rule", [change], [rule], False)


def _end_the_evening(seats: Seats, tap: Tap) -> None:
    seats.last_turn = seats.presenter.state.turn
