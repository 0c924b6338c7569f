"""How a command is declared. Each door's parser and help are made from this."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from narrator.conversation.commands.options import Options
from narrator.conversation.exchange import Exchange

Function = Callable[[Exchange, Options], None]
MOMENT = "json at turn as_recorded"


class Word(NamedTuple):
    """What follows a command's name. It all ends up in `Options.words`."""

    name: str
    help: str
    many: bool = False
    required: bool = False
    type: type = str
    may_be_a_file: bool = False


class Declared(NamedTuple):
    run: Function
    flags: tuple[str, ...]
    words: tuple[Word, ...]
    formats: tuple[str, ...]
    # What the progress bar says, if it turns out to be slow.
    doing: str
    # A "path" is a ledger that is not opened first, as it may be damaged.
    needs: Literal["ledger", "path", "ledger or words", "nothing", "evening"]

    @property
    def about(self) -> str:
        return (self.run.__doc__ or "").partition("\n\n")[0].replace("\n   ", "")


COMMANDS: dict[str, Declared] = {}


def command(
    flags: str = "",
    *words: Word,
    name: str = "",
    formats: str = "",
    doing: str = "Working",
    needs: Literal["ledger", "path", "ledger or words", "nothing", "evening"] = "ledger",
) -> Callable[[Function], Function]:
    """`flags` are fields of `Options`. The function's docstring is its help."""

    def declare(run: Function) -> Function:
        own = (*flags.split(), *(["format"] if formats else []))
        COMMANDS[name or run.__name__] = Declared(
            run, own, words, (*formats.split(),), doing, needs
        )
        return run

    return declare
