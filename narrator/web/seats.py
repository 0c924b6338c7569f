"""What the forms of every phone are built from: its actor, its questions and its answers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ledger.games.common.features.campaign import NextTurn
from ledger.language.scope import Scope
from ledger.model.kinds import Command
from ledger.model.state import GameState
from narrator.controls import Button, Control, Field, Filled, keypad, missing
from narrator.conversation import outcomes
from narrator.conversation.conversation import Conversation
from narrator.conversation.outcomes import Actor, Done, Outcome
from narrator.conversation.recording import Press, Say
from narrator.conversation.watch import Watch
from narrator.presenter import Presenter
from narrator.shown import Shown
from narrator.web.keys import Keyring

_WAYS_OUT = {outcomes.LETS_IT_STAND: "Let it stand", outcomes.IS_NONE: "None"}


class Phone(NamedTuple):
    token: str
    seat: str = ""
    is_steward: bool = False


class Tap(NamedTuple):
    """A button of the control with this `stamp`. A retry has the same `key`."""

    stamp: str
    button: str
    values: Sequence[str]
    key: str


# A control, and what a tap on it does.
Offer = tuple[Control, Callable[[Tap], Outcome | None]]


class Kept(NamedTuple):
    """An answer that was given after `since` entries. Advice holds only for the same `stamps`."""

    blocks: Sequence[Shown]
    since: int
    stamps: list[str] | None = None


def folded(id: str, title: str, *labels: str, fields: Sequence[Field[object]] = ()) -> Control:
    """One that is there all evening."""
    return Control(id, title, [*map(Button, labels)], fields, False, aside=True)


class Seats:
    def __init__(self, conversation: Conversation, watch: Watch, keyring: Keyring) -> None:
        self.conversation, self.campaign, self.watch = conversation, conversation.campaign, watch
        self.keys = keyring.keys
        self.kept: dict[Actor, Kept] = {}
        # By a steward's token, the player whom they play for.
        self.playing_for: dict[str, str] = {}
        # The turn at which the evening was brought to an end.
        self.last_turn: int | None = None
        self._presenter = Presenter(self.campaign.view())

    @property
    def presenter(self) -> Presenter:
        if self._presenter.view.seal != self.campaign.seal:
            self._presenter = Presenter(self.campaign.view())
        return self._presenter

    @property
    def is_disputed(self) -> bool:
        return any(it.changes for it in self.keys.proposals.open)

    def doing(self, actor: Actor, intent: object) -> Callable[[Tap], Outcome]:
        return lambda tap: self._keeping(actor, self.conversation.handle, intent, tap.key)

    def pressing(self, actor: Actor, control: Control) -> Offer:
        """For a control whose buttons make commands."""

        def press(tap: Tap) -> Outcome:
            button = next(it for it in control.buttons if it.label == tap.button)
            sent = dict(zip(control.fields, tap.values, strict=False))
            return self.doing(actor, Press(partial(_made, button, sent)))(tap)

        return control, press

    def typing(self, actor: Actor, id: str, title: str, label: str) -> Offer:
        control = folded(id, title, "Send", fields=[Field("text", label)])
        return control, lambda tap: self.doing(actor, Say(tap.values[0]))(tap)

    def _keeping(self, actor: Actor, step: Callable[..., Outcome], *given: object) -> Outcome:
        """What is no news of a recorded line stays on the phone, to be read."""
        self.kept.pop(actor, None)
        before, outcome = self.campaign.seal, step(actor, *given)
        entries = self.campaign.history.entries
        is_news = self.campaign.seal != before and (
            actor.door == "phone" or entries[-1].kind == "line"
        )
        if isinstance(outcome, Done) and outcome.blocks and not is_news:
            self.kept[actor] = Kept(outcome.blocks, len(entries))
            return Done([])
        return outcome

    def answer(self, actor: Actor, stamps: list[str] | None = None) -> Iterator[Offer]:
        """It goes with the turn, or once a correction may have made it wrong."""
        if not (kept := self.kept.get(actor)):
            return
        later = self.campaign.history.entries[kept.since :]
        is_fresh = all(it.kind == "line" and not isinstance(it.command, NextTurn) for it in later)
        if kept.stamps in (None, stamps) and is_fresh:
            title = "The answer" if kept.stamps is None else "Advice"
            control = Control(f"answer-{actor.door}", title, [Button("Close")], shown=kept.blocks)
            yield control._replace(optional=True), lambda tap: self._close(actor)

    def _close(self, actor: Actor) -> None:
        del self.kept[actor]

    def question(self, actor: Actor) -> Offer | None:
        pending = self.conversation.pending(actor)
        if not pending or self.conversation.has_lapsed(pending):
            return None
        form = pending.form
        fields: list[Field[object]] = []
        answers: dict[str, str | None] = {}
        if form.kind == "yes-no":
            answers = {"Yes": "y", "No": "n"}
        elif form.kind == "choice":
            answers = {it: str(number) for number, it in enumerate(form.options, 1)}
        elif form.dice:
            fields = [*map(keypad, form.dice)]
            answers = {"Roll for me": "?"} if form.can_be_rolled else {}
        else:
            label = f"Your answer, or nothing for {form.default}" if form.default else "Your answer"
            fields, answers = [Field("text", label)], {it: it for it in form.options}
        if form.kind != "yes-no":
            answers[_WAYS_OUT.get(form.if_blank, "Cancel")] = "" if form.if_blank else None

        def reply(tap: Tap) -> Outcome:
            typed = " ".join(tap.values).strip()
            least = len(form.dice) or int(form.if_blank == outcomes.DROPS_THE_LINE)
            if tap.button not in answers and len(typed.split()) < least:
                raise missing(fields[-1])
            answer = answers.get(tap.button, typed)
            return self._keeping(actor, self.conversation.answer, answer, tap.key)

        id = f"question-{actor.door}-{pending.since}-{len(pending.answers)}"
        buttons = [*map(Button, ["Send", *answers] if fields else answers)]
        return Control(id, form.question, buttons, fields, shown=pending.blocks), reply


def _made(button: Button, sent: dict[Field[object], str], scope: Scope[GameState]) -> list[Command]:
    assert button.make
    scope.rolled = 0
    made = button.make(Filled(sent, scope, button.rolls))
    return made if isinstance(made, list) else [made]
