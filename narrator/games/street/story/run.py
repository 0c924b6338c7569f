"""A Street race as its patterns see it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ledger.games.street import events as e
from ledger.games.street import hindsight
from ledger.games.street.content import MOD_EFFECTS, Mod
from ledger.games.street.events import Asset
from ledger.games.street.provenance import Transfer, cash_in
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import Round, StreetRace
from ledger.model.state import GameState
from ledger.model.words import dollars
from narrator.story.chronicle import BaseChronicle, Night, Raced
from narrator.story.grammar import SOFT, the, words

StreetNight = Night[StreetState, StreetRace]


class Run(Raced[StreetRace]):
    def __init__(
        self,
        chronicle: BaseChronicle,
        race: StreetRace,
        names: GameState,
        transfers: Sequence[Transfer],
    ) -> None:
        super().__init__(chronicle, race, names)
        self._transfers = transfers
        self.winner, self.drivers = race.winner or "", race.setup.drivers
        self.beaten = self.order[1:]
        # The start and the legs, and then any tiebreaks.
        self.course = [it for it in race.rounds if it.kind in ("start", "leg")]
        self.tiebreaks = [it for it in race.rounds if it.kind == "tiebreak"]
        self.stakes = {it.player: it.stakes for it in race.setup.entrants.values() if it.stakes}
        self.pot = [(entry, it) for entry, it in race.aftermath if isinstance(it, e.HandedOver)]

    @cached_property
    def throws(self) -> dict[str, list[hindsight.Throw]]:
        return {it: hindsight.throws(self.race, it) for it in self.race.totals}

    @cached_property
    def wrecks(self) -> dict[str, Round]:
        return wrecks(self.race)

    @property
    def last_leg(self) -> Round | None:
        """If the race got that far, and was decided there."""
        whole = self.course and self.course[-1].number == len(self.race.setup.course)
        return self.course[-1] if whole and self.course[-1] is self.race.rounds[-1] else None

    def place(self, current: Round) -> str:
        if current.kind != "leg":
            return the("starting line" if current.kind == "start" else current.kind)
        leg = self.race.setup.course[current.number - 1]
        last = current.number == len(self.race.setup.course)
        name = f"{SOFT}the last leg" if last else f"{SOFT}leg {words(current.number)}"
        return f"{name} ({current.card})" if leg.card else name

    def car(self, player: str) -> str:
        return the(self.race.grid.car_name(self.race.grid.raced_car(player)))

    def things(self, owner: str, assets: Iterable[Asset]) -> list[str]:
        return things(self.race.grid, assets, self.who(owner).their)

    def wagers(self, *players: str) -> list[int]:
        return [entry for it in players for entry in self.race.wagers.get(it, ())]

    def history(self, asset: Asset) -> list[Transfer]:
        """Its changes of hands before this race, the latest last."""
        position = self.chronicle.position
        start = position[self.race.rounds[0].step.number]
        return [it for it in self._transfers if it.asset == asset and position[it.entry] < start]

    def source(self, owner: str, asset: Asset) -> Transfer | None:
        """How they came by it, unless they have several and it could be any."""
        copies = self.race.grid.players[owner].all_mods().count(asset.id)
        theirs = [it for it in self.history(asset) if it.taker == owner]
        known = asset.kind == "car" or (asset.kind == "mod" and copies == 1)
        return theirs[-1] if theirs and known else None


def wrecks(race: StreetRace) -> dict[str, Round]:
    return {who: it for it in race.rounds if it.kind != "forfeit" for who in it.dropped_out}


def only_harms(mod: Mod) -> bool:
    effects: list[int] = [getattr(mod, it) for it in MOD_EFFECTS]
    return min(effects) < 0 >= max(effects)


def things(state: StreetState, assets: Iterable[Asset], their: str = "") -> list[str]:
    """With the cash added up, and last."""
    assets, named = list(assets), []
    for it in assets:
        if it.kind == "any mod":
            named.append(f"any one of {their} mods")
        elif it.kind != "cash":
            named.append(the(state.asset_name(it)) + (" job" if it.kind == "job" else ""))
    return [*named, dollars(cash_in(assets))] if cash_in(assets) else named
