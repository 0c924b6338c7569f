"""The projection tables that both games have."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from ledger.model.events import DieRolled
from ledger.model.projections import Projection, Put, declare
from ledger.model.state import GameState

STANDINGS = declare("standings", player_id=str, place=int, name=str, points=int, titles=str)


class RollRow(NamedTuple):
    turn: int
    player_id: str
    purpose: str
    entry: int
    position: int
    race: int | None
    player: str
    sides: int
    face: int
    stat: str
    against: int | None
    result: int | None
    rolled_by: str
    fate: str


ROLLS = declare(
    "rolls", 5, **{name: str if it is str else int for name, it in RollRow.__annotations__.items()}
)


class Sheet(Struct):
    """A character sheet. Each game adds its own fields, under the keys of `sheet --json`."""

    name: str


class Standing(NamedTuple):
    """One row of the table. `on_course` is what they would be awarded if the game ended now."""

    player: str
    name: str
    place: int
    points: int
    wins: int
    titles: list[str]
    on_course: list[str]


def ranked(
    state: GameState, scores: Mapping[str, tuple[int, int]], holders: Mapping[str, list[str]]
) -> list[Standing]:
    """The table, from each player's (points, wins) and from who would hold each title."""
    return [
        Standing(
            player,
            state.name(player),
            1 + sum(other > points for other, _ in scores.values()),
            points,
            wins,
            sorted(state.players[player].titles),
            sorted(title for title in holders if player in holders[title] and not state.ended),
        )
        for player, (points, wins) in sorted(scores.items(), key=lambda item: -item[1][0])
    ]


def flat_row(table: Projection, *values: str | int | list[str] | None) -> Put:
    """Names hold no commas, so a list of them fits in one column."""
    return Put(table, tuple(", ".join(it) if isinstance(it, list) else it for it in values))


def standing_row(row: Standing) -> Put:
    return flat_row(STANDINGS, row.player, row.place, row.name, row.points, row.titles)


def roll_row(state: GameState, entry: int, position: int, race: int | None, die: DieRolled) -> Put:
    where = (state.turn, die.player, die.purpose, entry, position, race, state.name(die.player))
    what = (die.sides, die.face, die.stat, die.against, die.result)
    return Put(ROLLS, (*where, *what, "program" if die.by_program else "table", die.fate))
