"""Which ledger a command means."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ledger import Campaign, LedgerError, Refusal
from ledger.language.text import fold, tidy
from ledger.model.words import listed
from ledger.store import file
from ledger.store.naming import SUFFIX, path_for
from narrator.cli import output
from narrator.messages import Message, warned

_OTHER_SUFFIXES = (".db", ".sqlite", ".sqlite3", ".ledger")

# A --ledger given before the command's name.
leading_option: Path | None = None


def named(option: Path | None) -> Path | None:
    from_environment = os.environ.get("RIVERCITY_LEDGER")
    return option or leading_option or (Path(from_environment) if from_environment else None)


def in_folder() -> list[Path]:
    """The campaigns here. A demo counts only while there is nothing else."""
    found = [
        path
        for path in sorted(Path().iterdir())
        if not path.name.startswith("._")  # what a Mac leaves beside a file on a shared disk
        and (path.suffix == SUFFIX or (path.suffix in _OTHER_SUFFIXES and file.is_ledger(path)))
    ]
    return [path for path in found if not path.name.startswith("rivercity-demo-")] or found


def existing(option: Path | None) -> Path:
    if path := named(option):
        return path
    if paths := in_folder():
        return paths[0] if len(paths) == 1 else _picked(paths)
    raise LedgerError(
        "There is no ledger in this folder.",
        "Start one with `rivercity new` or `rivercity import FILE`, or name one with --ledger "
        "FILE.",
    )


def opened(option: Path | None) -> Campaign:
    return Campaign.open(existing(option))


def title_in(line: str) -> str | None:
    """The folded title, if this is a campaign's first line."""
    with suppress(Refusal):
        line = tidy(line)
    opening = re.match(r"(?i)[\s*-]*game:?\s+\w+:?\s*(.*)", line)
    return fold(opening[1].partition(";")[0]) if opening else None


def for_writing(option: Path | None, first_line: str) -> Campaign:
    """The ledger that these lines extend or, if they open a campaign, a new one."""
    path = named(option)
    if (title := title_in(first_line)) is None:
        return opened(option)
    path = path or _titled(title)
    return Campaign.open(path) if os.path.lexists(path) else Campaign.create(path)


def _titled(title: str) -> Path:
    """Copies share their title, so among several only the file's name can choose."""
    own = path_for(title)
    # A ledger that cannot be read must not be passed over for its backup.
    same = [it for it in in_folder() if _title(it) in (title, None if it == own else title)]
    if len(same) < 2:
        return same[0] if same else own
    if own not in same:
        raise LedgerError(
            f"Several ledgers here have this title: {listed(same)}.", "Pick one with --ledger FILE."
        )
    others = listed(it for it in same if it != own)
    output.show(warned([f"Using {own}, and not {others}, of the same title."]))
    return own


def _title(path: Path) -> str | None:
    try:
        return fold(Campaign.open(path).history.state.title.partition(";")[0])
    except LedgerError:
        return None


def _progress(path: Path) -> str:
    try:
        history = Campaign.open(path).history
        state = history.state
    except LedgerError as error:
        return error.message
    time = history.entries[-1].time[:16].replace("T", " ")
    return f"turn {state.turn}, last entry {time}{', ended' if state.ended else ''}"


def _picked(paths: list[Path]) -> Path:
    if not output.at_terminal():
        names = ", ".join(map(str, paths))
        raise LedgerError(
            f"This folder has several campaigns: {names}.", "Pick one with --ledger FILE."
        )
    choices = {str(number): path for number, path in enumerate(paths, 1)}
    for number, path in choices.items():
        output.show([Message(f"{number}. {path} ({_progress(path)})")])
    while (answer := output.ask("Which campaign?")) not in choices:
        output.show([Message(f"Type a number from 1 to {len(paths)}.")])
    return choices[answer]
