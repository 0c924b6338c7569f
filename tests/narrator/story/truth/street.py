"""Checks of Street's facts, each named after its kind, and its races as the events tell them."""

from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

from ledger.games.street import odds
from tests.narrator.story.truth.record import bare, dearest, ids, kind, of, shows, spelled, the, top
from tests.narrator.story.truth.table import meaning

POINTS = "respect"


def races(record):
    found, setup, race, own = [], [], None, []
    for entry, events in record.events.items():
        setup = [] if of(events, "RaceOpened") else setup
        own = [] if of(events, "RaceOpened") else own
        setup += events
        own.append(entry)
        if of(events, "RaceStarted"):
            race = _begun(len(found) + 1, setup, record.before[entry])
            race.own = own
            found.append(race)
        if of(events, "RoundBegun", "Forfeited"):
            race.rounds.append(_round(race, entry, record))
        for it in of(events, "SceneCounted"):
            own += [at for at, scene in record.log if of([scene], "ScenePlayed", id=it.id)]
        for end in of(events, "RaceEnded"):
            race.finished, race.winner, race.end = True, end.winner, entry
            race.session = record.after[entry].session
            race.paid = {it.player: it.change for it in of(events, "RespectChanged", why="race")}
            race.winners = list(race.paid)
        if race and race.finished:
            race.later[entry] = events
    return found


def _begun(number, setup, grid):
    opened = of(setup, "RaceOpened")[0]
    cars = {seat.player: seat.car for seat in opened.seats}
    return SimpleNamespace(
        number=number,
        name=f"race {spelled(number)}",
        grid=grid,
        week=grid.turn,
        setup=list(setup),
        place=opened.place,
        cars=cars,
        field=[it for it in cars if it != "stranger"],
        legs=of(setup, "CourseSet")[-1].legs,
        totals=dict.fromkeys(cars, 0),
        running=list(cars),
        rounds=[],
        visits=Counter(),
        later={},
        finished=False,
        odds=None,
    )


def _round(race, entry, record):
    events = record.events[entry]
    begun = of(events, "RoundBegun")
    what = begun[0].kind if begun else "forfeit"
    leg = sum(it.kind == "leg" for it in race.rounds) + 1
    card = {"start": "the start line", "tiebreak": "the tiebreak", "forfeit": "the forfeit"}
    if what == "leg":
        it = race.legs[leg - 1]
        name = race.grid.catalog.cards[it.card].name if it.card else ""
        checks = [check.title() for check in dict.fromkeys(it.checks)]
        *more, last = checks or [""]
        name = the(name or f"{', '.join(more)}{' and ' * bool(more)}{last} stretch")
        race.visits[name] += 1
        nth = ["", "second ", "third ", "fourth ", "fifth ", "sixth "][race.visits[name] - 1]
        card["leg"] = "the " + nth + name[4:] if nth else name
    then = {it: race.totals[it] for it in race.running}
    for it in of(events, "Scored"):
        race.totals[it.player] += it.points
    out = [it.player for it in of(events, "Wrecked", "Forfeited")]
    race.running = [it for it in race.running if it not in out]
    dice = [it for it in of(events, "DieRolled") if it.fate != "unused"]
    return SimpleNamespace(
        entry=entry,
        kind=what,
        leg=leg,
        card=card[what],
        events=events,
        then=then,
        now={it: race.totals[it] for it in race.running},
        rolled={it.player for it in dice + of(events, "TotalClaimed")},
        before=record.before[entry],
        after=record.after[entry],
    )


def _odds(race):
    if not race.odds:
        states = [race.grid, *(it.after for it in race.rounds[:-1])]
        race.odds = [odds.of_race(state, 1e-3).win for state in states]
        race.odds.append({it: float(it == race.winner) for it in race.cars})
    return race.odds


def chances(race):
    return _odds(race)[0]


def turns_left(state):
    return int(state.rule("turns")) - state.turn


def _cash(record):
    return {it.id: it.cash for it in record.untitled.players.values()}


def final_points(record):
    richest = top(_cash(record))
    return {it.id: it.respect + 5 * (it.id in richest) for it in record.untitled.players.values()}


def holders(record, title):
    feats = [it.player for it in of(record.all, "FeatAchieved", title=title)]
    ranked = {"Moneybags": top(_cash(record)), "Legend": top(final_points(record))}
    return ranked.get(title, [it for it in record.final.players if it in feats])


