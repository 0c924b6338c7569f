"""Street's events in plain words."""

from collections.abc import Iterator

from ledger.games.street import events as e
from ledger.games.street.content import KIND_NAMES, STATS
from ledger.games.street.events import Asset
from ledger.games.street.features.checks import foresee
from ledger.games.street.features.definitions import details_of
from ledger.games.street.game import STREET
from ledger.games.street.state import STRANGER, StreetState, numbered
from ledger.history.scribe import Recorded
from ledger.language.dice import spell_die
from ledger.model.events import DieRolled, GameStarted, PackLoaded, TotalClaimed, TurnStarted
from ledger.model.kinds import Dispatch
from ledger.model.words import counted, dollars, listed
from narrator.reports import answers

describe: Dispatch[StreetState, str] = Dispatch(answers.describe)


def answer(recorded: Recorded) -> Iterator[str]:
    faces: list[str] = []
    scores: list[str] = []
    mishaps: list[str] = []
    for state, event in answers.replayed(STREET, recorded):
        if isinstance(event, DieRolled) and event.against is not None:
            faces.append(f"{event.face}{'r' if event.fate == 'rerolled' else ' '}")
        elif isinstance(event, e.Scored):
            dice = _in_words("".join(faces).split())
            scores.append(f"{state.name(event.player)} +{event.points} ({dice})")
            faces = []
        elif isinstance(event, e.RollHeld):
            if not any(isinstance(it, e.RoundRun) for it in recorded.events):
                yield from _held(state, event.roll)
        elif isinstance(event, e.RoundBegun) and state.race and state.race.held:
            if not any(isinstance(it, e.RollHeld | e.Forfeited) for it in recorded.events):
                yield f"This replaces the dice of {listed(map(state.name, state.race.held))}."
        elif isinstance(event, e.RoundRun):
            yield _round(state, event, scores, recorded)
            yield from mishaps
        elif type(event) in describe.cases and (words := describe(state, event)):
            if isinstance(event, e.Damaged | e.Wrecked) or getattr(event, "why", "") == "reroll":
                mishaps.append(words)
            else:
                yield words
        if isinstance(event, PackLoaded | GameStarted):
            return  # The definitions that follow are too many to list.
    yield from _new_stats(recorded)


def _in_words(dice: list[str]) -> str:
    if not any("r" in it for it in dice):
        return " ".join(dice) or "no dice kept"
    return ", ".join(it.replace("r", " rerolled to ") for it in dice)


def _new_stats(recorded: Recorded) -> Iterator[str]:
    refits = (it for it in recorded.events if isinstance(it, e.ModInstalled | e.ModRemoved))
    if not any(isinstance(it, e.Tuned) for it in recorded.events):
        return
    *_, (state, _) = answers.replayed(STREET, recorded)
    for car in map(state.car, dict.fromkeys(it.car for it in refits)):
        stats = ", ".join(f"{stat.title()} {state.stat(car, stat)}" for stat in STATS)
        durability = f"Durability {car.durability}/{state.stat(car, 'durability')}"
        yield f"The {state.car_name(car)} now has {stats}, {durability}."


def _held(state: StreetState, roll: e.CarRoll) -> Iterator[str]:
    race, player = state.race, roll.player
    assert race
    score, after = foresee(state, roll)
    dice = _in_words(list(map(spell_die, roll.dice)))
    words = f"{state.name(player)} +{score} ({dice}) in {race.round_name}"
    if spent := state.race_stat(player, "skill") - after.race_stat(player, "skill"):
        words += f", for {spent} Skill"
    if damage := state.race_durability(player) - after.race_durability(player):
        words += (
            f", with {f'{damage} damage' if after.race_durability(player) else 'a wreck'} to come"
        )
    others = listed(state.name(it) for it in race.to_roll if it != player)
    yield f"{words}."
    yield f"Still to roll: {others}."


def _round(state: StreetState, event: e.RoundRun, scores: list[str], recorded: Recorded) -> str:
    race = state.race
    assert race
    if event.kind == "tiebreak":
        dice = [it for it in recorded.events if isinstance(it, DieRolled) and it.fate == "stood"]
        rolls = [f"{state.name(it.player)} rolls {it.face} for {it.result}" for it in dice]
        return f"Tiebreak: {', '.join(rolls) or 'totals only'}."
    where = "Start"
    if event.kind == "leg":
        where = f"Leg {race.legs_run + 1}, {state.leg_name(race.course[race.legs_run])}"
    totals = ", ".join(f"{state.name(player)} {race.totals[player]}" for player in race.order)
    return f"{where}: {', '.join(scores)}." + (f" Totals: {totals}." if totals else "")


