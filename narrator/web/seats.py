"""The players at their own phones: the forms that each has, and the intent behind each tap."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ledger import LedgerError
from ledger.games.common.features.notes import Note
from ledger.history.scribe import tidy_reason
from ledger.language.scope import Scope
from ledger.model.kinds import Command
from ledger.model.state import GameState
from narrator.controls import Button, Control, Field, Filled, keypad, missing
from narrator.conversation import commands
from narrator.conversation.conversation import Conversation, MovedOn, Pending
from narrator.conversation.exchange import Exchange, perform
from narrator.conversation.outcomes import Actor, Done, Outcome, Refused
from narrator.conversation.proposals import Proposal
from narrator.conversation.recording import Press, Say
from narrator.conversation.watch import ANOTHER_CAMPAIGN, Watch
from narrator.messages import Message
from narrator.presenter import Presenter
from narrator.reports import views
from narrator.shown import Shown

_KEYS_KEPT = 500


class Tap(NamedTuple):
    """A button of the control with this `stamp`. A retry has the same `key`."""

    seat: str
    stamp: str
    button: str
    values: Sequence[str]
    key: str


class TakeBack(NamedTuple):
    """The newest entry, which was this seat's."""


@perform.on(TakeBack)
def _take_back(exchange: Exchange, intent: TakeBack) -> None:
    if exchange.scribe.history.in_force[-1].margin.seat != exchange.actor.seat:
        raise MovedOn
    entry = exchange.scribe.undo()
    exchange.say([Message(f"Took back entry {entry.number}: {entry.text}")])


# What a tap does, where it is no command of the game.
Action = Callable[[Tap], Outcome]