def counts(c):
    def tally(*kinds, **fields):
        return Counter(it.player for it in of(c.record.all, *kinds, **fields))

    legs = [it for race in c.started for it in race.rounds if it.kind == "leg"]
    scores = sorted((it.points, it.player) for leg in legs for it in of(leg.events, "Scored"))
    return {
        "rerolls": tally("DieRolled", fate="rerolled"),
        "eights": tally("Damaged"),
        "shifts": tally("Worked"),
        "garage": {it.id: len(it.cars) for it in c.record.final.players.values()},
        "own-wages": Counter(
            {
                who: sum(
                    it.change for it in of(c.record.all, "CashChanged", player=who, why="wages")
                )
                for who in c.record.final.players
            }
        ),
        "best-leg": {player: points for points, player in scores},
    }


def model(c, car):
    model = of(c.record.all, "CarAcquired", car=car)[0].model
    return c.record.final.catalog.models[model].name


def car_of(c, person):
    return "car" if person.id == "stranger" else model(c, c.race.cars[person.id])


def mod_name(c, mod):
    return c.record.final.catalog.mods[mod].name


def names_just(phrase, names):
    rest = bare(phrase)
    for name in sorted(set(names), key=len, reverse=True):
        assert name in rest
        rest = rest.replace(name, "")
    filler = {"the", "and", "job", "of", "them)", "(two", "(three"}
    assert set(rest.replace(",", " ").split()) <= filler


def lists(c, phrase, assets):
    catalog, cash = c.record.final.catalog, sum(it.amount for it in assets)
    names = {
        "cash": lambda _: f"${cash:,}",
        "car": lambda it: model(c, it),
        "mod": lambda it: mod_name(c, it),
        "job": lambda it: catalog.jobs[it].name,
        "any mod": lambda _: "a mod of the winner's choosing",
    }
    names_just(phrase, [names[it.kind](it.id) for it in assets])


def _cited_round(f, c):
    (found,) = [it for it in c.race.rounds if it.entry in f.entries]
    assert bare(getattr(f, "card", found.card)) == found.card
    assert not hasattr(f, "car") or f.car == car_of(c, f.who)
    return found


def lineup(f, c):
    race = c.race
    assert ids(f.drivers) == race.field
    assert ids([f.who, f.rival]) == list(race.cars)[:2]
    assert f.how == {1: "lone", 2: "duel"}.get(len(race.field), "field")
    assert (f.car, f.rival_car) == (car_of(c, f.who), car_of(c, f.rival))
    assert (f.legs, f.place, f.turn) == (len(race.legs), race.place, race.grid.turn)


def scene(f, c):
    (it,) = of(c.cited, "ScenePlayed", players=tuple(ids(f.cast)), place=f.place, text=f.text)
    if f.how == "apart":
        here = [race for race in c.races if race.session == c.session.number]
        assert not any(of(race.rounds[0].events, "SceneCounted", id=it.id) for race in here)
    else:
        assert f.how == ("told" if it.text else "bare")
        assert of(c.race.rounds[0].events, "SceneCounted", id=it.id)


def stakes(f, c):
    for player in {"even": c.race.cars, "own": [f.who.id]}[f.how]:
        staked = [it.stake for it in of(c.race.setup, "WagerPlaced", player=player)]
        lists(c, f.what, staked)
        assert f.kind == dearest(staked)


def start(f, c):
    now = c.race.rounds[0].now
    assert sorted(ids(f.leaders)) == sorted(top(now))
    assert [now[f.rival.id], now[f.who.id]] == sorted(now.values())[-2:]
    assert f.gap == now[f.who.id] - now[f.rival.id]
    assert f.how == ("lead" if f.gap else "level")
    assert not f.scoreless or not any(now.values())


def leg(f, c):
    it, who, rival = _cited_round(f, c), f.who.id, f.rival.id
    was, now = it.then[who] - it.then[rival], it.now[who] - it.now[rival]
    assert (f.leg, f.last) == (it.leg, it.leg == len(c.race.legs))
    assert (f.gap, f.gain) == (abs(now), now - was)
    assert (f.score, f.rival_score) == (it.now[who] - it.then[who], it.now[rival] - it.then[rival])
    assert f.gain > 0 or f.how == "front"
    assert sorted((it.now[who], it.now[rival])) == sorted(it.now.values())[-2:]
    led, front = top(it.then), top(it.now)
    assert {
        "lead": {who, rival} <= set(led) and front == [who],
        "overtake": was < 0 and rival in led and front == [who],
        "front": led != front == [who] and rival not in led,
        "extends": led == front == [who],
        "closes": led == front == [rival],
        "level": {who, rival} <= set(front),
    }[f.how]