def things(state: StreetState, assets: tuple[Asset, ...] | list[Asset]) -> str:
    shapes = {"car": "the {}", "job": "the {} job"}
    return listed(shapes.get(it.kind, "{}").format(state.asset_name(it)) for it in assets)


def _at(place: str) -> str:
    return f" at {place}" if place else ""


def reward_sum(reward: e.Reward) -> str:
    return " + ".join(f"{points} for {what}" for what, points in reward.parts)


@describe.on(TurnStarted)
def turn_started(state: StreetState, event: TurnStarted) -> str:
    return f"Turn {event.number} of {max(state.planned_turns, event.number)}."


@describe.on(e.Defined)
def defined(state: StreetState, event: e.Defined) -> str:
    item = event.item
    old, details = state.catalog.shelf(type(item)).get(item.id), details_of(state.catalog, item)
    had = details_of(state.catalog, old) if old else []
    if set(had) < set(details):
        added = ", ".join(it for it in details if it not in had)
        return f"Learnt the {KIND_NAMES[type(item)]} {item.name}: {added}."
    verb = "Redefined" if old else "Learnt"
    return (
        f"{verb} the {KIND_NAMES[type(item)]} {item.name}: {', '.join(details) or 'no wage yet'}."
    )


@describe.on(e.DriverJoined)
def driver_joined(state: StreetState, event: e.DriverJoined) -> str:
    jobs = listed(state.catalog.jobs[job].name for job in event.jobs)
    work = f"works as {jobs}" if jobs else "no job"
    means = f"Skill {event.skill}, {dollars(event.cash)}, {work}"
    return f"{event.name} ({event.pronouns}) joins: {means}."


@describe.on(e.CarAcquired)
def car_acquired(state: StreetState, event: e.CarAcquired) -> str:
    name = numbered(state.catalog.models[event.model].name, event.copy)
    mods = f", with {listed(state.mod_names(event.mods))}" if event.mods else ""
    return f"{state.name(event.player)} {'buys' if event.bought else 'drives'} the {name}{mods}."


@describe.on(e.CashChanged)
def cash_changed(state: StreetState, event: e.CashChanged) -> str:
    driver = state.players[event.player]
    verb = "earns" if event.why == "wages" else "gets"
    if event.change < 0:
        verb = "pays"
    amount, left = dollars(abs(event.change)), dollars(driver.cash + event.change)
    return f"{driver.name} {verb} {amount} and has {left}."


@describe.on(e.RespectChanged)
def respect_changed(state: StreetState, event: e.RespectChanged) -> str:
    driver = state.players[event.player]
    if event.why == "moneybags":
        return ""
    return f"{driver.name} has {driver.respect + event.change} [R]."


@describe.on(e.SkillChanged)
def skill_changed(state: StreetState, event: e.SkillChanged) -> str:
    driver = state.players[event.player]
    how = {
        "reroll": "pays for a reroll",
        "refresh": "gets spent Skill back",
        "lesson": "learns something",
    }
    return (
        f"{driver.name} {how.get(event.why, 'is adjusted')}: Skill {driver.skill + event.change}."
    )


@describe.on(e.DurabilityChanged)
def durability_changed(state: StreetState, event: e.DurabilityChanged) -> str:
    left = state.car(event.car).durability + event.change
    return f"The {state.item_name(event.car)} has {left} Durability."


@describe.on(e.CarAdjusted)
def car_adjusted(state: StreetState, event: e.CarAdjusted) -> str:
    return f"The {state.item_name(event.car)} gets {event.figure} {event.change:+}."


@describe.on(e.WreckedChanged)
def wrecked_changed(state: StreetState, event: e.WreckedChanged) -> str:
    return (
        f"The {state.item_name(event.car)} is {'Wrecked' if event.wrecked else 'back on the road'}."
    )


@describe.on(e.Worked)
def worked(state: StreetState, event: e.Worked) -> str:
    return f"{state.name(event.player)} works as {state.catalog.jobs[event.job].name}."


