"""Commands that both games take."""

from ledger.games.kinds import Command, Stored


class StartGame(Command, frozen=True, tag="game/1"):
    game: str
    title: str


class SetRule(Command, frozen=True, tag="rule/1"):
    name: str
    value: str


class StartSession(Command, frozen=True, tag="session/1"):
    date: str = ""
    title: str = ""


class NextTurn(Command, frozen=True, tag="turn/1"):
    number: int | None = None


class EndGame(Command, frozen=True, tag="end/1"):
    pass


class Note(Command, frozen=True, tag="note/1"):
    text: str
    speaker: str | None = None
    aside: bool = False


class Figure(Stored, frozen=True):
    """A number on a sheet; `item` is the id of the possession that it belongs to, if any."""

    name: str
    value: int
    item: str | None = None


class Adjust(Command, frozen=True, tag="adjust/1"):
    player: str
    changes: tuple[Figure, ...]
    why: str


class Check(Command, frozen=True, tag="check/1"):
    player: str
    figures: tuple[Figure, ...]


class SetAway(Command, frozen=True, tag="away/1"):
    player: str
    away: bool


class Rename(Command, frozen=True, tag="rename/1"):
    player: str
    name: str
