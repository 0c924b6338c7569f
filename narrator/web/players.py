"""The forms of a player's phone, and of one that has no seat yet."""

from collections.abc import Iterator
from functools import partial

from ledger.games.common.features.campaign import NextTurn
from ledger.games.common.features.notes import Note
from ledger.model.words import listed
from narrator.controls import Button, Control, Field, fixed
from narrator.conversation.mending import MendDie, TakeBack
from narrator.conversation.outcomes import Actor, Done, Outcome
from narrator.conversation.proposals import Proposal
from narrator.conversation.setting_up import MakeCharacter
from narrator.messages import Message
from narrator.reports import previews, views
from narrator.reports.news import News
from narrator.web.seats import Kept, Offer, Phone, Seats, Tap, folded


def seated(seats: Seats, phone: Phone, news: News) -> Iterator[Offer]:
    actor, state = Actor("phone", phone.seat), seats.presenter.state
    if phone.seat in seats.watch.lost:
        own = "; ".join(f"“{it}”" for it in seats.watch.lost[phone.seat]) or "none"
        note = f"Another copy took the ledger's place. Your lines that are gone: {own}."
        control = Control("lost", "Some lines were lost", [Button("OK")], note=note)
        yield control, partial(_read_loss, seats, phone)
    if question := seats.question(actor):
        yield question
        return
    yield from moves(seats, actor)
    yield from _undo(seats, actor)
    if not state.ended:
        yield seats.pressing(actor, _quote(seats, phone.seat, news))
    yield seats.typing(actor, "line", "Type a line or a question", "What happened?")
    leave = folded("leave", f"Not {state.name(phone.seat)}?", "Leave this seat")
    yield leave, lambda tap: seats.keys.free(phone.seat)


def moves(seats: Seats, actor: Actor) -> Iterator[Offer]:
    """A player's part in the game, on their own phone or the steward's."""
    presenter, state = seats.presenter, seats.presenter.state
    controls = [] if state.ended else [*presenter.controls.controls(presenter.view, actor.seat)]
    if not (state.ended or seats.is_disputed) and presenter.view.game.owed(state)[0].kind == "turn":
        start = fixed(f"Start turn {state.turn + 1}", NextTurn())
        title = "Everyone is done" if state.turn else "Once everyone has joined"
        controls.append(Control(f"turn-{state.turn}", title, [start], optional=True))
    stamps = [it.stamp for it in controls if not it.aside]
    yield from seats.answer(actor, stamps)
    yield from (seats.pressing(actor, it) for it in controls)
    if state.turn and not state.ended:
        if state.rule("advice") == "on":
            advice = folded("advice", "Advice", "Advise me")._replace(aside=False)
            yield advice, partial(_advise, seats, actor, stamps)
        yield folded("mend", "Mend a die", "Pick the die"), seats.doing(actor, MendDie())


def _advise(seats: Seats, actor: Actor, stamps: list[str], tap: Tap) -> None:
    report = views.advice(seats.presenter, actor.seat)
    seats.kept[actor] = Kept(report.blocks, len(seats.campaign.history.entries), stamps)


def _read_loss(seats: Seats, phone: Phone, tap: Tap) -> None:
    del seats.watch.lost[phone.seat]


def _undo(seats: Seats, actor: Actor) -> Iterator[Offer]:
    """Not what others have agreed to."""
    history = seats.campaign.history
    newest, step = history.in_force[-1], history.steps[-1]
    if newest.margin.seat == actor.seat and not newest.margin.key.startswith("offer-"):
        note = previews.told(seats.presenter, step) if newest.kind == "line" else "Your new die."
        control = Control(f"undo-{newest.number}", "Undo", [Button("Take it back")], (), False)
        yield control._replace(note=note), seats.doing(actor, TakeBack())


def _quote(seats: Seats, seat: str, news: News) -> Control:
    words, state = Field[str]("text", "It goes in the recap"), seats.presenter.state
    say = Button("Quote me", lambda form: Note(form.words(words), seat))
    control = Control("say", "A quote for the recap", [say], [words], False, aside=True)
    own = [it.step.command for it in news.items if it.turn == state.turn and seat in it.players]
    cue = seats.presenter.controls.quote_cue(state, seat)
    if cue and not any(isinstance(it, Note) for it in own[-2:]):
        title = f"{cue}. Any words?"
        return Control("say", title, [say], [words], optional=True)
    return control


def unseated(seats: Seats, phone: Phone) -> Iterator[Offer]:
    actor, state = Actor("phone", token=phone.token), seats.presenter.state
    if question := seats.question(actor):
        yield question[0], lambda tap: _sit_if_made(seats, phone, question[1](tap))
        return
    labels = {it.name: id for id, it in state.players.items()}
    if labels:
        # This is no part of the stamp, so a tap counts though someone else has just sat down.
        taken = listed(name for name, id in labels.items() if id in seats.keys.seats.values())
        shown = [Message(f"Taken, but can be asked for: {taken}.")] if taken else []
        control = Control("seat", "Who are you?", [*map(Button, labels)], optional=True)
        yield control._replace(shown=shown), lambda tap: _sit(seats, phone, labels[tap.button])
    if not state.ended:
        name = Field[str]("text", "Their name")
        title = f"A new {state.player_noun}"
        control = Control("new", title, [Button("Make them")], [name], not labels, optional=True)
        yield control, lambda tap: seats.doing(actor, MakeCharacter(tap.values[0]))(tap)


def _sit(seats: Seats, phone: Phone, player: str) -> None:
    keys = seats.keys
    keys.proposals.open = [it for it in keys.proposals.open if it.maker != phone.token]
    if player not in keys.seats.values():
        keys.sit(phone.token, player)
        return
    words = [f"May the new phone have {seats.presenter.state.name(player)}'s seat?"]
    wish = Proposal(maker=phone.token, words=words, terms=player, awaited=[player], seat=player)
    keys.proposals.file(wish)


def _sit_if_made(seats: Seats, phone: Phone, outcome: Outcome | None) -> Outcome | None:
    history = seats.campaign.history
    before = history.state_after(len(history.steps) - 1).players
    if isinstance(outcome, Done) and (new := history.state.players.keys() - before):
        seats.keys.sit(phone.token, new.pop())
    return outcome
