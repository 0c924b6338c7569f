"""Talking a correction through: preview it, settle its conflicts, confirm it, announce it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ledger import Campaign, LedgerError, Refusal, Request
from ledger.history.corrections import Conflict, Plan, Wish
from ledger.history.view import GameView
from ledger.language import places
from ledger.language.text import first_word, split_at
from ledger.model.errors import Problems, Stale
from ledger.transfer.importing import Notes
from narrator import games
from narrator.conversation.options import Options
from narrator.document import for_chat, paragraph, section
from narrator.messages import Findings, Message, explained, remark, warned
from narrator.reports import effects, previews
from narrator.talk import Talk, agrees, ask

FIX_HELP = (
    "amend PLACE: LINE, insert PLACE: LINE, void PLACE, force PLACE because WHY, or stand "
    "PLACE: TRUE LINE"
)
_LONGEST_PLACE = 7  # words
_ACTIONS: dict[str, Wish] = {
    "amend": "amend",
    "replace": "amend",
    "void": "void",
    "drop": "void",
    "insert": "insert",
    "force": "force",
    "stand": "stand",
}


def request(view: GameView, action: Wish, place: str, line: str = "") -> Request:
    entry = places.find(view, place)
    if action in ("amend", "stand"):
        line = previews.amended_line(view, entry, line)
    return Request(action, entry, line)


def read_request(view: GameView, text: str) -> Request:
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


def read_file(view: GameView, path: Path) -> list[Request]:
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


def undo(campaign: Campaign, options: Options) -> Talk[None]:
    newest = [str(it.number) for it in campaign.history.in_force[-1:]]
    named = [it.lstrip("#") for it in options.words if it.lower() not in ("last", "that", "it")]
    if named and newest and named != newest:
        message = f"`undo` takes back only the newest entry, which is {newest[0]}."
        raise LedgerError(message, f"To drop another, type: void {' '.join(named)}")
    entry = campaign.undo(options.seal)
    yield Message(f"Undid entry {entry.number}: {entry.text}")


def redo(campaign: Campaign, options: Options) -> Talk[None]:
    entry = campaign.redo(options.seal)
    yield Message(f"Brought back entry {entry.number}: {entry.text}")


def change(action: Wish, campaign: Campaign, options: Options, can_ask: bool = True) -> Talk[None]:
    """An amend, a void or an insert, whose words are the place and then the line."""
    view, words = campaign.view(), options.words or [""]
    cut = len(words) if action == "void" else _end_of_place(view, words)
    place, line = " ".join(words[:cut]).rstrip(":"), " ".join(words[cut:])
    line = re.sub(r"(?i)^(?:to|->|should be|was) ", "", line)
    if action != "void" and not line and can_ask:
        line = yield from ask(f"Entry {places.find(view, place)}: the new line?")
    wish = request(view, "stand" if options.stand else action, place, line)
    yield from correct(campaign, [wish], options, can_ask)


def _end_of_place(view: GameView, words: list[str]) -> int:
    """A place typed without quotes is the most words that name an entry."""
    for cut in (1, *range(min(len(words), _LONGEST_PLACE), 1, -1)):
        with suppress(LedgerError):
            places.find(view, " ".join(words[:cut]).rstrip(":"))
            if cut > 1 or words[0].lower() not in ("race", "turn", "leg"):
                return cut
    return 1


def retitle(campaign: Campaign, title: str) -> Talk[None]:
    first, game = campaign.history.steps[0], campaign.history.game
    yield from correct(
        campaign, [Request("amend", first.number, f"game {game.name} {title}")], Options()
    )


def fix(campaign: Campaign, options: Options, can_ask: bool = True) -> Talk[None]:
    view, requests = campaign.view(), []
    if options.words:
        requests = read_file(view, Path(" ".join(options.words)))
    elif not can_ask:
        raise LedgerError("Without a terminal, `fix` needs a file.", f"Each line is {FIX_HELP}.")
    else:
        yield Message(f"One change a line, and an empty line when that is all: {FIX_HELP}.")
        while text := (yield from ask("fix>")):
            try:
                requests.append(read_request(view, text))
            except LedgerError as error:
                yield from explained(error)
    yield from correct(campaign, requests, options, can_ask)


def correct(
    campaign: Campaign, requests: Iterable[Request], options: Options, can_ask: bool = True
) -> Talk[None]:
    view, why, asking = campaign.view(), options.why, can_ask and not options.yes
    presenter, plan = games.presenter(view), campaign.plan(requests)
    if plan.conflicts:
        # Past the first race that changes, nothing is certain until the conflicts are settled.
        first_change = islice(effects.on_races(presenter, previews.after(view, plan)), 1)
        yield paragraph(previews.breakage(view, plan))
        yield from section("The correction", [*previews.edits(view, plan), *first_change])
    while plan.conflicts and asking:
        plan = yield from _settled(campaign, view, plan)
    plan.require_possible()
    changes = effects.between(presenter, previews.after(view, plan))
    yield from section("The correction", previews.edits(view, plan))
    yield from (*section("What changes", changes), *warned(plan.warnings))
    if any(edit.action == "stand" for edit in plan.edits) and not why:
        why = (yield from ask("Why does the result stand?")) if asking else ""
        if not why:
            raise LedgerError("Letting a result stand needs a reason.", "Add --why TEXT.")
    if not (options.yes or (asking and (yield from agrees("Write this correction?", "n")))):
        unasked = LedgerError("Nothing was written.", "To write it, add --yes.")
        raise Findings([unasked.message]) if asking else unasked
    entry = campaign.correct(plan, why)
    yield Message("")
    yield remark(f"Written as entry {entry.number}; `undo` takes it back. For the group chat:")
    for line in previews.notice(view, plan, changes, " ".join(why.split()), entry.hash):
        yield Message(for_chat(line))


def _settled(campaign: Campaign, view: GameView, plan: Plan) -> Talk[Plan]:
    yield from previews.conflicts(view, plan)
    while True:
        try:
            requests = yield from _answered(view, plan, plan.conflicts[0])
            if campaign.seal != plan.seal:
                raise Stale
            return campaign.plan(requests)
        except Refusal as refusal:
            yield from explained(refusal)


def _answered(view: GameView, plan: Plan, conflict: Conflict) -> Talk[list[Request]]:
    entry = conflict.step.number
    menu = "[r]eplace, [d]rop, [i]nsert a line before it"
    if conflict.refusal.forceable:
        menu += ", [f]orce"
    answer = yield from ask(f"Entry {entry}: {menu}, let the old result [s]tand, or [q]uit?")
    choice = answer[:1].lower()
    others = [it for it in plan.requests if it.entry != entry or it.action == "insert"]
    if choice == "q":
        raise Findings(["Nothing was written."])
    if choice == "s" and plan.requests[0].action == "amend":
        return [plan.requests[0]._replace(action="stand")]
    if choice == "d":
        return [*others, Request("void", entry)]
    if choice == "f" and conflict.refusal.forceable:
        return [*others, Request("force", entry, (yield from ask("Because?")))]
    if choice == "r":
        return [*others, request(view, "amend", str(entry), (yield from ask("The new line:")))]
    if choice == "i":
        return [*plan.requests, Request("insert", entry, (yield from ask("The new line:")))]
    raise Refusal(
        "unreadable", "That is not possible here.", "Type one of the letters in brackets."
    )
