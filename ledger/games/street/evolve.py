"""How each event changes the state. Nothing here judges."""

from ledger.games.common import evolve as table
from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.games.street.state import STRANGER, Car, Driver, Entrant, LiveRace, Scene, StreetState
from ledger.model.events import TurnStarted
from ledger.model.kinds import Dispatch

evolve: Dispatch[StreetState, None] = Dispatch(table.evolve)
evolve.on(e.Traded, e.RoundBegun)(table.record_only)


@evolve.on(TurnStarted)
def turn_started(state: StreetState, event: TurnStarted) -> None:
    state.turn = event.number
    for driver in state.players.values():
        driver.actions, driver.card_moves = [], set()


@evolve.on(e.Defined)
def defined(state: StreetState, event: e.Defined) -> None:
    state.catalog = state.catalog.including(event.item)


@evolve.on(e.DriverJoined)
def driver_joined(state: StreetState, event: e.DriverJoined) -> None:
    state.players[event.player] = Driver(
        id=event.player,
        name=event.name,
        pronouns=event.pronouns,
        look=event.look,
        skill=event.skill,
        cash=event.cash,
        jobs=list(event.jobs),
        titles=list(event.titles),
    )


@evolve.on(e.CashChanged)
def cash_changed(state: StreetState, event: e.CashChanged) -> None:
    state.players[event.player].cash += event.change


@evolve.on(e.RespectChanged)
def respect_changed(state: StreetState, event: e.RespectChanged) -> None:
    state.players[event.player].respect += event.change


@evolve.on(e.SkillChanged)
def skill_changed(state: StreetState, event: e.SkillChanged) -> None:
    state.players[event.player].skill += event.change
    if event.why == "reroll":
        _race(state).entrants[event.player].skill_spent -= event.change


@evolve.on(e.DurabilityChanged)
def durability_changed(state: StreetState, event: e.DurabilityChanged) -> None:
    state.players[event.player].cars[event.car].durability += event.change


@evolve.on(e.CarAdjusted)
def car_adjusted(state: StreetState, event: e.CarAdjusted) -> None:
    adjustments = state.players[event.player].cars[event.car].adjustments
    adjustments[event.figure] = adjustments.get(event.figure, 0) + event.change


@evolve.on(e.WreckedChanged)
def wrecked_changed(state: StreetState, event: e.WreckedChanged) -> None:
    state.players[event.player].cars[event.car].wrecked = event.wrecked


@evolve.on(e.Worked, e.Tuned, e.Repaired)
def acted(state: StreetState, event: e.Worked | e.Tuned | e.Repaired) -> None:
    verbs = {e.Worked: "worked", e.Tuned: "tuned", e.Repaired: "repaired"}
    state.players[event.player].actions.append(verbs[type(event)])


@evolve.on(e.CarAcquired)
def car_acquired(state: StreetState, event: e.CarAcquired) -> None:
    driver = state.players[event.player]
    driver.cars[event.car] = Car(
        id=event.car,
        model=event.model,
        copy=event.copy,
        durability=event.durability,
        mods=list(event.mods),
    )
    if event.bought:
        driver.last_car = event.car


@evolve.on(e.ModInstalled)
def mod_installed(state: StreetState, event: e.ModInstalled) -> None:
    driver = state.players[event.player]
    driver.spares.remove(event.mod)
    driver.cars[event.car].mods.append(event.mod)


@evolve.on(e.CameWith)
def came_with(state: StreetState, event: e.CameWith) -> None:
    state.players[event.player].cars[event.car].mods.append(event.mod)


@evolve.on(e.ModRemoved)
def mod_removed(state: StreetState, event: e.ModRemoved) -> None:
    driver = state.players[event.player]
    driver.cars[event.car].mods.remove(event.mod)
    driver.spares.append(event.mod)


@evolve.on(e.Sold)
def sold(state: StreetState, event: e.Sold) -> None:
    for entrant in state.race.entrants.values() if state.race else ():
        if (event.asset.kind, event.asset.id) == ("car", entrant.car):
            entrant.sold = state.car(entrant.car)
    _part_with(state.players[event.player], event.asset)


