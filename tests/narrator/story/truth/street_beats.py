"""Checks of Street's beats, each named after its section."""

from collections import Counter
from itertools import groupby

from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import street as s
from tests.narrator.story.truth import table as t


def _rounds(c):
    return [it for it in c.race.rounds if it.kind != "tiebreak"]


def _lead(scores):
    """Who is alone in front of somebody, and by how much."""
    best = sorted(scores.values())[-2:]
    return (r.top(scores)[0], best[1] - best[0]) if len(set(best)) == 2 else (None, 0)


def _swaps(c):
    return max(len(list(groupby(filter(None, (_lead(it.now)[0] for it in _rounds(c)))))) - 1, 0)


def _out(it, *kinds):
    return [event.player for event in r.of(it.events, *kinds or ("Wrecked", "Forfeited"))]


def _round(b, c):
    (it,) = [it for it in c.race.rounds if it.entry in c.entries]
    assert r.bare(b.card) == it.card
    assert b.legs == len(c.race.legs)
    assert it.kind not in ("start", "leg") or b.leg == it.leg * (it.kind == "leg")
    return it


def _for_good(it, c):
    rounds = _rounds(c)
    assert all(r.top(later.now) == [c.race.winner] for later in rounds[rounds.index(it) :])


def _passes(b, it, c):
    who = c.race.winner
    assert b.behind == it.then[b.passed.id] - it.then[who] >= 0
    assert it.now[who] > it.now[b.passed.id]
    _for_good(it, c)


def moment_tight(b, c):
    for it in _rounds(c)[:-1]:
        behind = max(it.now.values()) - it.now.get(c.race.winner, 99)
        assert b.most >= max(_lead(it.now)[1], behind)
    assert all(len(it.now) > 1 for it in _rounds(c)[:-1])


def _rolled(b, it):
    if b.rolled:
        dice = r.of(it.events, "DieRolled", player=b.who.id, fate="stood")
        said = r.bare(b.rolled).split()
        named = {said[1][:-1]} if len(said) == 2 else set(said) - {"a", "an", "and"}
        assert named == {r.spelled(die.face) for die in dice}


def moment_front(b, c):
    it, rival = _round(b, c), b.rival.id
    assert (b.who.id, b.gap) == _lead(it.now)
    assert b.who.id != c.race.winner
    assert b.behind == it.now[b.who.id] - it.now[rival]
    assert not b.last or all(it.now[other] > it.now[rival] for other in it.now if other != rival)
    if b.who.id != "stranger":
        assert b.fragile == (it.after.car(c.race.cars[b.who.id]).durability == 1)


def moment_away(b, c):
    it = _round(b, c)
    assert (
        (b.who.id, b.gap) == _lead(it.now) == (c.race.winner, it.now[b.who.id] - it.now[b.rival.id])
    )
    _for_good(it, c)
    _rolled(b, it)


def moment_pass(b, c):
    it = _round(b, c)
    _passes(b, it, c)
    assert (b.who.id, b.gap) == _lead(it.now)
    assert b.blank == (it.now[b.passed.id] == it.then[b.passed.id])
    assert b.swaps == _swaps(c)
    assert b.saved == any(fact.key == "reroll/saved" and fact.who == b.who for fact in b.facts)
    assert not b.after_wreck or _lead(it.then)[0] in _out(it, "Wrecked")
    _rolled(b, it)


def moment_stretch(b, c):
    it = _round(b, c)
    assert (_lead(it.then), _lead(it.now)) == ((b.who.id, b.was), (b.who.id, b.gap))
    assert [b.was, b.gap] == [at[b.who.id] - at[b.rival.id] for at in (it.then, it.now)]
    assert b.gap > b.was
    _for_good(it, c)
    _rolled(b, it)


def moment_chase(b, c):
    gaps = [it.now[b.who.id] - it.now[b.rival.id] for it in _rounds(c)]
    assert b.who.id == c.race.winner
    assert b.was in gaps
    assert b.was > b.gap == gaps[-1] == _lead(_rounds(c)[-1].now)[1]


def moment_saved(b, c):
    assert [it.key for it in b.facts] == ["reroll/saved"]


def moment_wreck(b, c):
    it = _round(b, c)
    assert r.ids(b.drivers) == _out(it, "Forfeited" if b.how == "forfeit" else "Wrecked")
    assert b.car in ("", s.car_of(c, b.who))
    assert b.lead or b.how != "thrown"
    assert not b.lead or (b.who.id, b.lead) == _lead(it.then)
    assert not b.heir or b.heir.id == _lead(it.now)[0]
    assert not b.same_leg or r.top(it.now) == [c.race.winner] != r.top(it.then)
    assert not b.alone or (list(it.now) == [b.alone.id] and it is not c.race.rounds[-1])


