"""Street's six titles, each with the moment that earned it, and the keepsakes."""

from collections.abc import Iterator

from ledger.games.common.rules import best
from ledger.games.street import events as e
from ledger.games.street import titles
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import StreetRace
from ledger.history.view import View
from ledger.model.kinds import Event
from ledger.model.races import Race
from narrator.games.street.story import facts as f
from narrator.games.street.story.races import RaceFacts
from narrator.games.street.story.tale import name_of
from narrator.story import awards, keepsakes
from narrator.story.beats import Plan, beat, reworded, spares, told
from narrator.story.facts import Fact, cast, cited
from narrator.story.grammar import the
from narrator.story.keepsakes import Claim

# Within a week's ordinary wages, Moneybags was a near miss.
_CLOSE_CASH = 200
_NEAR: dict[str, type[Event]] = {
    titles.SLEEPER: e.ModInstalled,
    titles.RHINO: e.CarAcquired,
    titles.PHOENIX: e.Wrecked,
    titles.CURSED: e.Wrecked,
}


def plans(
    view: View[StreetState], state: StreetState, races: list[StreetRace], scoring: tuple[int, ...]
) -> Iterator[Plan]:
    """Builds from the keepsakes to Legend. `state` is the one before any title was awarded."""
    holders, deeds, unclaimed = titles.holders(state), list(_deeds(view)), []
    yield awards.welcome(view)
    if not state.players:
        return
    yield from keepsakes.cards(view, _records(view, races), _personal(view, races), _name)
    for title in titles.FEATS:
        how = title.split()[0].lower()
        earned = [it for it in deeds if it.how == how]
        award = awards.award(view, title, holders[title], cited(*(it.entries for it in earned)))
        if earned:
            yield awards.title((reworded(it.key, it) for it in earned), award)
        else:
            unclaimed.append(award)
    if unclaimed:
        near = [
            f.NearMiss(
                entries=_lines_of(view, it.id, _NEAR[award.title]),
                how=award.title.split()[0].lower(),
                who=cast(view.state, it.id),
            )
            for award in unclaimed
            for it in state.players.values()
            if titles.one_step_from(state, it, award.title)
        ]
        names = beat("unclaimed", *unclaimed, titles=[it.title for it in unclaimed])
        names = names.only(this_run=cast(state, next(iter(state.players))).this_run)
        yield Plan(None, [[names, *map(told, near[:2])]], label="Unclaimed", kind="title")
    richest, respect = holders[titles.MONEYBAGS], titles.final_respect(state)
    earnings = cited(*(_lines_of(view, it, e.CashChanged) for it in richest))
    # What its 5 [R] does to the lead would give the last title away.
    yield awards.title(
        [told(_fortune(view, state, earnings))],
        awards.award(view, titles.MONEYBAGS, richest, earnings),
        [beat("bonus", cites=earnings)] * (len(respect) > 1),
    )
    legend = awards.award(view, titles.LEGEND, holders[titles.LEGEND], scoring)
    plan = awards.crown(view, legend, respect, "[R]", _name)
    bonus = list(_bonus(view, state, respect, richest, legend.entries))
    decisive = [reworded(it.key, it) for it in bonus if it.how not in ("pads", "short")]
    (beats,) = plan.paragraphs
    after = next(index for index, it in enumerate(beats) if legend in it.facts) + 1
    beats[after:after] = [*decisive, *spares(bonus)]
    yield plan


def _name(race: Race) -> str:
    return name_of(race.number)


def _done(view: View[StreetState], kind: type[Event]) -> Iterator[tuple[str, int]]:
    """Each event of this kind that is a driver's, as (driver, entry)."""
    for step in view.steps:
        for it in step.events:
            if isinstance(it, kind) and (who := getattr(it, "player", "")) in view.state.players:
                yield who, step.number


def _lines_of(view: View[StreetState], player: str, kind: type[Event]) -> tuple[int, ...]:
    """Or else the line that they joined with, whose number is their id."""
    return cited(entry for who, entry in _done(view, kind) if who == player) or (int(player),)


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


def _fortune(view: View[StreetState], state: StreetState, entries: tuple[int, ...]) -> Fact:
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
        entries=entries,
        how=how,
        rival=cast(view.state, second.id),
        cash=first.cash,
        gap=gap,
    )


def _bonus(
    view: View[StreetState],
    state: StreetState,
    after: dict[str, int],
    richest: list[str],
    entries: tuple[int, ...],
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
        entries=entries,
        how=how,
        who=cast(view.state, who),
        rival=cast(view.state, rival),
        before=before[who],
        after=after[who],
        lead=lead,
    )


def _legs(races: list[StreetRace], how: str) -> Iterator[Claim]:
    for race in races:
        for it in race.rounds:
            for player, score in it.scores.items():
                if it.kind == "leg" and player in race.state.players:
                    yield Claim(player, how, score, (it.step.number,), RaceFacts(race).card(it))


def _records(view: View[StreetState], races: list[StreetRace]) -> Iterator[Claim]:
    rounds = [current for race in races for current in race.rounds]
    yield from keepsakes.record(_legs(races, "best-leg"))
    last_moved = {
        it.asset.id: step.number
        for step in view.steps
        for it in step.events
        if isinstance(it, e.HandedOver) and it.asset.kind == "car"
    }
    cars = [
        (it.id, last_moved.get(car, int(car.split(".")[0])))
        for it in view.state.players.values()
        for car in it.cars
    ]
    yield from keepsakes.most("garage", cars, 3)
    yield from keepsakes.most("eights", _done(view, e.Damaged))
    yield from keepsakes.most("shifts", _done(view, e.Worked))
    rerolls = (
        (die.player, it.step.number) for it in rounds for die in it.dice if die.fate == "rerolled"
    )
    yield from keepsakes.most("rerolls", rerolls)


def _personal(view: View[StreetState], races: list[StreetRace]) -> Iterator[Claim]:
    yield from keepsakes.highest(_legs(races, "own-leg"))
    paid = [it for step in view.steps for it in step.events if isinstance(it, e.CashChanged)]
    for player in view.state.players:
        if wages := sum(it.change for it in paid if it.player == player and it.why == "wages"):
            yield Claim(player, "own-wages", wages, _lines_of(view, player, e.Worked))