@evolve.on(e.HandedOver)
def handed_over(state: StreetState, event: e.HandedOver) -> None:
    giver, taker, asset = state.players[event.giver], state.players[event.taker], event.asset
    if asset.kind == "car":
        taker.cars[asset.id] = giver.cars[asset.id]
        taker.cars[asset.id].copy = event.copy
    elif asset.kind == "cash":
        taker.cash += asset.amount
    elif asset.kind == "mod":
        taker.spares.append(asset.id)
    else:
        taker.jobs.append(asset.id)
    _part_with(giver, asset)


@evolve.on(e.FeatAchieved)
def feat_achieved(state: StreetState, event: e.FeatAchieved) -> None:
    state.players[event.player].feats.append(event.title)


@evolve.on(e.CardsDrawn)
def cards_drawn(state: StreetState, event: e.CardsDrawn) -> None:
    driver = state.players[event.player]
    driver.hand += event.cards
    driver.card_moves.add("drew")


@evolve.on(e.CardDiscarded)
def card_discarded(state: StreetState, event: e.CardDiscarded) -> None:
    driver = state.players[event.player]
    driver.hand.remove(event.card)
    driver.card_moves.add("discarded")


@evolve.on(e.CardsPlayed)
def cards_played(state: StreetState, event: e.CardsPlayed) -> None:
    driver = state.players[event.player]
    for card in event.cards:
        driver.hand.remove(card)
    driver.card_moves.add("played")


@evolve.on(e.RaceOpened)
def race_opened(state: StreetState, event: e.RaceOpened) -> None:
    entrants = {seat.player: Entrant(player=seat.player, car=seat.car) for seat in event.seats}
    state.race = LiveRace(turn=state.turn, place=event.place, entrants=entrants)
    for player in state.race.drivers:
        state.players[player].actions.append("raced")


@evolve.on(e.RaceJoined)
def race_joined(state: StreetState, event: e.RaceJoined) -> None:
    race = _race(state)
    race.place = event.place or race.place
    race.entrants.pop(STRANGER, None)
    for seat in event.seats:
        race.entrants[seat.player] = Entrant(player=seat.player, car=seat.car)
        state.players[seat.player].actions.append("raced")


@evolve.on(e.Withdrew)
def withdrew(state: StreetState, event: e.Withdrew) -> None:
    race = _race(state)
    del race.entrants[event.player]
    state.players[event.player].actions.remove("raced")
    if len(race.drivers) == 1:
        race.entrants[race.drivers[0]].stakes = []
        race.entrants[STRANGER] = Entrant(player=STRANGER, car="")


@evolve.on(e.CourseDropped)
def course_dropped(state: StreetState, event: e.CourseDropped) -> None:
    race = _race(state)
    race.course, race.drafted, race.length, race.drafter = (), (), 0, ""


@evolve.on(e.LengthAgreed)
def length_agreed(state: StreetState, event: e.LengthAgreed) -> None:
    _race(state).length, _race(state).course = event.legs, ()


@evolve.on(e.CardDrafted)
def card_drafted(state: StreetState, event: e.CardDrafted) -> None:
    race = _race(state)
    race.course, race.drafted, race.drafter = (), (*race.drafted, event.leg), event.player


@evolve.on(e.CourseSet)
def course_set(state: StreetState, event: e.CourseSet) -> None:
    race = _race(state)
    race.course = race.drafted = event.legs
    race.length = race.length if race.length == len(event.legs) else 0
    race.dealt_mods = {}


@evolve.on(e.CopiesDealt)
def copies_dealt(state: StreetState, event: e.CopiesDealt) -> None:
    _race(state).dealt_mods = dict(enumerate(event.mods))


@evolve.on(e.ScenePlayed)
def scene_played(state: StreetState, event: e.ScenePlayed) -> None:
    state.scenes[event.id] = Scene(players=event.players, in_setup=bool(state.open_race))


@evolve.on(e.SceneCounted)
def scene_counted(state: StreetState, event: e.SceneCounted) -> None:
    race = _race(state)
    race.in_scenes.update(it for it in state.scenes.pop(event.id).players if it in race.entrants)


