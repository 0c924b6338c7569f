"""Talking a correction through: preview it, settle its conflicts, confirm it, announce it."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ledger import Campaign, LedgerError, Refusal, Request, places
from ledger.corrections import Conflict, Plan, Wish
from ledger.errors import Problems
from ledger.importing import Notes
from ledger.notation.text import first_word, split_at
from ledger.view import View
from narrator.cli import effects, output, previews
from narrator.cli.progress import progress_bar
from narrator.document import for_chat, section

FIX_HELP = (
    "amend PLACE: LINE, insert PLACE: LINE, void PLACE, force PLACE because WHY, or stand "
    "PLACE: TRUE LINE"
)
_ACTIONS: dict[str, Wish] = {
    "amend": "amend",
    "replace": "amend",
    "void": "void",
    "drop": "void",
    "insert": "insert",
    "force": "force",
    "stand": "stand",
}


def request(view: View, action: Wish, place: str, line: str = "") -> Request:
    entry = places.find(view, place)
    if action in ("amend", "stand"):
        line = previews.amended_line(view, entry, line)
    return Request(action, entry, line)


def read_request(view: View, text: str) -> Request:
    """One line of a `fix`. After an entry's number the colon may be left out."""
    word, rest = first_word(text)
    action = _ACTIONS.get(word)
    if not action:
        raise Refusal("unreadable", f"“{word}” is not a correction.", f"Type {FIX_HELP}.")
    if action in ("void", "force"):
        return request(view, action, *split_at("because", rest))
    found = re.fullmatch(r"(#?[0-9]+):? (.*)|([^:]*):(.*)", rest)
    if not found:
        raise Refusal("unreadable", "The place or the new line is missing.", f"Type {FIX_HELP}.")
    line = (found[2] or found[4] or "").strip()
    quoted = len(line) > 1 and line[0] == line[-1] and line[0] in "'\""
    return request(view, action, found[1] or found[3], line[1:-1] if quoted else line)


def read_file(view: View, path: Path) -> list[Request]:
    requests, problems = [], []
    for number, text in Notes.read(path).lines:
        place = f"{path}:{number}"
        try:
            wish = read_request(view, text.strip().removeprefix("- "))
            requests.append(wish._replace(place=place))
        except LedgerError as error:
            problems.append(Refusal("unreadable", error.message, error.hint))
            problems[-1].place, problems[-1].line = place, text
    if problems:
        raise Problems(problems)
    return requests


def ask_requests(view: View) -> list[Request]:
    output.say(f"One change a line, and an empty line when that is all: {FIX_HELP}.")
    requests = []
    while text := output.ask("fix>"):
        try:
            requests.append(read_request(view, text))
        except LedgerError as error:
            output.report(error)
    return requests


def correct(campaign: Campaign, requests: Iterable[Request], why: str, yes: bool) -> None:
    view = campaign.view()
    with progress_bar("Working out what follows"):
        plan = campaign.plan(requests)
    asking = not yes and output.at_terminal()
    if plan.conflicts:
        # Past the first race that changes, nothing is certain until the conflicts are settled.
        first_change = islice(effects.on_races(view, previews.after(view, plan)), 1)
        output.show(section("The correction", [*previews.edits(view, plan), *first_change]))
    while plan.conflicts and asking:
        plan = _settled(campaign, view, plan)
    plan.require_possible()
    with progress_bar("Comparing"):
        changes = effects.between(view, previews.after(view, plan))
    output.show(
        section("The correction", previews.edits(view, plan)) + section("What changes", changes)
    )
    output.warn(plan.warnings)
    if any(edit.action == "stand" for edit in plan.edits) and not why:
        why = output.ask("Why does the result stand?") if asking else ""
        if not why:
            raise LedgerError("Letting a result stand needs a reason.", "Add --why TEXT.")
    if not yes and not (asking and output.confirmed("Write this correction?")):
        raise LedgerError("Nothing was written.", "" if asking else "To write it, add --yes.")
    with progress_bar("Writing"):
        entry = campaign.correct(plan, why)
    output.say("")
    output.tell(f"Written as entry {entry.number}; `undo` takes it back. For the group chat:")
    for line in previews.notice(view, plan, changes, " ".join(why.split()), entry.hash):
        output.say(for_chat(line))


def _settled(campaign: Campaign, view: View, plan: Plan) -> Plan:
    conflicts = [
        f"Entry {it.step.number}, “{it.step.text}”: {it.refusal.message}" for it in plan.conflicts
    ]
    output.show(section("These later entries would become impossible", conflicts))
    while True:
        try:
            return campaign.plan(_answered(view, plan, plan.conflicts[0]))
        except Refusal as refusal:
            output.report(refusal)


def _answered(view: View, plan: Plan, conflict: Conflict) -> list[Request]:
    entry = conflict.step.number
    menu = "[r]eplace, [d]rop, [i]nsert a line before it"
    if conflict.refusal.forceable:
        menu += ", [f]orce"
    answer = output.ask(f"Entry {entry}: {menu}, let the old result [s]tand, or [q]uit?")
    choice = answer[:1].lower()
    others = [it for it in plan.requests if it.entry != entry or it.action == "insert"]
    if choice == "q":
        raise LedgerError("Nothing was written.")
    if choice == "s" and plan.requests[0].action == "amend":
        return [plan.requests[0]._replace(action="stand")]
    if choice == "d":
        return [*others, Request("void", entry)]
    if choice == "f" and conflict.refusal.forceable:
        return [*others, Request("force", entry, output.ask("Because?"))]
    if choice == "r":
        return [*others, request(view, "amend", str(entry), output.ask("The new line:"))]
    if choice == "i":
        return [*plan.requests, Request("insert", entry, output.ask("The new line:"))]
    raise Refusal(
        "unreadable", "That is not possible here.", "Type one of the letters in brackets."
    )
