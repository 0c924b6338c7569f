"""One record of options for every command."""

import shlex
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from ledger import Campaign, LedgerError
from ledger.language.text import curl_apostrophes
from narrator.presenter import Presenter


class Flag(NamedTuple):
    help: str
    metavar: str | None = None
    short: str = ""


class Options(msgspec.Struct):
    # Whatever is no flag: a name, a race's number, a place and a line.
    words: list[str] = []
    json: Annotated[bool, Flag("Print JSON.")] = False
    at: Annotated[int | None, Flag("Stop after this entry.", "ENTRY")] = None
    turn: Annotated[int | None, Flag("Stop at the end of this turn.", "N")] = None
    as_recorded: Annotated[int | None, Flag("What the ledger said at that entry.", "ENTRY")] = None
    format: Annotated[str | None, Flag("Default: by the suffix of -o, else text.")] = None
    output: Annotated[Path | None, Flag("Write to a file.", "FILE", "-o")] = None
    race: Annotated[int | None, Flag("Only this race.", "N")] = None
    session: Annotated[int | None, Flag("Only this session.", "N")] = None
    all: Annotated[bool, Flag("The whole campaign, in chapters.")] = False
    voice: Annotated[str | None, Flag("Who tells it. Every game has `plain`.", "V")] = None
    templates: Annotated[Path | None, Flag("A folder of your own voices.", "DIR")] = None
    cite: Annotated[bool, Flag("Show the entries behind each sentence.")] = False
    player: Annotated[str | None, Flag("Only lines about this player.", "NAME")] = None
    in_turn: Annotated[int | None, Flag("Only this turn's lines.", "N")] = None
    raw: Annotated[bool, Flag("Entries as written, with undos and corrections.")] = False
    events: Annotated[bool, Flag("Show what each line caused.")] = False
    full: Annotated[bool, Flag("With times, rollers and every switch.")] = False
    what_if: Annotated[
        list[str], Flag("Try another roll, as in 'leg 2: 61 23'. Writes nothing.", "'PLACE: LINE'")
    ] = []
    course: Annotated[str, Flag("A Street course to ask about. Nothing is recorded.", "CARDS")] = ""
    seal: Annotated[str | None, Flag("A seal kept elsewhere, as in a recap.", "HASH")] = None
    against: Annotated[Path | None, Flag("Another copy of the ledger.", "FILE")] = None
    why: Annotated[str, Flag("The reason, for the record.", "TEXT")] = ""
    yes: Annotated[bool, Flag("Do not ask before writing.", short="-y")] = False
    stand: Annotated[bool, Flag("Keep the result; only note the true line.")] = False

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def names_a_file(self) -> bool:
        return any(isinstance(it, Path) for it in msgspec.structs.astuple(self))

    def presenter(self, campaign: Campaign) -> Presenter:
        return Presenter(campaign.view(self.at, self.turn, self.as_recorded))


def flag_of(name: str) -> Flag:
    flag: Flag = Options.__annotations__[name].__metadata__[0]
    return flag


def spellings(name: str) -> list[str]:
    return list(filter(None, [f"--{name.replace('_', '-')}", flag_of(name).short]))


def parsed(text: str, flags: Collection[str], takes_words: bool) -> Options:
    """From what follows a command's name at the prompt."""
    try:
        words = iter(shlex.split(curl_apostrophes(text)))
    except ValueError:
        words = iter(text.split())
    names = {spelling: name for name in flags for spelling in spellings(name)}
    lists: dict[str, list[str]] = {"words": [], "what_if": []}
    found: dict[str, object] = dict(lists)
    for word in words:
        flag, equals, value = word.partition("=")
        if flag not in names and takes_words and not word.startswith("--"):
            lists["words"].append(word)
        elif flag not in names:
            known = ", ".join(spellings(it)[0] for it in flags) or "no flags"
            raise LedgerError(f"“{word}” does not belong here.", f"It takes {known}.")
        elif getattr(Options(), name := names[flag]) is False:
            found[name] = True
        elif name in lists:
            lists[name].append(value if equals else next(words, ""))
        else:
            found[name] = value if equals else next(words, "")
    try:
        return msgspec.convert(found, Options, strict=False, dec_hook=lambda _, it: Path(it))
    except msgspec.ValidationError as error:
        name = str(error).rpartition(".")[2].strip("`")
        raise LedgerError(f"{spellings(name)[0]} takes a number.") from None
