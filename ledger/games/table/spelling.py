"""Writing the shared commands back as lines."""

from ledger.games.kinds import Dispatch
from ledger.games.table import commands as c
from ledger.games.table.state import TableState

spell: Dispatch[TableState, str] = Dispatch()


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word not in (None, ""))


def headed(head: str, details: list[str]) -> str:
    return f"{head}: {', '.join(details)}" if details else head


def closed(line: str) -> str:
    """A closing full stop is dropped on reading, so one that belongs to a name needs a twin."""
    return f"{line}." if line.endswith(".") else line


@spell.on(c.StartGame)
def game(state: TableState, command: c.StartGame) -> str:
    return closed(f"game {command.game} {command.title}")


@spell.on(c.SetRule)
def rule(state: TableState, command: c.SetRule) -> str:
    return f"rule {command.name} {command.value}"


@spell.on(c.StartSession)
def session(state: TableState, command: c.StartSession) -> str:
    return closed(joined("session", command.date, command.title))


@spell.on(c.NextTurn)
def turn(state: TableState, command: c.NextTurn) -> str:
    return joined("turn", command.number)


@spell.on(c.EndGame)
def end(state: TableState, command: c.EndGame) -> str:
    return "end"


@spell.on(c.Note)
def note(state: TableState, command: c.Note) -> str:
    if command.speaker:
        return f"{state.name(command.speaker)}: say {command.text}"
    return f"{'aside' if command.aside else 'note'} {command.text}"


@spell.on(c.SetAway)
def away(state: TableState, command: c.SetAway) -> str:
    return f"{state.name(command.player)}: {'leave' if command.away else 'return'}"


@spell.on(c.Rename)
def rename(state: TableState, command: c.Rename) -> str:
    return closed(f"{state.name(command.player)}: rename {command.name}")


def _figures(state: TableState, figures: tuple[c.Figure, ...], sign: str) -> str:
    return ", ".join(
        joined(it.name, f"{it.value:{sign}}", it.item and f"on {state.item_name(it.item)}")
        for it in figures
    )


@spell.on(c.Adjust)
def adjust(state: TableState, command: c.Adjust) -> str:
    changes = _figures(state, command.changes, "+")
    return closed(f"{state.name(command.player)}: adjust {changes} because {command.why}")


@spell.on(c.Check)
def check(state: TableState, command: c.Check) -> str:
    return f"{state.name(command.player)}: check {_figures(state, command.figures, '')}"
