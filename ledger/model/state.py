"""The part of the state that both games share."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from ledger.model.careers import PastBond, PastMeetings, PastRun
from ledger.model.kinds import Mutable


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
    # Of any run, and of this one.
    titles: list[str] = []
    awarded: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    # Who plays them.
    person: str = ""
    runs: tuple[PastRun, ...] = ()
    meetings: tuple[PastMeetings, ...] = ()
    old_bonds: tuple[PastBond, ...] = ()

    @property
    def has_undated_titles(self) -> bool:
        """Release 1.0.0 carried titles over, and nothing else of the runs that they came from."""
        return bool(set(self.titles).difference(self.awarded, *(it.titles for it in self.runs)))


class GameState(Mutable, kw_only=True):
    """Holds the present only, never a history, so that copying it stays cheap."""

    player_noun: ClassVar[str] = "player"
    run_noun: ClassVar[str] = "run"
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

    @property
    def run(self) -> int:
        """Which of the campaign's runs this is."""
        return 1 + max((it.runs[-1].run for it in self.players.values() if it.runs), default=0)

    def rule(self, name: str) -> str:
        return self.rules.get(name) or self.switches[name].values[0]

    def name(self, player: str) -> str:
        return self.players[player].name

    def sender(self, seat: str) -> str:
        return self.name(seat) if seat in self.players else f"the {seat}"

    def item_name(self, item: str) -> str:
        """The name of a possession that has numbers of its own, in a game that has any."""
        return item

    def names(self) -> list[str]:
        """Every name that a line can mention."""
        return [name for name, _ in self.callings()]

    def callings(self) -> list[tuple[str, str]]:
        """Each name and nickname, with the id of its player."""
        players = self.players.values()
        return [(name, it.id) for it in players for name in (it.name, *it.nicknames)]

    def has_passed(self, player: str) -> bool:
        return self.players[player].passed_in == self.turn

    def present(self) -> list[str]:
        return [player.id for player in self.players.values() if not player.away]
