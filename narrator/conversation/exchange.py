"""One attempt at carrying out an intent.

Code that needs to know something calls `ask`. If the answer has not been given yet, the attempt
stops there and its draft is thrown away. When the answer comes, the attempt is made again from the
start. So all that is ever pending is an intent and a list of answers.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from ledger import LedgerError, Refusal
from ledger.history.scribe import Scribe
from ledger.history.view import View
from ledger.language.scope import Rolls
from ledger.model.errors import Stale
from ledger.model.kinds import Dispatch
from narrator.conversation.gathering import Gathering
from narrator.conversation.outcomes import Actor, Form
from narrator.conversation.proposals import Proposal
from narrator.presenter import Presenter
from narrator.shown import Shown

T = TypeVar("T")


class Answer(NamedTuple):
    """To the question that was `asked` with these words. With no `text`, they gave up on it."""

    asked: str
    text: str | None


class Asked(Exception):
    """`given` answers hold. If one more was given and refused, `problem` says why."""

    def __init__(self, form: Form, words: str, given: int, problem: LedgerError | None) -> None:
        self.form, self.words, self.given, self.problem = form, words, given, problem


class Dropped(Exception):
    """The table gave up on a question."""


class Left(Exception):
    """The table wants to leave the prompt."""


class Exchange:
    def __init__(
        self,
        conversation: Gathering,
        actor: Actor,
        rolls: Rolls,
        answers: Sequence[Answer],
        key: str,
    ) -> None:
        self.conversation, self.campaign, self.actor = conversation, conversation.campaign, actor
        self._rolls, self._answers, self._key = rolls, answers, key
        self.used, self.yes = 0, actor.yes
        # What has been said since the latest answer.
        self.blocks: list[Shown] = []
        # A refusal that leaves the draft to be stored all the same, and an intent to follow this.
        self.failure: LedgerError | None = None
        self.then: object = None
        # The proposal that is being carried out.
        self.agreed: Proposal | None = None

    @cached_property
    def scribe(self) -> Scribe:
        scribe = self.campaign.scribe(self._rolls)
        scribe.sender = self.actor.sender(self._key)
        if self.actor.is_remote:
            scribe.folder = None
        scribe.commands = self.conversation.commands
        return scribe

    @property
    def presenter(self) -> Presenter:
        """Of the draft."""
        return Presenter(View(self.scribe.history))

    def say(self, blocks: Iterable[Shown]) -> None:
        self.blocks += blocks

    def ask(self, form: Form, read: Callable[[str], T]) -> T:
        """If `read` refuses the answer, the question is asked again."""
        words = repr((self.blocks, form))
        if self.used == len(self._answers):
            raise Asked(form, words, self.used, None)
        asked, text = self._answers[self.used]
        if asked != words:
            raise Stale
        said, self.blocks = self.blocks, []
        self.used += 1
        if text is None:
            raise Dropped
        given = self.used
        try:
            return read(text or form.default)
        except Refusal as problem:
            self.blocks = said
            raise Asked(form, words, given - 1, problem) from None

    def agrees(self, question: str, default: str = "n", about: Sequence[str] = ()) -> bool:
        return self.ask(Form(question, "yes-no", default, about=about), _verdict)

    def confirms(self, question: str, unasked: LedgerError, about: Sequence[str] = ()) -> bool:
        """For what `--yes` agrees to. With nobody to ask, it is refused."""
        if self.yes:
            return True
        if not self.actor.can_be_asked:
            raise unasked
        return self.agrees(question, "n", about)

    def choose(self, question: str, options: Sequence[str]) -> int:
        from ledger.language import replies

        return self.ask(
            Form(question, "choice", "1", options), lambda it: replies.chosen(it, options)
        )


def _verdict(answer: str) -> bool:
    from ledger.language import replies

    if (verdict := replies.yes_or_no(answer)) is None:
        raise Refusal("unreadable", "Type y or n.")
    return verdict


# Each kind of intent registers the function that carries it out.
perform: Dispatch[Exchange, None] = Dispatch()