def damage(f, c):
    it = _cited_round(f, c)
    assert f.points == len(of(it.events, "Damaged", player=f.who.id)) > 0
    # A mod that was staked goes with the last leg, and may take Durability along.
    if not of(it.events, "ModRemoved"):
        assert f.left == it.after.car(c.race.cars[f.who.id]).durability > 0


def reroll(f, c):
    it, who = _cited_round(f, c), f.who.id
    dice = of(it.events, "DieRolled", player=who)
    pairs = [
        (old, next(new for new in dice[n:] if new.fate == "stood"))
        for n, old in enumerate(dice)
        if (old.fate, old.face) == ("rerolled", f.old)
    ]
    hurts = it.kind == "leg" or it.before.rule("skill-damage") == "on"
    spared = hurts and f.old == 8 > f.new
    gains = [new.result > max(old.against - old.face, 0) for old, new in pairs if new.face == f.new]
    assert gains
    assert {
        "saved": spared and it.before.car(c.race.cars[who]).durability == 1 and who in it.now,
        "better": spared or any(gains),
        "wasted": not spared and not all(gains),
    }[f.how]


def wreck(f, c):
    it = _cited_round(f, c)
    assert of(it.events, "Wrecked", player=f.who.id)
    assert f.how == ("stranger" if f.who.id == "stranger" else "driver")
    assert f.leading == (top(it.then) == [f.who.id] and len(it.then) > 1)


def forfeit(f, c):
    it = _cited_round(f, c)
    assert of(it.events, "Forfeited", player=f.who.id)
    assert f.behind == (f.who.id not in top(it.then))


def tiebreak(f, c):
    level = set(ids(f.level))
    rolls = [it for it in c.race.rounds if it.kind == "tiebreak" and it.entry in f.entries]
    rolls = rolls[-f.rounds :]
    assert len(rolls) == f.rounds
    assert rolls[0].rolled == level
    assert all(it.rolled <= level for it in rolls)
    assert {c.race.totals[it] for it in level} == {f.total}


def ending_of(race):
    if race.winner in (None, "stranger"):
        return race.winner or "nobody"
    rolls = [it for it in race.rounds if it.kind == "tiebreak"]
    if rolls and race.winner in rolls[-1].rolled:
        return "tiebreak"
    return "survivor" if race.running == [race.winner] else "margin"


def _margin(race):
    return race.totals[race.winner] - max(
        race.totals[it] for it in race.running if it != race.winner
    )


def result(f, c):
    race = c.race
    assert f.how == ending_of(race)
    assert f.who.id == race.winner or f.how == "nobody"
    assert f.rival.id in set(race.cars) - {f.who.id}
    if f.how == "margin":
        assert f.rival.id in race.running
        assert f.gap == _margin(race) == race.totals[f.who.id] - race.totals[f.rival.id] > 0
    if f.how == "tiebreak":
        assert race.totals[f.who.id] == race.totals[f.rival.id]
    if race.winners:
        prizes = [mod_name(c, it.mod) for it in of(c.aftermath, "PrizeClaimed")]
        assert f.respect == race.paid[race.winner]
        names_just(f.haul, [f"{f.respect} [R]", *prizes])


def won(c, **fields):
    return [it for it in of(c.aftermath, "HandedOver", **fields) if it.why != "trade"]


def spoils(f, c):
    assets = [it.asset for it in won(c, giver=f.rival.id, taker=f.who.id)]
    lists(c, f.what, assets)
    assert f.kind == dearest(assets)


def lesson(f, c):
    learned = [it.player for it in of(c.aftermath, "SkillChanged", why="lesson")]
    assert ids(f.learners) == learned
    assert (f.who.id, f.how) == (learned[0], "many" if learned[1:] else "one")


def regained(c, f):
    """The names of the cars won from `rival`, and the turns in which the winner had lost them."""
    earlier = c.record.until(c.race.rounds[0].entry)
    return [
        (model(c, prize.asset.id), c.record.after[entry].turn)
        for prize in won(c, giver=f.rival.id, taker=f.who.id)
        for entry, it in earlier
        if prize.asset.kind == "car"
        and of([it], "HandedOver", giver=f.who.id, asset=prize.asset, why="stake")
    ]


