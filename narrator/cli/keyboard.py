"""Reading lines from the table, with completion and history."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle
from typer import Exit

from ledger import Campaign, LedgerError
from ledger.language.text import fold
from narrator import games
from narrator.cli import output
from narrator.conversation import help
from narrator.conversation.sitting import Sitting
from narrator.document import bold, paragraph
from narrator.formats import terminal
from narrator.messages import Message, explained
from narrator.talk import Dropped, Left, Question, Reply, Shown, Talk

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
        campaign: Callable[[], Campaign | None],
        earlier_lines: Iterable[str] = (),
        news: Callable[[], Reply | None] = lambda: None,
        ctrl_c_leaves: bool = False,
    ) -> None:
        self._campaign, self._news, self._ctrl_c_leaves = campaign, news, ctrl_c_leaves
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

    def follow(self, reply: Reply, submit: Callable[[str | Dropped], Reply]) -> None:
        """Show each reply and hand in what is typed, until there is no question left."""
        while True:
            try:
                output.show(reply.blocks, self._colours())
            except LedgerError as error:
                output.show(explained(error))
            except KeyboardInterrupt:
                print()
            if reply.failed:
                raise Exit(1)
            if not reply.question:
                return
            reply = submit(self._answer(reply.question))

    def _colours(self) -> dict[str, str]:
        campaign = self._campaign()
        if not campaign or not campaign.history.in_force:
            return {}
        return terminal.colours(games.presenter(campaign.view()))

    def _answer(self, question: Question) -> str | Dropped:
        try:
            output.show([_asked(question)], self._colours())
            session, mark = (self._lines, "> ") if question.open else (self._answers, "? ")
            return session.prompt(mark, pre_run=partial(self._listen, session.app, question))
        except KeyboardInterrupt:
            nothing_to_drop = question.open and not self._lines.default_buffer.text
            return Left() if self._ctrl_c_leaves and nothing_to_drop else Dropped()
        except EOFError:
            return Left()

    def _listen(self, app: Application[str], question: Question) -> None:
        """Show what others record above the line that is being typed."""

        async def listening() -> None:
            while True:
                await asyncio.sleep(_GLANCE)
                if news := self._news():
                    still = Question(question.lapsed) if question.lapsed else question
                    asked = _asked((question.open and news.question) or still)
                    show = partial(output.show, [*news.blocks, asked], self._colours())
                    await run_in_terminal(show)

        app.create_background_task(listening())


def _asked(question: Question) -> Shown:
    text, default, is_open, *_ = question
    return paragraph(bold(text)) if is_open else Message(f"{text} [{default}]" if default else text)


def play(sitting: Sitting, invitation: Sequence[Shown] = ()) -> None:
    """An `invitation` to a table comes last, so that its code stays on the screen."""
    earlier = [step.text for step in sitting.campaign.history.steps[-200:]]

    def known(before: str) -> list[str]:
        with sitting.lock:
            return list(help.vocabulary(sitting.presenter, before))

    with ExitStack() as stack:
        if not (serving := bool(sitting.table)):
            sitting.table = partial(_serve, stack, sitting)
        keyboard = Keyboard(known, lambda: sitting.campaign, earlier, sitting.news, serving)
        opening = sitting.open()
        keyboard.follow(opening._replace(blocks=[*opening.blocks, *invitation]), sitting.submit)


def _serve(stack: ExitStack, sitting: Sitting, words: str) -> Talk[None]:
    """Nothing listens, and no server is loaded, until somebody types `table`."""
    from narrator.web.host import Host

    return stack.enter_context(Host(sitting)).command(words)
