"""An evening at the prompt: say what is owed, take a line, and show what came of it."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger import LedgerError, Refusal
from ledger.history.scribe import Recorded
from ledger.language import replies
from ledger.language.intents import Run
from ledger.language.matcher import phrases_of
from ledger.language.text import fold, is_comment
from ledger.model.entries import Entry
from ledger.model.errors import Stale
from ledger.model.events import TurnStarted
from ledger.transfer.parting import Parting
from narrator.conversation import commands
from narrator.conversation.conversation import Conversation
from narrator.conversation.exchange import Asked, Exchange, Left, perform
from narrator.conversation.outcomes import Actor, Done, Form, Needs, Outcome, Refused
from narrator.conversation.recording import Recording, Say
from narrator.conversation.watch import Watch
from narrator.messages import Message, explained
from narrator.presenter import Presenter
from narrator.reports import views
from narrator.shown import Shown
from narrator.story.teller import Teller

ACTOR = Actor("prompt")
# For a line that is typed while a question is open. It may ask nothing itself.
_IN_PASSING = Actor("prompt", can_be_asked=False)
_NOT_RECORDED = Message("Your line was not recorded. If it still applies, press Up and Enter.")
_MOST_TOLD = 10


class Reply(NamedTuple):
    """It ends on a `form`, or else on what is `owed`. With neither, the evening is over."""

    blocks: list[Shown]
    form: Form | None = None
    owed: str | None = None

    @property
    def is_last(self) -> bool:
        return self.form is None and self.owed is None


class RecordAgain(NamedTuple):
    lines: list[str]


class UndoAnyway(NamedTuple):
    """After a refusal, which left nothing to undo."""


class Look(NamedTuple):
    """An intent that is carried out only if it writes nothing."""

    intent: object


@perform.on(Look)
def _look(exchange: Exchange, look: Look) -> None:
    try:
        perform(exchange, look.intent)
    except (Asked, Refusal):
        raise Stale from None
    if exchange.scribe.rows:
        raise Stale


@perform.on(RecordAgain)
def _record_again(exchange: Exchange, intent: RecordAgain) -> None:
    if exchange.agrees("Record them again?", "y"):
        recording = Recording(exchange)
        for line in intent.lines:
            recording.recorded += exchange.scribe.record(line, yes=True)
        recording.answer()


@perform.on(UndoAnyway)
def _undo_anyway(exchange: Exchange, intent: UndoAnyway) -> None:
    newest = exchange.scribe.history.in_force[-1]
    if exchange.agrees(
        f"That line was not recorded. Take back entry {newest.number}, “{newest.text}”?"
    ):
        perform(exchange, Run("undo"))


class Prompt:
    def __init__(self, conversation: Conversation, watch: Watch | None = None) -> None:
        self.conversation, self.campaign = conversation, conversation.campaign
        conversation.commands = commands.in_an_evening()
        self.watch = watch or Watch(self.campaign)
        # How many entries the table has been shown, and the latest that came from elsewhere.
        self._shown = len(self.campaign.history.entries)
        self._just_told: list[Entry] = []
        self._refusal: Refused | None = None
        self._lost: list[Parting] = []

    def open(self, is_new: bool = False) -> Reply:
        with self.conversation.lock:
            presenter, blocks = Presenter(self.campaign.view()), list[Shown]()
            if not is_new:
                blocks += [*Teller(presenter.chronicle()).previously(), *views.scene(presenter)]
            phrases_of(presenter.view.game.name)  # so that the first line does not wait for them
            saved = "" if is_new else " Every line is saved at once."
            blocks.append(Message(f"`help` says what you can type now, and `quit` leaves.{saved}"))
            return self._reply(blocks)

    def submit(self, text: str) -> Reply:
        """One line, or a paste of several."""
        with self.conversation.lock:
            blocks: list[Shown] = []
            try:
                for line in text.strip().splitlines() or [""]:
                    blocks += self._take(line.strip())
            except Left:
                return self.leave(blocks)
            except LedgerError as error:
                blocks += explained(error)
            return self._reply(blocks)

    def drop(self) -> Reply:
        """Ctrl-C."""
        with self.conversation.lock:
            if self.conversation.pending(ACTOR):
                return self._reply(self._shown_of(self.conversation.answer(ACTOR, None)))
            return self._reply([Message("Dropped that. `quit` or Ctrl-D leaves.")])

    def leave(self, blocks: list[Shown] | None = None) -> Reply:
        with self.conversation.lock:
            blocks = list(blocks or ())
            if self.conversation.pending(ACTOR):
                blocks += self._shown_of(self.conversation.answer(ACTOR, None))
            try:
                self.watch.refresh()
            except LedgerError as error:
                return Reply([*blocks, *explained(error), *map(Message, self.watch.rescue())])
            blocks += self._losses(ask=False)
            kept = {it.text for it in self.campaign.history.steps}
            is_short = any(it.corrections or not kept.issuperset(it.lines) for it in self._lost)
            saved = "The rest" if is_short else "Everything"
            if not self.watch.is_another_campaign:
                blocks.append(Message(f"{saved} is saved in {self.campaign.path}."))
            return Reply(blocks)

    def news(self) -> Reply | None:
        """Lines from phones and other terminals, and what is asked after them."""
        with self.conversation.lock:
            self.watch.poll()
            if self.watch.losses or self.watch.is_another_campaign:
                return None  # That waits for the next line, as it comes with a question.
            told = list(self._told())
            return self._reply(told, is_news=True) if told else None

    def _take(self, text: str) -> Iterator[Shown]:
        conversation, refusal, self._refusal = self.conversation, self._refusal, None
        if fold(text) in ("quit", "exit"):
            raise Left
        self.watch.refresh()
        if self.watch.is_another_campaign:
            raise Left
        unseen = self.campaign.history.entries[self._shown :]
        has_moved = bool(self.watch.losses) or any(not it.margin.seat for it in unseen)
        was_asked = conversation.pending(ACTOR)
        yield from self._losses()
        yield from self._told()
        if was_asked and was_asked is conversation.pending(ACTOR):
            yield from self._answer(text, has_moved)
        elif conversation.pending(ACTOR):
            yield from [_NOT_RECORDED] if text else []
        elif refusal and refusal.offer and replies.yes_or_no(text):
            yield from self._handle(Say(refusal.offer), has_moved)
        elif refusal and fold(text) == "undo":
            yield from self._handle(UndoAnyway(), has_moved)
        elif not is_comment(text):
            yield from self._handle(Say(text), has_moved or self._is_overtaken(text))

    def _handle(self, intent: object, has_moved: bool) -> list[Shown]:
        """What was typed before the news came may be looked up, but not recorded."""
        self._just_told = []
        return self._shown_of(
            self.conversation.handle(ACTOR, Look(intent) if has_moved else intent)
        )

    def _answer(self, text: str, has_moved: bool) -> list[Shown]:
        conversation = self.conversation
        if has_moved:
            conversation.forget(ACTOR)
            return [_NOT_RECORDED]
        if fold(text) == "back":
            return self._shown_of(conversation.back(ACTOR))
        outcome = conversation.answer(ACTOR, text)
        if isinstance(outcome, Needs) and outcome.is_again and outcome.form.kind != "yes-no":
            # It is no answer, so it may be another player's line, or a question.
            passing = conversation.handle(_IN_PASSING, Say(text))
            conversation.forget(_IN_PASSING)
            if isinstance(passing, Done):
                return self._shown_of(passing)
        return self._shown_of(outcome)

    def _shown_of(self, outcome: Outcome) -> list[Shown]:
        self.watch.look()
        if not isinstance(outcome, Refused):
            self._shown = len(self.campaign.history.entries)
            return outcome.blocks
        error, offer = outcome.error, outcome.offer
        if isinstance(error, Stale):
            return [*self._told(), _NOT_RECORDED]
        self._shown = len(self.campaign.history.entries)
        if isinstance(error, Refusal):
            self._refusal, error.suggestion = outcome, "" if offer else error.suggestion
        offered = [Message(f"Type y for: {offer}", "  ", True)] if offer else []
        return [*outcome.blocks, *explained(error), *offered]

    def _reply(self, blocks: list[Shown], is_news: bool = False) -> Reply:
        pending = self.conversation.pending(ACTOR)
        if pending and self.conversation.has_lapsed(pending):
            if is_news:  # What they are typing is meant for it, and must not be taken for a line.
                return Reply(blocks, Form("That question no longer stands. Press Enter."))
            self.conversation.forget(ACTOR)
            pending = None
        if pending:
            return Reply(blocks, pending.form)
        if not self.campaign.history.in_force:
            return Reply(blocks, owed="")
        return Reply(blocks, owed=Presenter(self.campaign.view()).askings()[0].words)

    def _losses(self, ask: bool = True) -> Iterator[Shown]:
        losses, self.watch.losses = self.watch.losses, []
        entries = self.campaign.history.entries
        for lost, report in losses:
            yield from map(Message, report)
            self._shown = min(self._shown, lost.shared) if lost.shared else len(entries)
            self._lost.append(lost)
            tapped_since = [it.text for it in entries[lost.shared :] if it.margin.seat]
            lines = [it for it in lost.lines if it not in tapped_since]
            if lines and ask:
                self.conversation.handle(ACTOR, RecordAgain(lines))

    def _told(self) -> Iterator[Shown]:
        history = self.campaign.history
        entries, self._shown = history.entries[self._shown :], len(history.entries)
        if not entries or not history.in_force:
            return
        for entry in entries:
            # In a new turn, the same words are a new line.
            is_turn = any(isinstance(it, TurnStarted) for it in entry.events)
            self._just_told = [entry] if is_turn else [*self._just_told, entry]
        presenter = Presenter(self.campaign.view())
        for entry in entries[-_MOST_TOLD:]:
            seat = entry.margin.seat
            source = f"{presenter.state.sender(seat)}'s phone" if seat else "another terminal"
            yield Message(f"Meanwhile, from {source}: #{entry.number} {entry.text}")
            for it in self.conversation.answered.get(entry.hash, ()):
                yield it._replace(indent=f"  {it.indent}")
        last = entries[-1]
        if history.steps[-1].number == last.number:
            before = history.state_after(len(history.steps) - 1)
            recorded = [Recorded(last.number, last.text, last.events, (), before)]
            yield from presenter.prompt.follow_up(
                presenter.state, recorded, self.conversation.show_odds
            )

    def _is_overtaken(self, text: str) -> bool:
        """Whether what was told while they typed already says this, or spoils an undo."""
        if fold(text) in ("undo", "redo"):
            return bool(self._just_told)
        dice = _digits(text)
        return any(
            fold(it.text) == fold(text)
            or (len(dice) > 1 and not it.margin.seat and dice == _digits(it.text))
            for it in self._just_told
        )


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