@evolve.on(e.WagerPlaced)
def wager_placed(state: StreetState, event: e.WagerPlaced) -> None:
    _race(state).entrants[event.player].stakes.append(event.stake)


@evolve.on(e.RaceCancelled)
def race_cancelled(state: StreetState, event: e.RaceCancelled) -> None:
    for player in _race(state).drivers:
        state.players[player].actions.remove("raced")
    state.race = None
    _close_setup(state)


@evolve.on(e.RaceStarted)
def race_started(state: StreetState, event: e.RaceStarted) -> None:
    race = _race(state)
    race.phase = "start"
    state.races_run += 1
    state.last_raced_turn = state.turn
    for player in race.drivers:
        state.players[player].last_car = race.entrants[player].car


@evolve.on(e.RollHeld)
def roll_held(state: StreetState, event: e.RollHeld) -> None:
    _race(state).held[event.roll.player] = event.roll


@evolve.on(e.Scored)
def scored(state: StreetState, event: e.Scored) -> None:
    _race(state).entrants[event.player].total += event.points


@evolve.on(e.Damaged)
def damaged(state: StreetState, event: e.Damaged) -> None:
    _race(state).any_damage = True
    if event.player == STRANGER:
        _race(state).stranger_durability -= 1
    else:
        state.raced_car(event.player).durability -= 1


@evolve.on(e.Wrecked)
def wrecked(state: StreetState, event: e.Wrecked) -> None:
    _race(state).entrants[event.player].out = "wrecked"
    if event.player != STRANGER:
        car = state.raced_car(event.player)
        car.wrecked = True
        car.wrecked_by.add(event.player)
        state.players[event.player].wrecks += 1


@evolve.on(e.RoundRun)
def round_run(state: StreetState, event: e.RoundRun) -> None:
    race = _race(state)
    race.held, race.rounds_run = {}, race.rounds_run + 1
    if event.kind == "start":
        race.phase = "legs"
    elif event.kind == "leg":
        race.legs_run += 1


@evolve.on(e.DeadHeat)
def dead_heat(state: StreetState, event: e.DeadHeat) -> None:
    _race(state).dead_heats += 1


@evolve.on(e.TiebreakOwed)
def tiebreak_owed(state: StreetState, event: e.TiebreakOwed) -> None:
    race = _race(state)
    race.phase, race.level = "tiebreak", event.players


@evolve.on(e.Forfeited)
def forfeited(state: StreetState, event: e.Forfeited) -> None:
    _race(state).entrants[event.player].out = "forfeit"
    _race(state).held.pop(event.player, None)


@evolve.on(e.RaceEnded)
def race_ended(state: StreetState, event: e.RaceEnded) -> None:
    race = _race(state)
    race.phase, race.winner, race.held = "over", event.winner, {}
    if event.winner in state.players:
        state.players[event.winner].wins += 1
    _close_setup(state)


@evolve.on(e.DebtIncurred)
def owed(state: StreetState, event: e.DebtIncurred) -> None:
    state.debts.append(event.debt)


@evolve.on(e.Settled, e.Lapsed)
def no_longer_owed(state: StreetState, event: e.Settled | e.Lapsed) -> None:
    state.debts.remove(event.debt)


@evolve.on(e.PrizeClaimed)
def prize_claimed(state: StreetState, event: e.PrizeClaimed) -> None:
    state.players[event.player].spares.append(event.mod)


def _race(state: StreetState) -> LiveRace:
    assert state.race
    return state.race


def _close_setup(state: StreetState) -> None:
    for scene in state.scenes.values():
        scene.in_setup = False


def _part_with(driver: Driver, asset: Asset) -> None:
    if asset.kind == "car":
        del driver.cars[asset.id]
        if driver.last_car == asset.id:
            driver.last_car = None
    elif asset.kind == "cash":
        driver.cash -= asset.amount
    elif asset.kind == "mod":
        driver.spares.remove(asset.id)
    else:
        driver.jobs.remove(asset.id)
