"""Reading lines from the table, with completion and history."""

from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle
from typer import Exit

from ledger import Campaign, LedgerError
from ledger.notation.text import fold
from narrator import games
from narrator.cli import output
from narrator.document import bold, paragraph
from narrator.formats import terminal
from narrator.messages import Message, explained
from narrator.sitting import help
from narrator.sitting.sitting import Sitting
from narrator.talk import Dropped, Left, Question, Reply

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
    ) -> None:
        self._campaign = campaign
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
        text, default, is_open = question
        asked = Message(f"{text} [{default}]" if default else text)
        try:
            output.show([paragraph(bold(text)) if is_open else asked], self._colours())
            return self._lines.prompt("> ") if is_open else self._answers.prompt("? ")
        except KeyboardInterrupt:
            return Dropped()
        except EOFError:
            return Left()


def play(sitting: Sitting) -> None:
    earlier = [step.text for step in sitting.campaign.history.steps[-200:]]
    keyboard = Keyboard(
        lambda before: help.vocabulary(sitting.presenter, before), lambda: sitting.campaign, earlier
    )
    keyboard.follow(sitting.open(), sitting.submit)
