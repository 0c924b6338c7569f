"""The ledger's advice, as commands for the user's shell."""

import os
import re
import shlex

from ledger.model.errors import Remedy, RemedyKind

_EDITED = (
    " (`amend`, `void` and `insert` keep the original on record.) Once they agree, --grown adds "
    "only the rest. If these are different notes, add --new."
)
_COMMANDS: dict[RemedyKind, str] = {
    "all-new": "If every line is new, use --new. Otherwise delete the old lines first.",
    "check-pack": "Mend the file; `rivercity pack show FILE` checks it.",
    "follow-edit": "Make the change with `rivercity {action} {entry}{line}`, then import again."
    + _EDITED,
    "import": "Notes go in with: rivercity import FILE",
    "next-run": "Carry the characters into a next run with: rivercity new --from LEDGER",
    "number": "`rivercity history` numbers the lines.",
    "old-or-new": "Add --grown to skip them, or --new to record every line.",
    "own-file": "Give a new campaign a file of its own, with --ledger FILE.",
    "rebuild": "If none were lost, `rivercity rebuild` recreates it.",
    "rescue": "Save them with: rivercity export -o rescued.jsonl",
    "restore": "To restore it: rivercity insert {entry}{line}",
    "restore-edit": "Put the line back as it was, find what it recorded in `rivercity history`, "
    "and change that with `rivercity amend`." + _EDITED,
    "settle": "Replace, drop or force each of them in one go with `rivercity fix`, or keep the "
    "result as it is with `amend --stand`.",
    "settle-reroll": "Undo the later lines first, or settle them with: rivercity amend "
    "{entry}{line}",
    "start": "Start one with `rivercity new` or `rivercity import FILE`.",
    "suppose": "To ask about one without recording it: odds NAME NAME --course 'CARD, CARD'",
}


def spelled(advice: str) -> str:
    if not isinstance(advice, Remedy):
        return advice
    line = str(advice.about.get("line", ""))
    about = advice.about | {"line": line and f" {quoted(line)}"}
    return f"{advice.lead} {_COMMANDS[advice.kind].format_map(about)}".strip()


def quoted(text: str) -> str:
    """One argument of a suggested command, as the user's shell needs it."""
    if os.name != "nt":
        return shlex.quote(text)
    if re.fullmatch(r"[\w./:\\-]+", text):
        return text
    # Double quotes suit both cmd and PowerShell. What they leave open to expansion is safe only in
    # PowerShell's single quotes, which it also sees in typographic ones.
    if not re.search(r'[$`%"“”„]|\\$', text):
        return f'"{text}"'
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
