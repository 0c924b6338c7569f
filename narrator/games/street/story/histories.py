"""What Street remembers beyond results: wrecks, and where cars and mods came from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.games.street import events as e
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from ledger.history.view import View
from narrator.games.street.story import facts as f
from narrator.games.street.story.races import RaceFacts
from narrator.story.facts import Fact, cited
from narrator.story.grammar import the


class _Move(NamedTuple):
    """A car or a mod changing hands. A `taker` of None is the shop, or a car that took it along."""

    entry: int
    turn: int
    races_begun: int
    thing: str
    giver: str
    taker: str | None
    won: bool = False


class Histories:
    def __init__(self, view: View[StreetState]) -> None:
        self._moves: list[_Move] = []
        state = StreetState()
        for step in view.steps:
            for event in step.events:
                if (type(event) is e.HandedOver or type(event) is e.Sold) and event.asset.id:
                    self._note(step.number, state, event)
                view.game.evolve(state, event)

    def _note(self, entry: int, state: StreetState, event: e.HandedOver | e.Sold) -> None:
        when, asset = (entry, state.turn, state.races_run), event.asset
        if isinstance(event, e.Sold):
            move = _Move(*when, asset.id, event.player, None)
        else:
            move = _Move(*when, asset.id, event.giver, event.taker, event.why != "trade")
        fitted = state.car(asset.id).mods if asset.kind == "car" else []
        self._moves += [move, *(move._replace(thing=mod, taker=None) for mod in fitted)]

    def _of(self, player: str, thing: str, race: StreetRace) -> list[_Move]:
        """Its moves to and from this player before the race."""
        return [
            it
            for it in self._moves
            if it.thing == thing and player in (it.giver, it.taker) and it.races_begun < race.number
        ]

    def ironies(self, facts: RaceFacts) -> Iterator[f.Irony]:
        race = facts.race
        for winner in race.winners:
            for now, event in race.aftermath:
                if isinstance(event, e.HandedOver) and event.asset.kind == "car":
                    for lost in self._of(winner, event.asset.id, race)[-1:]:
                        if lost.giver == winner and lost.won:
                            name = race.state.catalog.models[race.state.car(lost.thing).model].name
                            yield _irony(facts, "won-back", now, lost, event.giver, name)
            car, owned = race.grid.raced_car(winner), race.grid.players[winner].all_mods()
            # Mods are counted by kind, so only a sole copy is known to be the one handed over.
            things = [("car", car.id, facts.car(winner))]
            things += [
                ("mod", it, race.grid.catalog.mods[it].name)
                for it in car.mods
                if owned.count(it) == 1
            ]
            for how, thing, name in things:
                moves = self._of(winner, thing, race)
                if (
                    moves
                    and all(it.taker == winner for it in moves)
                    and moves[-1].giver in race.totals
                ):
                    yield _irony(facts, how, race.decided_by, moves[-1], moves[-1].giver, name)
                    break


def _irony(facts: RaceFacts, how: str, now: int, move: _Move, rival: str, name: str) -> f.Irony:
    return f.Irony(
        entries=cited([move.entry, now]),
        how=how,
        who=facts.who(facts.race.winners[0]),
        rival=facts.who(rival),
        what=the(name),
        turn=move.turn,
        won=move.won,
    )


def returns(facts: RaceFacts, earlier: Sequence[StreetRace]) -> Iterator[Fact]:
    for player in facts.race.setup.drivers:
        last = next((it for it in reversed(earlier) if player in it.totals), None)
        for current in last.rounds if last else ():
            if last and player in current.dropped_out and current.kind != "forfeit":
                same = last.setup.entrants[player].car == facts.race.setup.entrants[player].car
                yield f.Return(
                    entries=cited([current.step.number], facts.opening),
                    how="same" if same else "other",
                    who=facts.who(player),
                    car=facts.car(player),
                    turn=last.turn,
                )