@describe.on(DieRolled)
def die_rolled(state: StreetState, event: DieRolled) -> str:
    if event.purpose == "learn":
        driver = state.players[event.player]
        return f"{driver.name} rolls {event.face} on the d4, against Skill {driver.skill}."
    return f"The program rolls a {event.face}." if event.by_program else ""


@describe.on(TotalClaimed)
def total_claimed(state: StreetState, event: TotalClaimed) -> str:
    return "The dice were not kept." if event.purpose == "wages" else ""


@describe.on(e.Tuned)
def tuned(state: StreetState, event: e.Tuned) -> str:
    return f"{state.name(event.player)} spends the turn at the shop."


@describe.on(e.Repaired)
def repaired(state: StreetState, event: e.Repaired) -> str:
    return f"{state.name(event.player)} repairs the {state.item_name(event.car)}."


@describe.on(e.ModInstalled, e.ModRemoved)
def refitted(state: StreetState, event: e.ModInstalled | e.ModRemoved) -> str:
    move = "goes into" if isinstance(event, e.ModInstalled) else "comes out of"
    mod, car = state.catalog.mods[event.mod].name, state.item_name(event.car)
    return f"{mod} {move} {state.name(event.player)}'s {car}."


@describe.on(e.Sold)
def sold(state: StreetState, event: e.Sold) -> str:
    return f"{state.name(event.player)} sells {things(state, [event.asset])} to the shop."


@describe.on(e.Traded)
def traded(state: StreetState, event: e.Traded) -> str:
    is_sale = event.gets and all(it.kind == "cash" for it in event.gets)
    verb, given = "sells" if is_sale else "gives", things(state, event.gives)
    deal = f"{state.name(event.player)} {verb} {given} to {state.name(event.other)}"
    return f"{deal}, for {things(state, event.gets)}." if event.gets else f"{deal}."


@describe.on(e.HandedOver)
def handed_over(state: StreetState, event: e.HandedOver) -> str:
    taker, what = state.name(event.taker), things(state, [event.asset])
    words = "" if event.why == "trade" else f"{taker} takes {what} from {state.name(event.giver)}."
    if event.asset.kind == "car" and event.copy != (car := state.car(event.asset.id)).copy:
        name = numbered(state.catalog.models[car.model].name, event.copy)
        words += f" In {taker}'s garage it is {name}."
    return words.strip()


@describe.on(e.FeatAchieved)
def feat_achieved(state: StreetState, event: e.FeatAchieved) -> str:
    return f"That earns {state.name(event.player)} the title {event.title} when the game ends."


@describe.on(e.CardsDrawn)
def cards_drawn(state: StreetState, event: e.CardsDrawn) -> str:
    cards = listed(state.catalog.cards[card].name for card in event.cards)
    driver = state.players[event.player]
    return f"{driver.name} draws {cards}, and holds {len(driver.hand) + len(event.cards)}."


@describe.on(e.CardDiscarded)
def card_discarded(state: StreetState, event: e.CardDiscarded) -> str:
    return f"{state.name(event.player)} discards {state.catalog.cards[event.card].name}."


@describe.on(e.RaceOpened)
def race_opened(state: StreetState, event: e.RaceOpened) -> str:
    seats = [
        f"{state.name(it.player)} in the {state.item_name(it.car)}" if it.car else "the Stranger"
        for it in event.seats
    ]
    return f"Race {state.races_run + 1}{_at(event.place)}: {listed(seats)}."


@describe.on(e.RaceJoined)
def race_joined(state: StreetState, event: e.RaceJoined) -> str:
    assert state.race
    joins = [
        f"{state.name(it.player)} joins the race in the {state.item_name(it.car)}"
        f"{_at(event.place)}."
        for it in event.seats
    ]
    order = ", ".join(map(state.name, [*state.race.drivers, *(it.player for it in event.seats)]))
    stranger = ["The Stranger drives off."] * (STRANGER in state.race.entrants)
    return " ".join([*joins, *stranger, f"The order of dice: {order}."])


