"""Keeping the lines that a ledger has lost while the prompt was open."""

from itertools import count
from pathlib import Path

from ledger.parting import Parting
from narrator.cli.audits import change_words

_MOST_LISTED = 40


def gone(lost: Parting) -> list[str]:
    return [*lost.lines, *(f"# To make again: {change_words(it)}" for it in lost.corrections)]


def keep(ledger: Path, lost: Parting) -> list[str]:
    """Write the lines to a new file of notes beside the ledger, and say so."""
    if not (lines := gone(lost)):
        return ["No line in force was lost."]
    names = (f"{ledger.stem}-lost-lines{f'-{it}' if it > 1 else ''}.txt" for it in count(1))
    path = next(it for it in map(ledger.with_name, names) if not it.exists())
    try:
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    except OSError as error:
        trouble = f"They could not be kept in {path} ({error.strerror}), so copy them from here."
        return ["These lines are gone:", *(f"  {it}" for it in lines), trouble]
    listed = [f"  {it}" for it in lines[-_MOST_LISTED:]]
    earlier = f", with {len(lines) - len(listed)} earlier ones" if len(lines) > len(listed) else ""
    return ["These lines are gone:", *listed, f"They are kept in {path}{earlier}."]
