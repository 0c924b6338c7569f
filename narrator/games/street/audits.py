"""A Street race, die by die."""

from collections.abc import Iterator

from ledger.games.street import events as e
from ledger.games.street.content import STATS
from ledger.games.street.state import STRANGER, STRANGER_STAT, StreetState
from ledger.games.street.timeline import Round, StreetRace, running_race
from ledger.history.view import View
from ledger.model.events import DieRolled
from ledger.model.words import counted, listed
from narrator.document import Block, section
from narrator.figures import Row, Stage
from narrator.games.street.answers import reward_sum, things
from narrator.reports.audits import clock, roller


def report(view: View[StreetState], race: StreetRace, full: bool) -> Iterator[Block]:
    state, grid = view.state, race.grid
    if not race.finished:
        held = (f"Entry {n}: {state.name(it.player)} rolled {it}." for n, it in race.held.values())
        yield from section("Waiting for the other cars", held)
    yield from section(
        "The cars", (f"{state.name(it)}: {_build(grid, it)}." for it in race.setup.entrants)
    )
    stakes = [
        f"{state.name(it.player)} staked {things(grid, it.stakes)}."
        for it in race.setup.entrants.values()
        if it.stakes
    ]
    scenes = [
        f"Entry {entry}: a scene with {listed(map(state.name, it.players))}."
        for entry, it in race.scenes
    ]
    yield from section("Stakes and scenes", stakes + scenes)
    yield from section("The reward and after", _aftermath(view, race, full))


def stages(state: StreetState, race: StreetRace) -> list[Stage]:
    return [
        Stage(
            ", ".join(filter(None, (it.label.capitalize(), it.card))),
            sorted({*it.entries.values(), it.step.number}),
            it.step.time,
            ["Driver", "Against", "Die", "Result", "Rolled by", "Note"],
            list(_rows(state, it)),
            _gaps(state, it),
            "Running totals",
        )
        for it in race.rounds
    ]


def _build(state: StreetState, player: str) -> str:
    """Each stat, with how the car and its mods made it."""
    if player == STRANGER:
        return f"{STRANGER_STAT} in everything"
    car = state.raced_car(player)
    model, stats = state.catalog.models[car.model], []
    for stat in STATS:
        parts = [
            (state.catalog.mods[mod].name, getattr(state.catalog.mods[mod], stat))
            for mod in car.mods
        ]
        parts.append(("adjusted", car.adjustments.get(stat, 0)))
        terms = "".join(f", {name} {change:+}" for name, change in parts if change)
        made_of = f" (car {getattr(model, stat)}{terms})" if terms else ""
        stats.append(f"{stat.title()} {state.stat(car, stat)}{made_of}")
    durability = f"Durability {car.durability}/{state.stat(car, 'durability')}"
    skill = state.players[player].skill
    return f"{state.car_name(car)}, {', '.join(stats)}, {durability}, Skill {skill}"


def _rows(state: StreetState, current: Round) -> Iterator[Row]:
    for player in running_race(current.before).entrants:
        hits = current.damaged.count(player)
        for die in (it for it in current.dice if it.player == player):
            against = f"{die.stat.title()} {die.against}" if die.stat else ""
            result = "" if die.result is None else die.result
            cells = [state.name(player), against, die.face, result, roller(die), _note(die, hits)]
            yield Row(die, cells)
        for claim in (it for it in current.claims if it.player == player):
            note = f"unverified, {hits} damage" if hits else "unverified"
            yield Row(None, [state.name(player), "", "", claim.total, "table", note])


def _note(die: DieRolled, hits: int) -> str:
    if die.fate == "rerolled":
        return "rerolled, for 1 Skill"
    if die.fate == "unused":
        return "unused: car was out"
    return "1 damage" if hits and die.face == die.sides else ""


def _gaps(state: StreetState, current: Round) -> str:
    after = running_race(current.after)
    cars = [
        f"{state.name(player)} {total} "
        f"({after.entrants[player].out or f'Durability {_durability(current, player)}'})"
        for player, total in current.totals.items()
    ]
    words = ", ".join(cars) + "."
    if current.dead_heat:
        return f"{words} Dead heat."
    return (
        f"{words} {state.name(current.order[0])} leads by {current.gap}." if current.gap else words
    )


def _durability(current: Round, player: str) -> int:
    return current.before.race_durability(player) - current.damaged.count(player)


def _aftermath(view: View[StreetState], race: StreetRace, full: bool) -> Iterator[str]:
    state = view.state
    if race.winner and race.reward:
        yield (
            f"{state.name(race.winner)} is paid {race.respect} [R] = {reward_sum(race.reward)}. "
            f"({counted(len(race.setup.course), 'leg')} at one [R] for two; the field counts "
            f"{race.state.rule('race-reward')}; {counted(race.dead_heats, 'dead heat')}.)"
        )
    for entry, event in race.aftermath:
        if isinstance(event, e.HandedOver):
            what = things(race.state if event.asset.kind == "car" else state, [event.asset])
            giver, taker = state.name(event.giver), state.name(event.taker)
            yield f"Entry {entry}: {what} went from {giver} to {taker}."
        elif isinstance(event, e.PrizeClaimed):
            prize = state.catalog.mods[event.mod].name
            yield f"Entry {entry}: {state.name(event.player)}'s prize was {prize}."
        elif isinstance(event, DieRolled):
            when = clock(next(it.time for it in view.steps if it.number == entry))
            use = "on the d4" if event.purpose == "learn" else "in a roll left unused"
            how = f" ({roller(event)}, {when})" if full or event.by_program else ""
            yield f"Entry {entry}: {state.name(event.player)} had {event.face} {use}{how}."
        elif isinstance(event, e.SkillChanged):
            yield (
                f"Entry {entry}: {state.name(event.player)}'s Skill {event.change:+} ({event.why})."
            )
        elif isinstance(event, e.Lapsed) and not event.debt.optional:
            name = state.name(event.debt.player)
            yield f"Entry {entry}: {name}'s `{event.debt.kind}` was never recorded, and lapsed."