def headline(f, c):
    race, ending = c.race, ending_of(c.race)
    assert f.who.id == race.winner or f.how == "nobody"
    if f.how in ("upset", "revenge", "ended", "first", "streak"):
        meaning(f.how, f, c)
    elif f.how in ("nobody", "stranger", "tiebreak", "survivor"):
        assert f.how == ending
    elif f.how == "won-back":
        assert f.car in dict(regained(c, f))
    elif f.how == "car":
        cars = [it.asset.id for it in won(c, giver=f.rival.id) if it.asset.kind == "car"]
        assert f.car in [model(c, it) for it in cars]
    else:
        last = [it for it in race.rounds if it.kind == "leg"][-1]
        assert (ending, f.gap) == ("margin", _margin(race))
        assert {
            "late": top(last.then) != race.winners == top(last.now) and bare(f.card) == last.card,
            "close": f.gap <= 2,
            "rout": f.gap >= 10,
            "wire": all(top(it.now) == race.winners for it in race.rounds),
            "win": True,
        }[f.how]


def turning(f, c):
    it, who = _cited_round(f, c), f.who.id
    swings = list(pairwise(_odds(c.race)))
    sizes = [max(abs(now[car] - then[car]) for car in now) for then, now in swings]
    place = [other.entry for other in c.race.rounds].index(it.entry)
    before, after = (chance[who] for chance in swings[place])
    assert sizes[place] > max(sizes) - 0.01
    assert shows(f.before, before)
    assert shows(f.after, after)
    assert {
        "swing": after > before,
        "collapse": after < before,
        "decider": who == c.race.winner and it.entry == c.race.end,
    }[f.how]


def return_(f, c):
    who = f.who.id
    last = [it for it in c.races[: c.race.number - 1] if who in it.field][-1]
    assert any(of(it.events, "Wrecked", player=who) for it in last.rounds)
    assert (f.turn, f.car) == (last.grid.turn, car_of(c, f.who))
    assert f.how == ("same" if last.cars[who] == c.race.cars[who] else "other")


def irony(f, c):
    who, race, what = f.who.id, c.race, bare(f.what)
    assert race.winners == [who]
    assert f.rival.id in race.field
    if f.how == "won-back":
        assert (what, f.turn) in [(the(car), turn) for car, turn in regained(c, f)]
        return
    car = race.grid.car(race.cars[who])
    things = {
        "car": {the(car_of(c, f.who)): car.id},
        "mod": {the(mod_name(c, it)): it for it in car.mods},
    }
    thing, earlier = things[f.how][what], c.record.until(race.rounds[0].entry)
    entry = next(
        entry
        for entry, it in reversed(earlier)
        if entry in f.entries
        and of([it], "HandedOver", giver=f.rival.id, taker=who)
        and it.asset.id == thing
    )
    assert c.record.after[entry].turn == f.turn
    moves = [it for it in of([it for _, it in earlier], "HandedOver") if it.asset.id == thing]
    assert not of(moves, "HandedOver", giver=who)
    assert f.won == (of(moves, "HandedOver", taker=who)[-1].why != "trade")
    since = [it for it, _ in earlier if c.record.place[it] >= c.record.place[entry]]
    held = [c.record.after[it].players[who] for it in since]
    copies = [it.all_mods().count(thing) + (thing in it.cars) for it in held]
    assert set(copies) == {1}


def arrival(f, c):
    assert of(c.cited, "DriverJoined", player=f.who.id, look=f.who.look)
    cars = [model(c, it.car) for it in of(c.cited, "CarAcquired")]
    assert {"driving": f.car in cars, "walking": not cars}[f.how]
    assert f.late == (c.record.after[f.entries[0]].turn > 1)


def shop(f, c):
    (entry,), who = f.entries, f.who.id
    before, after = c.record.before[entry], c.record.after[entry]
    assert f.turn == after.turn

    def on_car(what):
        return [it for it in of(c.cited, what, player=who) if model(c, it.car) == f.car]

    if f.how == "sold":
        lists(c, f.what, [it.asset for it in of(c.cited, "Sold", player=who)])
        assert f.cost == after.players[who].cash - before.players[who].cash
    elif f.how == "bought":
        assert on_car("CarAcquired")
        assert of(c.cited, "CashChanged", why="buy", change=-f.cost)
    elif f.how in ("rebuilt", "repaired"):
        assert on_car("Repaired")
        assert bool(of(c.cited, "WreckedChanged", wrecked=False)) == (f.how == "rebuilt")
        assert f.cost == before.players[who].cash - after.players[who].cash
    else:
        moved = {"fitted": "ModInstalled", "swapped": "ModInstalled", "stripped": "ModRemoved"}
        names_just(f.what, [mod_name(c, it.mod) for it in on_car(moved[f.how])])
        if f.how == "swapped":
            names_just(f.old, [mod_name(c, it.mod) for it in on_car("ModRemoved")])


