"""The one handler behind every door: an actor and an intent go in, and an outcome comes out."""

from typing import NamedTuple

from ledger import Campaign, LedgerError, Refusal
from ledger.language.intents import Ask, Correct, Request
from ledger.language.scope import Rolls
from ledger.model.entries import STEWARD, Entry
from ledger.model.errors import Locked, Stale
from ledger.model.events import TurnStarted
from narrator.conversation import recording
from narrator.conversation.exchange import Answer, Asked, Dropped, Exchange, perform
from narrator.conversation.gathering import Gathering
from narrator.conversation.outcomes import Actor, Done, Form, Needs, Outcome, Refused
from narrator.conversation.proposals import Proposal, Proposed
from narrator.messages import Findings, Message, objection
from narrator.shown import Shown


# These are loaded only when they are needed, which keeps `add` quick to start.
@perform.on(Correct)
def _correct(exchange: Exchange, intent: Correct) -> None:
    from narrator.conversation import correcting

    correcting.correct(exchange, intent)


@perform.on(Ask)
def _ask(exchange: Exchange, intent: Ask) -> None:
    from narrator.reports import questions

    has_commands = exchange.actor.door != "phone"
    exchange.say(questions.answered(exchange.presenter, intent, has_commands).blocks)


@perform.on(Proposal)
def _agreed(exchange: Exchange, proposal: Proposal) -> None:
    exchange.agreed = proposal
    requests = tuple(Request(*it) for it in proposal.changes)
    perform(exchange, Correct(requests, proposal.why) if requests else recording.Say(proposal.line))


def _maker(proposal: Proposal) -> Actor:
    return Actor("phone", proposal.maker, can_be_asked=False, yes=True)


class MovedOn(LedgerError):
    def __init__(self) -> None:
        super().__init__("The game has moved on from that question, so nothing was recorded.")


class Pending(NamedTuple):
    """An intent that waits for the answer to `form`. It was first asked after `since` entries."""

    intent: object
    rolls: Rolls
    since: int
    answers: tuple[Answer, ...] = ()
    about: frozenset[str] = frozenset()
    form: Form = Form("")
    words: str = ""
    blocks: tuple[Shown, ...] = ()


class Conversation(Gathering):
    def __init__(self, campaign: Campaign, show_odds: bool = True) -> None:
        super().__init__(campaign, show_odds)
        self._pending: dict[Actor, Pending] = {}

    def handle(self, actor: Actor, intent: object, key: str = "") -> Outcome:
        """`key` is that of a phone's tap, and is stored with what it records."""
        entries = len(self.campaign.history.entries)
        return self._attempt(actor, Pending(intent, self.campaign.rolls(), entries), key)

    def pending(self, actor: Actor) -> Pending | None:
        return self._pending.get(actor)

    def has_lapsed(self, pending: Pending) -> bool:
        later = self.campaign.history.entries[pending.since :]
        return any(_disturbs(it, pending.about) for it in later)

    def answer(self, actor: Actor, text: str | None, key: str = "") -> Outcome:
        """With no text, they give up on the question."""
        pending = self._pending.pop(actor)
        if self.has_lapsed(pending):
            return Refused([], MovedOn())
        answers = (*pending.answers, Answer(pending.words, text))
        outcome = self._attempt(actor, pending._replace(answers=answers), key)
        if isinstance(outcome, Refused) and isinstance(outcome.error, Locked):
            self._pending[actor] = pending
        return outcome

    def carry_out(self, proposal: Proposal) -> Outcome:
        """Its id is stored as the key, so that it cannot go in twice."""
        return self.handle(_maker(proposal), proposal, proposal.id)

    def would_hold(self, proposal: Proposal) -> bool:
        try:
            perform(Exchange(self, _maker(proposal), self.campaign.rolls(), (), ""), proposal)
        except LedgerError:
            return False
        return True

    def back(self, actor: Actor) -> Outcome:
        pending = self._pending[actor]
        if not pending.answers:
            return Needs([Message("This is the first question.")], pending.form)
        return self._attempt(actor, pending._replace(answers=pending.answers[:-1]), "")

    def forget(self, actor: Actor) -> None:
        self._pending.pop(actor, None)

    def _attempt(self, actor: Actor, pending: Pending, key: str) -> Outcome:
        self.forget(actor)
        while True:
            pending.rolls.first = len(self.campaign.history.entries)
            exchange = Exchange(self, actor, pending.rolls, pending.answers, key)
            try:
                return self._finished(exchange, pending, key)
            except Asked as asked:
                return self._waiting(exchange, pending, asked)
            except Proposed as proposed:
                self.proposals.file(proposed.proposal)
                return Done([])
            except Dropped:
                return Refused([], Findings(["Nothing was recorded."]))
            except Stale as stale:
                # Another program wrote just then. The prompt shows that before it goes on.
                if exchange.used < len(pending.answers):
                    return Refused([], MovedOn())
                if actor.door == "prompt" or pending.answers:
                    return Refused([], stale)
            except LedgerError as error:
                return self._refused(exchange, error)

    def _finished(self, exchange: Exchange, pending: Pending, key: str) -> Outcome:
        perform(exchange, pending.intent)
        if exchange.used < len(pending.answers):
            raise Stale
        self.campaign.commit(exchange.scribe)
        if exchange.failure:
            return self._refused(exchange, exchange.failure)
        if exchange.then is None:
            return Done(exchange.blocks)
        outcome = self.handle(exchange.actor, exchange.then, key)
        return outcome._replace(blocks=[*exchange.blocks, *outcome.blocks])

    def _waiting(self, exchange: Exchange, pending: Pending, asked: Asked) -> Needs:
        self._pending[exchange.actor] = pending._replace(
            answers=pending.answers[: asked.given],
            about=pending.about.union(asked.form.about),
            form=asked.form,
            words=asked.words,
            blocks=tuple(exchange.blocks),
        )
        if asked.problem:
            return Needs([objection(asked.problem)], asked.form, is_again=True)
        return Needs(exchange.blocks, asked.form)

    def _refused(self, exchange: Exchange, error: LedgerError) -> Refused:
        offer = ""
        types_lines = exchange.actor.door in ("prompt", "steward")
        if isinstance(error, Refusal) and types_lines and self.campaign.history.steps:
            offer = recording.offer(self.campaign, exchange.actor, error)
        return Refused(exchange.blocks, error, offer)


def _disturbs(entry: Entry, players: frozenset[str]) -> bool:
    # What a seat changes of another player's has had their yes.
    if entry.kind != "line" and entry.margin.seat in ("", STEWARD, *players):
        return True
    if getattr(entry.command, "actor", None) in players:
        return True
    return any(
        isinstance(it, TurnStarted) or getattr(it, "player", None) in players for it in entry.events
    )
