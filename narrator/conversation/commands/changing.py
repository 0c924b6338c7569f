"""The commands that put a mistake right, keeping the original on record."""

from functools import partial
from pathlib import Path

from ledger import LedgerError, Refusal, Request
from ledger.language import changes
from ledger.language.intents import Change, Correct
from ledger.model.errors import Problems
from narrator.conversation.commands.declaring import Word, command
from narrator.conversation.commands.options import Options
from narrator.conversation.exchange import Exchange, perform
from narrator.conversation.outcomes import Form
from narrator.messages import Message

_DOING = "Working out what follows"
_PLACE = Word("ENTRY", "A number, or a place such as 'race 3 leg 2'.", required=True)
LINE = Word("LINE", "The new line, best in single quotes.", many=True, required=True)
_WHICH = Word("ENTRY", "The newest entry's number, to be sure of it.")


@command("yes", _WHICH)
def undo(exchange: Exchange, options: Options) -> None:
    """Cancel the newest line or correction.

    Example: rivercity undo
    """
    in_force = exchange.scribe.history.in_force
    newest = [str(it.number) for it in in_force[-1:]]
    named = [it.lstrip("#") for it in options.words if it.lower() not in ("last", "that", "it")]
    if named and newest and named != newest:
        message = f"`undo` takes back only the newest entry, which is {newest[0]}."
        raise LedgerError(message, f"To drop another, type: void {' '.join(named)}")
    if len(in_force) == 1 and exchange.actor.is_at_play:
        raise LedgerError("Only the `game` line is left, and the prompt needs it.")
    entry = exchange.scribe.undo()
    exchange.say([Message(f"Undid entry {entry.number}: {entry.text}")])


@command("yes")
def redo(exchange: Exchange, options: Options) -> None:
    """Bring back what was last undone.

    Example: rivercity redo
    """
    entry = exchange.scribe.redo()
    exchange.say([Message(f"Brought back entry {entry.number}: {entry.text}")])


@command("stand why yes", _PLACE, LINE, doing=_DOING)
def amend(exchange: Exchange, options: Options) -> None:
    """Replace an earlier line. Its place is an entry's number, or words such as `race 1 leg 2`.

    Example: rivercity amend 'race 3 leg 2' 'leg 11 28' --why 'that 6 was a 1'
    """
    _change("stand" if options.stand else "amend", exchange, options)


@command("why yes", _PLACE, doing=_DOING)
def void(exchange: Exchange, options: Options) -> None:
    """Drop an earlier line.

    Example: rivercity void 41 --why 'typed twice'
    """
    request = changes.request(exchange.scribe.interpreter(), "void", options.text)
    perform(exchange, Correct((request,), options.why))


@command("why yes", _PLACE, LINE, doing=_DOING)
def insert(exchange: Exchange, options: Options) -> None:
    """Put a forgotten line in before an earlier one.

    Example: rivercity insert 41 'prize Sticky Tires'
    """
    _change("insert", exchange, options)


def _change(action: Change, exchange: Exchange, options: Options) -> None:
    interpreter = exchange.scribe.interpreter()
    place, line = changes.place_and_line(interpreter, options.words or [""])
    read = partial(changes.request, interpreter, action, place)
    if line or not exchange.actor.can_be_asked:
        request = read(line)
    else:
        request = exchange.ask(Form(f"Entry {read('').entry}: the new line?"), read)
    perform(exchange, Correct((request,), options.why))


@command(
    "why yes",
    Word("FILE", "The changes, one a line. Without it, they are asked for.", may_be_a_file=True),
    doing=_DOING,
)
def fix(exchange: Exchange, options: Options) -> None:
    """Make several changes as one correction.

    Each line is one of: amend PLACE: LINE, insert PLACE: LINE, void PLACE, force PLACE because
    WHY, stand PLACE: TRUE LINE.

    Example: rivercity fix repairs.txt --why 'misread die'
    """
    interpreter, requests = exchange.scribe.interpreter(), []
    if options.words:
        requests = _read_file(exchange, Path(options.text))
    elif not exchange.actor.can_be_asked:
        raise LedgerError(
            "Without a terminal, `fix` needs a file.", f"Each line is {changes.FORMS}."
        )
    else:
        how = f"One change a line, and an empty line when that is all: {changes.FORMS}."
        exchange.say([Message(how)])
        while request := exchange.ask(
            Form("fix>"), lambda it: changes.read(interpreter, it) if it else None
        ):
            requests.append(request)
    perform(exchange, Correct(tuple(requests), options.why))


def _read_file(exchange: Exchange, path: Path) -> list[Request]:
    from ledger.transfer.importing import Notes

    requests, problems = [], []
    for number, text in Notes.read(path).lines:
        place = f"{path}:{number}"
        try:
            request = changes.read(exchange.scribe.interpreter(), text.strip().removeprefix("- "))
            requests.append(request._replace(place=place))
        except Refusal as refusal:
            refusal.place, refusal.line = place, text
            problems.append(refusal)
    if problems:
        raise Problems(problems)
    return requests


@command("", Word("TEXT", "The new title.", many=True), needs="evening")
def title(exchange: Exchange, options: Options) -> None:
    """Give the campaign a new title."""
    history = exchange.scribe.history
    line = f"game {history.game.name} {options.text}"
    perform(exchange, Correct((Request("amend", history.steps[0].number, line),)))
