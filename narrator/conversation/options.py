"""One record of options for every command that the shell and the prompt share."""

import re
import shlex
from collections.abc import Collection
from pathlib import Path

import msgspec

from ledger import Campaign, LedgerError
from narrator import games
from narrator.presenter import TablePresenter

MOMENT = ("at", "turn", "as_recorded", "json")
_SHORT = {"-o": "--output", "-y": "--yes"}


class Options(msgspec.Struct):
    at: int | None = None
    turn: int | None = None
    as_recorded: int | None = None
    json: bool = False
    # Whatever is no flag: a name, a race's number, a place and a line.
    words: list[str] = []
    format: str | None = None
    output: Path | None = None
    race: int | None = None
    session: int | None = None
    all: bool = False
    voice: str | None = None
    templates: Path | None = None
    cite: bool = False
    player: str | None = None
    in_turn: int | None = None
    raw: bool = False
    events: bool = False
    what_if: list[str] = []
    course: str = ""
    seal: str | None = None
    against: Path | None = None
    why: str = ""
    yes: bool = False
    stand: bool = False

    def presenter(self, campaign: Campaign) -> TablePresenter:
        return games.presenter(campaign.view(self.at, self.turn, self.as_recorded))


def parsed(text: str, allowed: Collection[str]) -> Options:
    """From what follows a command's name at the prompt."""
    # An apostrophe inside a name is no quotation mark.
    text = re.sub(r"(?<=\w)'(?=\w)", "’", text)
    try:
        words = iter(shlex.split(text))
    except ValueError:
        words = iter(text.split())
    lists: dict[str, list[str]] = {"words": [], "what_if": []}
    found: dict[str, object] = dict(lists)
    for word in words:
        flag, equals, value = _SHORT.get(word, word).partition("=")
        name = flag[2:].replace("-", "_") if flag.startswith("--") else "words"
        if name not in allowed:
            flags = ", ".join(f"--{it.replace('_', '-')}" for it in allowed if it != "words")
            raise LedgerError(f"“{word}” does not belong here.", f"It takes {flags or 'no flags'}.")
        if getattr(Options(), name) is False:
            found[name] = True
            continue
        value = word if name == "words" else value if equals else next(words, "")
        if name in lists:
            lists[name].append(value)
        else:
            found[name] = value
    try:
        return msgspec.convert(found, Options, strict=False, dec_hook=lambda _, it: Path(it))
    except msgspec.ValidationError as error:
        name = str(error).rpartition(".")[2].strip("`").replace("_", "-")
        raise LedgerError(f"--{name} takes a number.") from None
