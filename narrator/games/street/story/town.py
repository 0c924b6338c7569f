"""What drivers do between races: arrive, work, shop and deal."""

from collections.abc import Iterator

from ledger.games.street import events as e
from ledger.games.street.state import StreetState
from ledger.model.entries import Step
from ledger.model.kinds import Event
from ledger.model.words import listed
from narrator.games.street.story import facts as f
from narrator.games.street.story.races import dearest, things
from narrator.story.facts import Fact, cast, cited
from narrator.story.grammar import the
from narrator.story.sessions import Session


def doings(step: Step, before: StreetState, after: StreetState) -> Iterator[Fact]:
    entries = (step.number,)
    cost = abs(sum(it.change for it in step.events if isinstance(it, e.CashChanged)))

    def shop(
        how: str,
        player: str,
        car: str = "",
        what: str = "",
        old: str = "",
        cost: int = cost,
    ) -> Fact:
        name = after.catalog.models[after.car(car).model].name if car else ""
        return f.Shop(
            entries=entries,
            how=how,
            who=cast(after, player),
            car=name,
            what=what,
            old=old,
            cost=cost,
            turn=after.turn,
        )

    for event in step.events:
        if isinstance(event, e.DriverJoined):
            cars = [
                after.catalog.models[it.model].name
                for it in after.players[event.player].cars.values()
            ]
            yield f.Arrival(
                entries=entries,
                how="driving" if cars else "walking",
                who=cast(after, event.player),
                car="".join(cars[:1]),
                late=after.turn > 1,
            )
        elif isinstance(event, e.CarAcquired) and event.bought:
            yield shop(
                "bought",
                event.player,
                event.car,
                cost=after.catalog.models[event.model].price or 0,
            )
        elif isinstance(event, e.Repaired):
            rebuilt = before.car(event.car).wrecked and not after.car(event.car).wrecked
            yield shop(
                "rebuilt" if rebuilt else "repaired",
                event.player,
                event.car,
            )
        elif isinstance(event, e.Sold):
            yield shop(
                "sold",
                event.player,
                what=things(before, [event.asset]),
            )
        elif isinstance(event, e.Traded):
            yield f.Deal(
                entries=entries,
                kind=dearest(event.gives + event.gets),
                how="trade" if event.gets else "gift",
                who=cast(after, event.player),
                rival=cast(after, event.other),
                what=things(before, event.gives),
                price=things(before, event.gets) if event.gets else "",
            )
    refits = [
        it
        for it in step.events
        if isinstance(it, e.ModInstalled) or (isinstance(it, e.ModRemoved) and it.at_shop)
    ]
    for player, car in dict.fromkeys((it.player, it.car) for it in refits):
        fitted, stripped = (
            listed(
                dict.fromkeys(
                    the(after.catalog.mods[it.mod].name)
                    for it in refits
                    if type(it) is kind and it.car == car
                )
            )
            for kind in (e.ModInstalled, e.ModRemoved)
        )
        how = "stripped" if not fitted else "swapped" if stripped not in ("", fitted) else "fitted"
        yield shop(how, player, car, fitted or stripped, stripped)


def wages(session: Session[StreetState]) -> Iterator[f.Wages]:
    state: StreetState = session.after
    for player in state.players:
        shifts = [
            step
            for step in session.steps
            if step.events
            and isinstance(step.events[0], e.Worked)
            and step.events[0].player == player
        ]
        events = [event for step in shifts for event in step.events]
        if shifts:
            yield f.Wages(
                entries=tuple(step.number for step in shifts),
                who=cast(state, player),
                shifts=len(shifts),
                job=listed(
                    dict.fromkeys(
                        state.catalog.jobs[it.job].name for it in events if isinstance(it, e.Worked)
                    )
                ),
                earned=sum(it.change for it in events if isinstance(it, e.CashChanged)),
            )


def loose_ends(session: Session[StreetState]) -> Iterator[f.LooseEnd]:
    state = session.after
    drivers = sorted(state.players.values(), key=lambda driver: -driver.cash)

    def end(how: str, player: str, kinds: tuple[type[Event], ...], car: str = "") -> f.LooseEnd:
        entries = [
            step.number
            for step in session.steps
            for it in step.events
            if isinstance(it, kinds) and getattr(it, "player", player) == player
        ]
        return f.LooseEnd(
            entries=cited(entries[-5:]) or (int(player),),
            how=how,
            who=cast(state, player),
            car=car,
            cash=state.players[player].cash,
        )

    if state.open_race:
        yield end("race", state.open_race.drivers[0], (e.RaceOpened,))
    for driver in drivers:
        if (car := driver.current_car) and car.wrecked:
            yield end("wreck", driver.id, (e.Wrecked,), state.catalog.models[car.model].name)
    if len(drivers) > 1 and drivers[0].cash > drivers[1].cash and state.turn:
        yield end("money", drivers[0].id, (e.CashChanged,))