moment_thrown = moment_forfeit = moment_wreck


def moment_level(b, c):
    last, level = _rounds(c)[-1], r.ids(b.level)
    assert b.who.id in level
    if b.behind:
        assert r.bare(b.card) == last.card
        assert b.behind == max(last.then[it] for it in level) - last.then[b.who.id]


def result(b, c):
    race = c.race
    assert (b.score, b.rival_score) == (race.totals[b.who.id], race.totals[b.rival.id])
    assert sorted(r.ids(b.field)) == sorted(race.running)
    assert r.bare(b.scores) == r.bare(", ".join(f"{it} {race.totals[it.id]}" for it in b.field))


def gist(b, c):
    result(b, c)
    race, rounds, who, ending = c.race, _rounds(c), b.who.id, s.ending_of(c.race)
    deficit = max(max(it.now.values()) - it.now[who] for it in rounds) if race.winner else 0
    assert (b.deficit, b.swaps) == (deficit, _swaps(c))
    assert r.ids(b.drivers) == race.field
    assert r.ids(b.others) == [it for it in race.field if it != who]
    assert r.ids(b.wrecked) == [who for it in race.rounds for who in _out(it, "Wrecked")]
    if b.crashed:
        assert any(b.crashed.id == _lead(it.then)[0] in _out(it, "Wrecked") for it in rounds)
    if b.passed and b.how in ("late", "comeback", "seesaw", "thrown"):
        it = [it for it in rounds if r.top(it.then) != [who]][-1]
        assert r.bare(b.card) == it.card
        _passes(b, it, c)
        assert b.how == "thrown" or (b.how == "late") == (it.leg == len(race.legs))
    by_margin = {
        "wire": not deficit,
        "plain": True,
        "thrown": b.crashed,
        "late": b.passed,
        "comeback": b.passed and deficit,
        "seesaw": b.swaps > 2,
    }
    assert (
        by_margin[b.how] if ending == "margin" else b.how == ending.replace("tiebreak", "rolloff")
    )


def stakes_against(b, c):
    for who, what in ((b.who, b.what), (b.rival, b.rival_what)):
        s.lists(c, what, [it.stake for it in r.of(c.race.setup, "WagerPlaced", player=who.id)])


def stakes_many(b, c):
    assert b.stakes == list(b.facts)


def scene(b, c):
    (fact,) = b.facts
    assert (b.text, b.cast) == (fact.text, fact.cast)
    assert b.place in ("", fact.place)


def haul(b, c):
    assert {b.who.id: b.respect} == c.race.paid
    prizes = [r.the(s.mod_name(c, it.mod)) for it in r.of(c.aftermath, "PrizeClaimed")]
    assert r.bare(b.prize) == "".join(prizes) or not (b.prize or c.alone)
    s.lists(c, b.pot, [it.asset for it in s.won(c, taker=b.who.id) if it.giver in r.ids(b.losers)])


def headline_lost(b, c):
    lost = [
        it.asset for it in s.won(c, giver=b.rival.id, taker=b.who.id) if it.asset.kind == b.kind
    ]
    assert b.kind in ("car", "job")
    assert r.of(c.cited, "HandedOver", giver=b.rival.id, asset=lost[0])
    s.lists(c, b.what, lost[:1])
    assert r.bare(b.what) == r.the(b.thing)
    if b.risked:
        s.lists(
            c, b.risked, [it.stake for it in r.of(c.race.setup, "WagerPlaced", player=b.who.id)]
        )


def headline_won_back(b, c):
    assert r.bare(b.what) in [r.the(car) for car, _ in s.regained(c, b)]


irony_won_back = headline_won_back


def reckoning(b, c):
    cars = [it.asset.id for it in s.won(c, giver=b.rival.id) if it.asset.kind == "car"]
    assert b.on_foot == (set(cars) == set(c.race.grid.players[b.rival.id].cars))


def lesson(b, c):
    lost = {it.giver for it in s.won(c) if it.asset.kind in ("car", "job")}
    assert not b.consoles or set(r.ids(b.learners)) == lost


def twist(b, c):
    if b.how in ("mod", "car"):
        s.irony(b, c)
        assert r.bare(b.what) == r.the(b.thing)
    elif b.how == "late":
        last = _rounds(c)[-1]
        assert r.top(last.then) != c.race.winners == r.top(last.now)
    else:
        assert b.how == s.ending_of(c.race).replace("tiebreak", "rolloff")