def deal(f, c):
    (it,) = of(c.cited, "Traded", player=f.who.id, other=f.rival.id)
    lists(c, f.what, it.gives)
    lists(c, f.price, it.gets)
    assert (f.how, f.kind) == ("trade" if it.gets else "gift", dearest(it.gives + it.gets))


def wages(f, c):
    shifts = of(c.session.events, "Worked", player=f.who.id)
    pay = of(c.session.events, "CashChanged", player=f.who.id, why="wages")
    assert (f.shifts, f.earned) == (len(shifts), sum(it.change for it in pay))
    names_just(f.job, [c.record.final.catalog.jobs[it.job].name for it in shifts])


def loose_end(f, c):
    state, who = c.session.after, f.who.id
    if f.how == "race":
        so_far = [it for _, it in c.record.until(c.session.entries[-1])]
        last = of(so_far, "RaceOpened", "RaceEnded", "RaceCancelled")[-1]
        assert kind(last) == "RaceOpened"
        assert who in [seat.player for seat in last.seats]
    elif f.how == "wreck":
        assert f.car in [model(c, it.id) for it in state.players[who].cars.values() if it.wrecked]
    else:
        assert f.how == "money"
        assert top({it.id: it.cash for it in state.players.values()}) == [who]
        assert f.cash == state.players[who].cash


def deed(f, c):
    who, state = f.who.id, c.record.after[f.entries[0]]
    feats = [it.title.lower() for it in of(c.cited, "FeatAchieved", player=who)]
    assert any(it.startswith(f.how) for it in feats)
    assert f.turn == state.turn
    if f.how == "cursed":
        assert f.count == len(of(c.record.all, "Wrecked", player=who))
        assert len(of([it for _, it in c.record.until(f.entries[0])], "Wrecked", player=who)) == 2
        assert f.car == model(c, state.race.entrants[who].car)
    else:
        what = {"sleeper": "ModInstalled", "rhino": "CarAcquired", "phoenix": "Repaired"}[f.how]
        causes = [it for it in of(c.cited, what, player=who) if model(c, it.car) == f.car]
        assert causes
        assert f.how != "sleeper" or bare(f.what) == the(mod_name(c, causes[-1].mod))


def near_miss(f, c):
    who = f.who.id
    cars = [(model(c, it.id), it) for it in c.record.final.players[who].cars.values()]
    wrecks = [
        race.cars[who]
        for race in c.started
        for it in race.rounds
        if of(it.events, "Wrecked", player=who)
    ]
    assert not any(f.how in it.title.lower() for it in of(c.record.all, "FeatAchieved", player=who))
    assert {
        "sleeper": any(name == "Junker" and len(it.mods) == 4 for name, it in cars),
        "rhino": any(name == "Main Battle Tank" for name, _ in cars),
        "phoenix": any(it.wrecked and it.id in wrecks for _, it in cars),
        "cursed": len(wrecks) == 1,
    }[f.how]


def fortune(f, c):
    cash = _cash(c.record)
    assert f.cash == max(cash.values())
    assert cash[f.rival.id] == f.cash - f.gap == sorted(cash.values())[-2:][0]
    assert (f.how == "alone") == (len(cash) == 1)
    assert {"alone": True, "tied": not f.gap, "close": 0 < f.gap <= 200, "clear": f.gap > 200}[
        f.how
    ]


def bonus(f, c):
    who, rival, after = f.who.id, f.rival.id, final_points(c.record)
    before = {it.id: it.respect for it in c.record.untitled.players.values()}
    assert (f.before, f.after) == (before[who], before[who] + 5) == (before[who], after[who])
    assert f.lead == before[rival] == after[rival]
    assert {
        "overturns": rival in top(before) and who not in top(before) and who in top(after),
        "levels": {who, rival} <= set(top(after)),
        "breaks": {who, rival} <= set(top(before)) and top(after) == [who],
        "pads": top(before) == [who],
        "short": rival in top(after) and who not in top(after),
    }[f.how]
