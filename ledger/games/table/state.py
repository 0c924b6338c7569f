"""The part of the state that both games share."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from ledger.core.kinds import Mutable


class Switch(NamedTuple):
    """A house rule. The first value is the default; one that `counts` takes any number."""

    values: tuple[str, ...]
    about: str
    counts: bool = False


ADVICE = Switch(("on", "off"), "Whether a player may ask for advice")


class Player(Mutable, kw_only=True):
    id: str
    name: str
    pronouns: str
    look: str = ""
    away: bool = False
    passed_in: int | None = None
    titles: list[str] = []


class TableState(Mutable, kw_only=True):
    """Holds the present only, never a history, so that copying it stays cheap."""

    player_noun: ClassVar[str] = "player"
    switches: ClassVar[Mapping[str, Switch]] = {}

    title: str = ""
    players: Mapping[str, Player] = {}
    rules: dict[str, str] = {}
    packs: list[str] = []
    session: int = 1
    session_date: str = ""
    session_title: str = ""
    turn: int = 0
    races_run: int = 0
    ended: bool = False

    @property
    def planned_turns(self) -> int:
        raise NotImplementedError

    def rule(self, name: str) -> str:
        return self.rules.get(name) or self.switches[name].values[0]

    def name(self, player: str) -> str:
        return self.players[player].name

    def item_name(self, item: str) -> str:
        """The name of a possession that has numbers of its own, in a game that has any."""
        return item

    def names(self) -> list[str]:
        """Every name that a line can mention."""
        return [player.name for player in self.players.values()]

    def has_passed(self, player: str) -> bool:
        return self.players[player].passed_in == self.turn

    def present(self) -> list[str]:
        return [player.id for player in self.players.values() if not player.away]