def _wrecks(races, *players):
    """Each as the race, the round and the driver."""
    found = [(race, it, who) for race in races for it in race.rounds for who in _out(it, "Wrecked")]
    return [it for it in found if it[2] != "stranger" and (not players or it[2] in players)]


def headline_thrown(b, c):
    ((_, it, _),) = _wrecks([c.race], b.who.id)
    assert (_lead(it.then), it.card) == ((b.who.id, b.lead), r.bare(b.card))


def headline_recovery(b, c):
    assert c.race.winner == b.who.id
    assert b.deficit == max(max(it.now.values()) - it.now[b.who.id] for it in _rounds(c))


def headline_bets(b, c):
    lost = [it for it in r.of(c.cited, "HandedOver") if it.asset.kind in ("car", "job")]
    things = []
    for move in b.moves:
        pair = (move["rival"].id, move["who"].id)
        things.append({it.asset.id for it in lost if (it.giver, it.taker) == pair})
        assert things[-1]
    assert not b.passed_on or set.intersection(*things)
    assert not b.winner or {it["who"] for it in b.moves} == {b.winner}


def headline_no_finisher(b, c):
    assert (
        sorted(r.ids(b.drivers))
        == sorted(c.race.totals)
        == sorted(it[2] for it in _wrecks([c.race]))
    )


def turned_round(b, c):
    wrecked_leading = any(_lead(it.then)[0] == who for _, it, who in _wrecks([c.race]))
    behind = max(max(it.now.values()) - it.now[b.who.id] for it in _rounds(c))
    assert wrecked_leading if b.how == "thrown" else behind > 2


def headline_wrecks(b, c):
    counts = Counter(it[2] for it in _wrecks(c.here))
    assert (b.wrecks, b.races, set(r.ids(b.drivers))) == (counts.total(), len(c.here), set(counts))
    assert b.unfinished == sum(not it.running for it in c.here)
    assert not b.at_once or len({it[0].number for it in _wrecks(c.here)}) == 1
    assert not b.most or (r.top(counts), b.most) == ([b.who.id], counts[b.who.id])


def did_wreck(b, c):
    (race, first, _), *_ = wrecks = _wrecks(c.here, b.who.id)
    assert (b.wrecks, b.starts) == (len(wrecks), sum(b.who.id in it.field for it in c.here))
    assert b.leading == sum(_lead(it.then)[0] == who for _, it, who in wrecks)
    assert (r.bare(b.card), r.bare(b.race), b.with_all) == (first.card, race.name, not race.running)


def did_stranger(b, c):
    assert (c.race.winner, c.race.field) == ("stranger", [b.rival.id])


def did_bought(b, c):
    assert all((it.key, it.who) == ("shop/bought", b.who) for it in b.facts)
    assert (b.cars, b.cost) == ([it.car for it in b.facts], sum(it.cost for it in b.facts))


def did_trade(b, c):
    s.deal(b, c)


did_gift = did_trade


def shared_fate(how, who, starts, c):
    if how == "wreck":
        assert len(_wrecks(starts, who)) == 1
    else:
        assert how == "wages"
        assert r.of(c.cited, "Worked", player=who)


def shop_bought(b, c):
    assert all(it.car == b.car for it in b.facts)
    assert b.what == b.facts[-1].what


def did_wages(b, c):
    s.wages(b, c)
    who, turns = b.who.id, r.of(c.session.events, "TurnStarted")
    assert not b.straight or b.shifts == len(turns)
    states = [c.record.after[it] for it in c.session.entries]
    assert not b.carless or not any(who in it.players and it.players[who].cars for it in states)


def loose_end(b, c):
    now = {it.id: it.respect for it in c.session.after.players.values()}
    if b.how == "money":
        assert r.top(now | {b.who.id: now[b.who.id] + 5}) == [b.who.id] != r.top(now)
        assert r.of(c.cited, "CashChanged", "DriverJoined", player=b.who.id)


def counted(b, c):
    road, final = (t.points_in(c, it) for it in (c.session.after, c.session.final))
    assert (b.before, b.after) == (road[b.who.id], final[b.who.id]) == (b.after - 5, b.after)
    assert b.decides == (r.top(final) == [b.who.id] != r.top(road))


def bonus(b, c):
    assert b.how in ("", *(it.how for it in b.facts))
    assert r.of(
        c.cited, "RespectChanged" if b.how else "CashChanged", "DriverJoined", "TurnStarted"
    )
