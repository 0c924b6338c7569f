"""Looking up Street's past."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.games.street import events as e
from ledger.games.street import provenance
from ledger.games.street.content import STATS
from ledger.games.street.events import Asset
from ledger.games.street.provenance import Transfer
from ledger.games.street.state import StreetState
from ledger.model.entries import Step
from ledger.model.events import TurnStarted
from ledger.model.inquiries import Holding, Listing
from ledger.model.kinds import Event
from ledger.model.words import dollars

_DEEDS = {e.Wrecked: "wreck", e.Worked: "work", e.Repaired: "repair", e.Tuned: "tune"}
_DEEDS |= {e.Traded: "trade", e.WagerPlaced: "bet", e.Forfeited: "forfeit"}
_LISTED = {TurnStarted, e.CarAcquired, e.RaceOpened, e.RaceJoined, e.Withdrew, e.CourseSet}
_LISTED |= {e.WagerPlaced, e.RaceStarted, e.TiebreakOwed, e.RaceEnded}


def listings(steps: Sequence[Step]) -> list[Listing]:
    found, models, turn = list[Listing](), dict[str, str](), 0
    race = Listing(0, 0, 0, 0)
    events = ((n, it) for n, step in enumerate(steps) for it in step.events if type(it) in _LISTED)
    for place, event in events:
        if isinstance(event, TurnStarted):
            turn = event.number
        elif isinstance(event, e.CarAcquired):
            models[event.car] = event.model
        elif isinstance(event, e.RaceOpened):
            race = Listing(len(found) + 1, turn, place, len(steps) - 1)
            race.racers += (it.player for it in event.seats if it.car)
        elif isinstance(event, e.RaceJoined):
            race.racers += (it.player for it in event.seats)
        elif isinstance(event, e.Withdrew):
            race.racers.remove(event.player)
        elif isinstance(event, e.CourseSet):
            race.marks.update(it.card or "" for it in event.legs)
        elif isinstance(event, e.WagerPlaced):
            stake = event.stake
            race.marks.add(
                dollars(stake.amount) if stake.amount else models.get(stake.id, stake.id)
            )
        elif isinstance(event, e.RaceStarted):
            found.append(race)
        elif isinstance(event, e.TiebreakOwed):
            race.marks.add("tiebreak")
        elif isinstance(event, e.RaceEnded):
            race.ends, race.is_over = place, True
            race.winners = [it for it in race.racers if it == event.winner]
    return found


def figure(state: StreetState, player: str, name: str) -> int | None:
    driver = state.players[player]
    if name not in (*STATS, "durability"):
        value: int | None = getattr(driver, "respect" if name == "points" else name, None)
        return value
    if not (car := driver.current_car):
        return None
    return car.durability if name == "durability" else state.stat(car, name)


def deeds(event: Event) -> Iterable[tuple[str, str]]:
    if isinstance(event, e.SkillChanged) and event.why == "reroll":
        return [("reroll", event.player)]
    if isinstance(event, e.CarAcquired) and event.bought:
        return [("buy", event.player)]
    deed = _DEEDS.get(type(event))
    return [(deed, getattr(event, "player", ""))] if deed else ()


def holdings(state: StreetState, steps: Sequence[Step], thing: str) -> list[Holding]:
    past, found = list(provenance.transfers(steps)), []
    for player, asset, where in _copies(state, thing):
        theirs = [it for it in past if (it.taker, it.asset) == (player, asset)]
        name = state.asset_name(asset) + " job" * (asset.kind == "job")
        if theirs:
            past.remove(last := theirs[-1])
            found.append(Holding(player, name, where, _how(state, last), last.entry, last.turn))
        else:
            found.append(Holding(player, name, where, "", 0, 0))
    return found


def _copies(state: StreetState, thing: str) -> Iterator[tuple[str, Asset, str]]:
    for driver in state.players.values():
        for car in driver.cars.values():
            if car.model == thing:
                yield driver.id, Asset("car", car.id), ""
            fitted = f"fitted to the {state.car_name(car)}"
            yield from ((driver.id, Asset("mod", it), fitted) for it in car.mods if it == thing)
        yield from (
            (driver.id, Asset("mod", it), "as a spare") for it in driver.spares if it == thing
        )
        yield from ((driver.id, Asset("job", it), "") for it in driver.jobs if it == thing)


def _how(state: StreetState, transfer: Transfer) -> str:
    giver = state.name(transfer.giver) if transfer.giver else ""
    is_part = transfer.asset.kind == "mod"
    return {
        "won": f"won from {giver}",
        "traded": f"bought from {giver} for {dollars(transfer.price)}"
        if transfer.price
        else f"got from {giver}",
        "prize": "taken as a race's prize",
        "bought": "bought with a car" if is_part else "bought from the shop",
        "start": "owned from the start",
    }[transfer.how]
