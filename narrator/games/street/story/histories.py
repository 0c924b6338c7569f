"""What Street remembers beyond results: wrecks, and where cars and mods came from."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from narrator.games.street.story import facts as f
from narrator.games.street.story.races import RaceFacts
from narrator.story.facts import Fact, cited
from narrator.story.grammar import the


class _Gift(NamedTuple):
    entry: int
    turn: int
    giver: str
    races_begun: int


class Histories:
    """Told of every event in order, and asked about each race as it ends."""

    def __init__(self) -> None:
        # By (owner, id of a car or mod).
        self._gifts: dict[tuple[str, str], _Gift] = {}
        self._lost_cars: dict[tuple[str, str], tuple[int, int]] = {}
        self._wrecks: dict[str, tuple[int, int, str]] = {}

    def handed_over(self, entry: int, state: StreetState, event: e.HandedOver) -> None:
        gift = _Gift(entry, state.turn, event.giver, state.races_run)
        self._gifts[event.taker, event.asset.id] = gift
        self.parted(event.giver, event.asset, state)
        self._lost_cars.pop((event.taker, event.asset.id), None)
        if event.asset.kind == "car" and event.why == "stake":
            self._lost_cars[event.giver, event.asset.id] = entry, state.turn

    def parted(self, player: str, asset: Asset, state: StreetState) -> None:
        """A car takes its mods with it. It is still in someone's garage in `state`."""
        for thing in (asset.id, *(state.car(asset.id).mods if asset.kind == "car" else ())):
            self._gifts.pop((player, thing), None)

    def returns(self, facts: RaceFacts) -> Iterator[Fact]:
        race = facts.race
        for player in race.setup.drivers:
            if player in self._wrecks:
                entry, turn, car = self._wrecks.pop(player)
                how = "same" if car == race.setup.entrants[player].car else "other"
                yield f.Return(
                    entries=cited([entry], facts.opening),
                    weight=65,
                    how=how,
                    who=facts.who(player),
                    car=facts.car(player),
                    turn=turn,
                )
        for current in race.rounds:
            for player in current.dropped_out if current.kind != "forfeit" else ():
                self._wrecks[player] = (
                    current.step.number,
                    race.turn,
                    race.setup.entrants[player].car,
                )

    def ironies(self, facts: RaceFacts) -> Iterator[f.Irony]:
        race: StreetRace = facts.race
        for winner in race.winners:
            car, spares = race.grid.raced_car(winner), race.grid.players[winner].all_mods()
            # Mods are counted by kind, so only a sole copy is known to be the one handed over.
            things = [("car", car.id, facts.car(winner))]
            things += [
                ("mod", mod, race.grid.catalog.mods[mod].name)
                for mod in car.mods
                if spares.count(mod) == 1
            ]
            for how, thing, name in things:
                gift = self._gifts.get((winner, thing))
                if gift and gift.giver in race.totals and gift.races_begun < race.number:
                    yield f.Irony(
                        entries=cited([gift.entry], facts.ending),
                        weight=96,
                        how=how,
                        who=facts.who(winner),
                        rival=facts.who(gift.giver),
                        what=the(name),
                        turn=gift.turn,
                    )
                    break
            for now, event in race.aftermath:
                if isinstance(event, e.HandedOver) and (
                    lost := self._lost_cars.get((winner, event.asset.id))
                ):
                    name = race.state.catalog.models[race.state.car(event.asset.id).model].name
                    yield f.Irony(
                        entries=cited([lost[0], now]),
                        how="won-back",
                        who=facts.who(winner),
                        rival=facts.who(event.giver),
                        what=the(name),
                        turn=lost[1],
                    )