class Seats:
    def __init__(self, conversation: Conversation, watch: Watch) -> None:
        self._conversation, self._campaign, self.watch = conversation, conversation.campaign, watch
        conversation.commands = commands.in_an_evening()
        # Each with the hash of the newest entry, as it holds only while the file has that.
        self._outcomes: dict[tuple[str, str], tuple[Outcome, str]] = {}
        self._advice: dict[str, tuple[str, Sequence[Shown]]] = {}

    def controls(self, seat: str) -> list[Control]:
        return [control for control, _ in self._offered(seat)]

    def _offered(self, seat: str) -> Iterator[tuple[Control, Action | None]]:
        conversation, presenter = self._conversation, Presenter(self._campaign.view())
        if seat in self.watch.lost:
            own = "; ".join(f"“{it}”" for it in self.watch.lost[seat]) or "none"
            note = f"Another copy took the ledger's place. Your lines that are gone: {own}."
            yield (
                Control("lost", "Some lines were lost", [Button("OK")], note=note),
                self._read_loss,
            )
        pending = conversation.pending(_actor(seat))
        if pending and not conversation.has_lapsed(pending):
            yield _question(pending), self._answer
        for id, proposal in conversation.proposals.items():
            if control := _proposal(id, proposal, seat):
                yield control, partial(self._settle, id)
        if not presenter.state.ended:
            yield from ((it, None) for it in presenter.controls.controls(presenter.view, seat))
            if presenter.state.rule("advice") == "on":
                yield self._advice_control(seat), self._advise
        newest = self._campaign.history.in_force[-1]
        if newest.margin.seat == seat:
            undo = Control(f"undo-{newest.number}", "Undo", [Button("Take it back")], (), False)
            yield undo._replace(note=newest.text), lambda tap: self._handle(tap, TakeBack())
        quote, line = (
            Field[str]("text", "It goes in the recap"),
            Field[str]("text", "What happened?"),
        )
        say = Button("Quote me", lambda form: _quote(form, quote, seat))
        yield Control("say", "A quote for the recap", [say], [quote], False, aside=True), None
        typing = Control("line", "Type a line", [Button("Send")], [line], False, aside=True)
        yield typing, lambda tap: self._handle(tap, Say(tap.values[0]))

    def _advice_control(self, seat: str) -> Control:
        if seat not in self._advice:
            return Control("advice", "Advice", [Button("Advise me")], (), False)
        seal, blocks = self._advice[seat]
        note = "" if seal == self._campaign.seal else "The game has moved on since you asked."
        buttons = [Button("Ask again"), Button("Dismiss")]
        return Control("advice", "Advice", buttons, (), False, note, shown=blocks)

    def tap(self, tap: Tap) -> Outcome:
        with self._conversation.lock:
            try:
                self.watch.refresh()
                if self.watch.is_another_campaign:
                    raise LedgerError(ANOTHER_CAMPAIGN)
                outcome = self._retried(tap) or self._tapped(tap)
            except LedgerError as error:
                return Refused([], error)
            self.watch.look()
            if not isinstance(outcome, Refused):
                self._outcomes[tap.seat, tap.key] = outcome, self._campaign.seal
            if len(self._outcomes) > _KEYS_KEPT:
                del self._outcomes[next(iter(self._outcomes))]
            return outcome

    def _retried(self, tap: Tap) -> Outcome | None:
        if not tap.key:
            return None
        entries = self._campaign.history.entries[-_KEYS_KEPT:]
        outcome, seal = self._outcomes.get((tap.seat, tap.key), (None, ""))
        if any(it.hash == seal for it in entries):
            return outcome
        stored = (it for it in entries if (it.margin.seat, it.margin.key) == (tap.seat, tap.key))
        return next((Done([Message(f"#{it.number} {it.text}")]) for it in stored), None)

    def _tapped(self, tap: Tap) -> Outcome:
        for control, action in self._offered(tap.seat):
            for button in control.buttons if control.stamp == tap.stamp else ():
                if button.label == tap.button and action:
                    return action(tap)
                if button.label == tap.button and (make := button.make):
                    sent = dict(zip(control.fields, tap.values, strict=False))
                    return self._handle(tap, Press(partial(_made, make, sent, button.rolls)))
        raise MovedOn

    def _handle(self, tap: Tap, intent: object) -> Outcome:
        return self._conversation.handle(_actor(tap.seat), intent, tap.key)

    def _answer(self, tap: Tap) -> Outcome:
        answers = {"Drop it": None, "Roll for me": "?", "Send": " ".join(tap.values).strip()}
        answer = answers.get(tap.button, tap.button)
        return self._conversation.answer(_actor(tap.seat), answer, tap.key)

    def _settle(self, id: str, tap: Tap) -> Outcome:
        proposals = self._conversation.proposals
        if tap.button != "Accept":
            del proposals[id]
            return Done([Message("The offer is off.")])
        proposal = proposals[id]._replace(awaited=(), agreed=(tap.seat,))
        outcome = self._handle(tap, Say(proposal.line, proposal))
        if isinstance(outcome, Done):
            del proposals[id]
        return outcome

    def _advise(self, tap: Tap) -> Outcome:
        self._advice.pop(tap.seat, None)
        if tap.button != "Dismiss":
            report = views.advice(Presenter(self._campaign.view()), tap.seat)
            self._advice[tap.seat] = self._campaign.seal, report.blocks
        return Done([])

    def _read_loss(self, tap: Tap) -> Outcome:
        del self.watch.lost[tap.seat]
        return Done([])


def _actor(seat: str) -> Actor:
    return Actor("phone", seat)


def _made(
    make: Callable[[Filled], Command],
    sent: dict[Field[object], str],
    rolls: bool,
    scope: Scope[GameState],
) -> Command:
    scope.rolled = 0
    return make(Filled(sent, scope, rolls))


def _quote(form: Filled, field: Field[str], seat: str) -> Command:
    if not (text := tidy_reason(form.text(field))):
        raise missing(field)
    return Note(text, seat)


def _question(pending: Pending) -> Control:
    form, drop = pending.form, Button("Drop it")
    fields: Sequence[Field[object]] = []
    if form.kind == "yes-no":
        buttons = [Button("Yes"), Button("No")]
    elif form.options:
        buttons = [*map(Button, form.options), drop]
    elif form.dice:
        fields, buttons = [*map(keypad, form.dice)], [Button("Send"), Button("Roll for me"), drop]
    else:
        fields, buttons = [Field("text", "Your answer")], [Button("Send"), drop]
    id = f"question-{pending.since}-{len(pending.answers)}"
    return Control(id, form.question, buttons, fields, shown=pending.blocks)


def _proposal(id: str, proposal: Proposal, seat: str) -> Control | None:
    if seat in proposal.awaited:
        return Control(id, "An offer", [Button("Accept"), Button("Decline")], note=proposal.line)
    if seat == proposal.maker:
        return Control(id, "Your offer", [Button("Withdraw it")], note=proposal.line)
    return None
