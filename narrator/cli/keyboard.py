"""Reading lines from the table, with completion and history."""

import asyncio
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle
from typer import Exit

from ledger import Campaign, LedgerError
from ledger.language.replies import yes_or_no
from ledger.language.text import fold
from narrator.cli import output
from narrator.cli.prompt import ACTOR, Prompt, Reply
from narrator.conversation import setting_up
from narrator.conversation.commands import help
from narrator.conversation.conversation import Conversation
from narrator.conversation.outcomes import Form, Needs, Refused
from narrator.conversation.setting_up import SetUp
from narrator.document import bold, paragraph
from narrator.formats import terminal
from narrator.messages import explained
from narrator.presenter import Presenter
from narrator.shown import Shown

_GLANCE = 0.1  # seconds
_LONGEST_NAME = 6  # words


class WordCompleter(Completer):
    """Completes the last words typed, from whatever the game knows at that moment."""

    def __init__(self, known: Callable[[str], Iterable[str]]) -> None:
        self._known = known

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        starts = [0, *(index + 1 for index, char in enumerate(typed) if char in " ,:;")]
        for start in starts[-_LONGEST_NAME:]:
            stem = typed[start:]
            if stem[:1] in (" ", ",") or (not stem and start and len(starts) > 2):
                continue
            key = f"{fold(stem)} " if stem.endswith(" ") else fold(stem)
            words = sorted(set(self._known(typed[:start])))
            matches = [word for word in words if fold(word).startswith(key)]
            if matches := matches or [word for word in words if f" {key}" in fold(word)]:
                yield from (Completion(word, -len(stem)) for word in matches)
                return


class Keyboard:
    def __init__(
        self,
        known: Callable[[str], Iterable[str]],
        campaign: Campaign,
        earlier_lines: Iterable[str] = (),
        news: Callable[[], Reply | None] = lambda: None,
    ) -> None:
        self._campaign, self._news = campaign, news
        screen = create_output()
        # Nothing is drawn below the line, so there is no need to wait for the cursor's position.
        screen.enable_cpr = False  # type: ignore[attr-defined]
        self._lines, self._answers = (
            PromptSession[str](
                history=InMemoryHistory(list(history)),
                completer=WordCompleter(known),
                complete_style=CompleteStyle.READLINE_LIKE,
                output=screen,
            )
            for history in (earlier_lines, ())
        )

    def show(self, blocks: Iterable[Shown]) -> None:
        try:
            output.show(blocks, self._colours())
        except LedgerError as error:
            output.show(explained(error))
        except KeyboardInterrupt:
            print()

    def _colours(self) -> dict[str, str]:
        if not self._campaign.history.in_force:
            return {}
        return terminal.colours(Presenter(self._campaign.view()))

    def read(self, reply: Reply) -> str:
        """Raises KeyboardInterrupt at Ctrl-C, and EOFError at Ctrl-D."""
        self.show([*reply.blocks, *_asked(reply)])
        session, mark = (self._answers, "? ") if reply.form else (self._lines, "> ")
        return session.prompt(mark, pre_run=partial(self._listen, session.app))

    @property
    def is_blank(self) -> bool:
        return not self._lines.default_buffer.text

    def _listen(self, app: Application[str]) -> None:
        """Show what others record above the line that is being typed."""

        async def listening() -> None:
            while True:
                await asyncio.sleep(_GLANCE)
                if news := self._news():
                    await run_in_terminal(partial(self.show, [*news.blocks, *_asked(news)]))

        app.create_background_task(listening())


def _asked(reply: Reply) -> Sequence[Shown]:
    return output.asking(reply.form) if reply.form else [paragraph(bold(reply.owed))]


def play(prompt: Prompt, invitation: Sequence[Shown] = (), is_new: bool = False) -> None:
    """An `invitation` to a table comes last, so that its code stays on the screen."""
    conversation = prompt.conversation
    earlier = [step.text for step in prompt.campaign.history.steps[-200:]]

    def known(before: str) -> list[str]:
        with conversation.lock:
            return list(help.vocabulary(Presenter(prompt.campaign.view()), before))

    with ExitStack() as stack:
        if not (is_serving := bool(conversation.table)):
            conversation.table = partial(_serve, stack, prompt)
        keyboard = Keyboard(known, prompt.campaign, earlier, prompt.news)
        reply = prompt.open(is_new)
        reply.blocks.extend(invitation)
        while not reply.is_last:
            try:
                reply = prompt.submit(keyboard.read(reply))
            except KeyboardInterrupt:
                leaves = is_serving and not reply.form and keyboard.is_blank
                reply = prompt.leave() if leaves else prompt.drop()
            except EOFError:
                reply = prompt.leave()
        keyboard.show(reply.blocks)


def set_up(intent: SetUp) -> None:
    # Closing the terminal saves the answers so far, as Ctrl-C does.
    for it in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(it, signal.default_int_handler)
    conversation = Conversation(Campaign(Path()))
    keyboard = Keyboard(lambda before: (), conversation.campaign)
    outcome = conversation.handle(ACTOR, intent)
    while isinstance(outcome, Needs):
        try:
            answer = keyboard.read(Reply(outcome.blocks, outcome.form))
        except (KeyboardInterrupt, EOFError):
            answer = "quit"
        outcome = setting_up.answered(conversation, ACTOR, answer)
    keyboard.show(outcome.blocks)
    if isinstance(outcome, Refused):
        keyboard.show(explained(outcome.error))
        raise Exit(0 if conversation.campaign.history.entries else 1)
    with suppress(KeyboardInterrupt, EOFError):
        if yes_or_no(keyboard.read(Reply([], Form("Play now?", "yes-no", "y")))) is not False:
            play(Prompt(conversation), is_new=True)


def _serve(stack: ExitStack, prompt: Prompt, words: str) -> Iterable[Shown]:
    """Nothing listens, and no server is loaded, until somebody types `table`."""
    from narrator.web.host import Host

    return stack.enter_context(Host(prompt.conversation, prompt.watch)).command(words)