@describe.on(e.Withdrew)
def withdrew(state: StreetState, event: e.Withdrew) -> str:
    assert state.race
    entrants = state.race.entrants
    stake = f", keeps {things(state, it)}" if (it := entrants[event.player].stakes) else ""
    words = f"{state.name(event.player)} withdraws{stake} and is free to act."
    rest = [it for it in entrants.values() if it.player != event.player]
    if len(rest) > 1:
        return words
    stake = f", and takes back {things(state, rest[0].stakes)}" if rest[0].stakes else ""
    return f"{words} {state.name(rest[0].player)} now races the Stranger{stake}."


@describe.on(e.CourseDropped)
def course_dropped(state: StreetState, event: e.CourseDropped) -> str:
    assert state.race
    legs = counted(len(state.race.course) or state.race.length, "leg")
    drivers = counted(len(state.race.drivers), "driver")
    return f"A course of {legs} does not suit {drivers}, so name a new one."


@describe.on(e.CourseSet)
def course_set(state: StreetState, event: e.CourseSet) -> str:
    legs = [
        state.leg_name(it) + (f" ({'/'.join(state.checks(it))})" if it.card else "")
        for it in event.legs
    ]
    return f"{counted(len(legs), 'leg')}: {', '.join(legs)}."


@describe.on(e.LengthAgreed)
def length_agreed(state: StreetState, event: e.LengthAgreed) -> str:
    return f"The race will have {counted(event.legs, 'leg')}."


@describe.on(e.CardDrafted)
def card_drafted(state: StreetState, event: e.CardDrafted) -> str:
    assert state.race
    of = f" of {state.race.length}" if state.race.length else ""
    card = state.leg_name(event.leg)
    return f"{state.name(event.player)} plays {card}, as leg {len(state.race.drafted) + 1}{of}."


@describe.on(e.CameWith)
def came_with(state: StreetState, event: e.CameWith) -> str:
    mod = state.catalog.mods[event.mod].name
    return f"{mod} goes into {state.name(event.player)}'s {state.item_name(event.car)}."


@describe.on(e.CopiesDealt)
def copies_dealt(state: StreetState, event: e.CopiesDealt) -> str:
    assert state.race
    copies = (
        f"{state.catalog.mods[mod].name} on {state.leg_name(leg)}"
        for leg, mod in zip(state.race.course, event.mods, strict=True)
        if mod
    )
    return f"These copies carry {listed(copies)}."


@describe.on(e.ScenePlayed)
def scene_played(state: StreetState, event: e.ScenePlayed) -> str:
    race = "this race" if state.open_race else "the next race that two of them share"
    return f"A scene with {listed(map(state.name, event.players))}{_at(event.place)}, for {race}."


@describe.on(e.WagerPlaced)
def wager_placed(state: StreetState, event: e.WagerPlaced) -> str:
    return f"{state.name(event.player)} stakes {things(state, [event.stake])}."


@describe.on(e.RaceCancelled)
def race_cancelled(state: StreetState, event: e.RaceCancelled) -> str:
    return "The race is off, and its drivers are free to act."


@describe.on(e.Damaged)
def damaged(state: StreetState, event: e.Damaged) -> str:
    left = state.race_durability(event.player) - 1
    return f"{state.name(event.player)} takes damage: Durability {left}."


@describe.on(e.Wrecked)
def wrecked(state: StreetState, event: e.Wrecked) -> str:
    return f"{state.name(event.player)} is Wrecked, and out."


@describe.on(e.DeadHeat)
def dead_heat(state: StreetState, event: e.DeadHeat) -> str:
    return f"Dead heat: {listed(map(state.name, event.players))}."


@describe.on(e.TiebreakOwed)
def tiebreak_owed(state: StreetState, event: e.TiebreakOwed) -> str:
    return f"{listed(map(state.name, event.players))} are level, and roll Skill for the win."


@describe.on(e.Forfeited)
def forfeited(state: StreetState, event: e.Forfeited) -> str:
    return f"{state.name(event.player)} forfeits."


@describe.on(e.RaceEnded)
def race_ended(state: StreetState, event: e.RaceEnded) -> str:
    if event.winner and event.reward:
        return (
            f"{state.name(event.winner)} wins {event.reward.total} [R]: {reward_sum(event.reward)}."
        )
    return "The Stranger wins." if event.winner == STRANGER else "Nobody finishes, so nobody wins."


@describe.on(e.PrizeClaimed)
def prize_claimed(state: StreetState, event: e.PrizeClaimed) -> str:
    return f"{state.name(event.player)} takes {state.catalog.mods[event.mod].name} as a spare."
