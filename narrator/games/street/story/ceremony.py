"""Street's six titles, each with the moment that earned it, and the keepsakes."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.view import View
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.state import Driver, StreetState
from ledger.games.street.timeline import StreetRace
from ledger.games.table.races import Race
from ledger.games.table.rules import best
from narrator.games.street.story import facts as f
from narrator.games.street.story.races import RaceFacts
from narrator.story import awards, keepsakes
from narrator.story.facts import Fact, Passage, cast
from narrator.story.grammar import SOFT, the, words
from narrator.story.keepsakes import Claim

# Within a week's ordinary wages, Moneybags was a near miss.
_CLOSE_CASH = 200


def passages(view: View[StreetState], state: StreetState) -> Iterator[Passage]:
    """`state` is the one before any title was awarded."""
    holders, deeds = titles.holders(state), list(_deeds(view))
    yield awards.welcome(view)
    if not state.players:
        return
    for title in titles.FEATS:
        how = title.split()[0].lower()
        near = [
            f.NearMiss(entries=awards.last_entry(view), how=how, who=cast(view.state, it.id))
            for it in state.players.values()
            if titles.one_step_from(state, it, title)
        ]
        yield awards.title(
            view, title, holders[title], (it for it in deeds if it.how == how), near[:2]
        )
    richest = holders[titles.MONEYBAGS]
    respect = titles.final_respect(state)
    yield awards.title(
        view,
        titles.MONEYBAGS,
        richest,
        [_fortune(view, state)],
        _bonus(view, state, respect, richest),
    )
    legends = holders[titles.LEGEND]
    wins = awards.best_wins(view, legends, "[R]", _name)
    yield awards.title(view, titles.LEGEND, legends, awards.margin(view, respect, "[R]"), wins)
    yield from keepsakes.cards(view, _claims(view), _name)


def _name(race: Race) -> str:
    return f"{SOFT}race {words(race.number)}"


def _deeds(view: View[StreetState]) -> Iterator[f.Deed]:
    car = mod = ""
    for step, event, state in view.game.walk(view.steps):
        if isinstance(event, e.Wrecked) and event.player in state.players:
            car = state.raced_car(event.player).id
        elif isinstance(event, e.ModInstalled | e.Repaired | e.CarAcquired):
            car, mod = (
                event.car,
                the(state.catalog.mods[event.mod].name)
                if isinstance(event, e.ModInstalled)
                else "",
            )
        elif isinstance(event, e.FeatAchieved):
            yield f.Deed(
                entries=(step.number,),
                how=event.title.split()[0].lower(),
                who=cast(view.state, event.player),
                car=state.catalog.models[state.car(car).model].name,
                what=mod,
                turn=state.turn,
                count=view.state.players[event.player].wrecks,
            )


def _fortune(view: View[StreetState], state: StreetState) -> Fact:
    ranked = sorted(state.players.values(), key=lambda driver: -driver.cash)
    first, second = ranked[0], ranked[:2][-1]
    gap = first.cash - second.cash
    how = (
        "alone"
        if first is second
        else "tied"
        if not gap
        else "close"
        if gap <= _CLOSE_CASH
        else "clear"
    )
    return f.Fortune(
        entries=awards.last_entry(view),
        how=how,
        rival=cast(view.state, second.id),
        cash=first.cash,
        gap=gap,
    )


def _bonus(
    view: View[StreetState], state: StreetState, after: dict[str, int], richest: list[str]
) -> Iterator[Fact]:
    before = {driver.id: driver.respect for driver in state.players.values()}
    others = {player: points for player, points in before.items() if player not in richest}
    if not others:
        return
    who, rival = max(richest, key=before.__getitem__), best(others)[0]
    lead = others[rival]
    if before[who] >= lead:
        if sum(before[player] == before[who] for player in richest) > 1:
            return  # They were level, and stay so.
        how = "pads" if before[who] > lead else "breaks"
    else:
        how = "overturns" if after[who] > lead else "levels" if after[who] == lead else "short"
    yield f.Bonus(
        entries=awards.last_entry(view),
        how=how,
        who=cast(view.state, who),
        rival=cast(view.state, rival),
        before=before[who],
        after=after[who],
        lead=lead,
    )


def _claims(view: View[StreetState]) -> Iterator[Claim]:
    drivers: dict[str, Driver] = view.state.players
    races = [it for it in view.races if isinstance(it, StreetRace)]
    rounds = [current for race in races for current in race.rounds]
    yield from keepsakes.record(
        Claim(player, "best-leg", score, RaceFacts(race).card(it), (it.step.number,))
        for race in races
        for it in race.rounds
        for player, score in it.scores.items()
        if it.kind == "leg" and player in drivers
    )
    events = [event for step in view.steps for event in step.events]
    yield from keepsakes.most("garage", {it.id: len(it.cars) for it in drivers.values()}, 3)
    yield from keepsakes.most(
        "eights",
        Counter(it.player for it in events if isinstance(it, e.Damaged) and it.player in drivers),
    )
    yield from keepsakes.most(
        "shifts", Counter(it.player for it in events if isinstance(it, e.Worked))
    )
    yield from keepsakes.most(
        "rerolls", Counter(die.player for it in rounds for die in it.dice if die.fate == "rerolled")
    )
